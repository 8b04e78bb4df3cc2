/** The translation of each tool into steps. */
@NullMarked
package dev.sluice.importers.alteryx.tool;

import org.jspecify.annotations.NullMarked;
