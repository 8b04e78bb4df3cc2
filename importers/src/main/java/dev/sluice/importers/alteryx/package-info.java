/** The importer of Alteryx workflows, macros and packages. */
@NullMarked
package dev.sluice.importers.alteryx;

import org.jspecify.annotations.NullMarked;
