package dev.sluice.components.match;

import java.io.Serializable;
import java.util.List;

/**
 * Says when two rows match. A score is their mean similarity in millionths, so that it is exact.
 */
record MatchRule(List<Measure> measures, double threshold) implements Serializable {
  static final int NO_MATCH = -1;

  private static final double MILLION = 1e6;

  int columns() {
    return measures.size();
  }

  /** The score of a pair whose columns' similarities have this sum, or {@link #NO_MATCH}. */
  int score(double sum) {
    int score = (int) (sum * MILLION / columns() + 0.5);
    return share(score) >= threshold ? score : NO_MATCH;
  }

  /** A sum below which there is certainly no match. */
  double hopelessSum() {
    return (threshold - 1 / MILLION) * columns();
  }

  /** Whether a match needs equal values in a column, which then divides the blocks further. */
  boolean needsEqual(int column) {
    return measures.get(column) == Measure.PHONETIC && score(columns() - 1) == NO_MATCH;
  }

  /** A score as a share of 1. */
  static double share(int score) {
    return score / MILLION;
  }
}
