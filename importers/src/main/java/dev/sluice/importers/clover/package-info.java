/** Imports CloverETL graphs, with their metadata, parameters and code in the language CTL2. */
@NullMarked
package dev.sluice.importers.clover;

import org.jspecify.annotations.NullMarked;
