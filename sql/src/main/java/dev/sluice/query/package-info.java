/** The step {@code sql}, which runs a query on the operators of the other steps. */
@NullMarked
package dev.sluice.query;

import org.jspecify.annotations.NullMarked;
