package dev.sluice.step;

import java.io.Serializable;
import java.util.List;

/**
 * What a node does to rows. Unless an effect says otherwise, the node cannot fail or reject a row,
 * and its result for a row does not depend on which other rows it sees.
 */
public sealed interface RowEffect {
  /**
   * Passes every row on to its one port.
   *
   * @param sources for each output column, the input column that it is unchanged, or {@link
   *     #COMPUTED}
   */
  record Projects(List<Integer> sources) implements RowEffect {
    public static final int COMPUTED = -1;
  }

  /** Keeps from port 0 every row that fails one of some tests, and changes no row. */
  sealed interface Filters extends RowEffect {
    /** Tests that all rows of a port pass. */
    List<Conjunct> keeping(int port);
  }

  /** Sends each row unchanged to port 0 if it passes all the tests, and otherwise to port 1. */
  record Routes(List<Conjunct> conjuncts) implements Filters {
    @Override
    public List<Conjunct> keeping(int port) {
      return port == 0 ? conjuncts : List.of(Conjunct.negationOf(conjuncts));
    }
  }

  /**
   * A filter that can fail the run, though not on a row that fails one of these tests. It may drop
   * other rows too.
   */
  record Screens(List<Conjunct> conjuncts) implements Filters {
    @Override
    public List<Conjunct> keeping(int port) {
      return port == 0 ? conjuncts : List.of();
    }
  }

  /** Gives on port 0 the pairs of rows of two inputs that match, and on ports 1 and 2 the rest. */
  record Joins(List<Input> inputs, Pairing pairing) implements RowEffect {
    /** Which pairs it looks at, for a guess at how many it gives. */
    public enum Pairing {
      KEYED,
      CROSS,
      /** It gives each left row once, if it is in any pair. */
      SEMI
    }

    /**
     * What one input gives.
     *
     * @param sources for each output column, the input column that has the same value, or {@link
     *     Projects#COMPUTED}
     * @param isPadded whether the other input's unmatched rows come out too, with these columns
     *     null
     */
    public record Input(List<Integer> sources, boolean isPadded) {}
  }

  /** Passes rows on unchanged, to a step whose result depends on the first {@code count} alone. */
  record NeedsOnlyFirst(long count) implements RowEffect {}

  /** Promises nothing, but has the least to do if the first rows in this order come early. */
  record Ranks(int column, boolean descending) implements RowEffect, Serializable {}

  /** Promises nothing. */
  record Unknown() implements RowEffect {}

  /** Promises nothing, and warns: see {@link StepContext#declareUseOfPositions()}. */
  record UsesPositions() implements RowEffect {}
}
