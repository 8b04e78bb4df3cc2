package dev.sluice.step;

import java.util.function.IntToDoubleFunction;

/**
 * A guess at the rows of a flow, for a step that has a choice of how to join it.
 *
 * @param distinctValues how many different values a column has at most, before any filter
 */
public record Cardinality(double rows, double unfilteredRows, IntToDoubleFunction distinctValues) {}
