/** Alteryx's expressions as formulas, with each implicit conversion spelled out. */
@NullMarked
package dev.sluice.importers.alteryx.expression;

import org.jspecify.annotations.NullMarked;
