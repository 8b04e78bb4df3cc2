/** Lowers Calcite's relational algebra to the logical operators that the steps use. */
@NullMarked
package dev.sluice.query.lowering;

import org.jspecify.annotations.NullMarked;
