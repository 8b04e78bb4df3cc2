package dev.sluice.components.match.model;

import java.util.Arrays;
import java.util.stream.Stream;

/** How often strangers agree at each level, from random pairs of a sample. */
final class ChanceAgreement {
  private static final int MOST_PAIRS = 100_000;

  private final int size;
  private final int columns;
  private final byte[] levels;

  /** The sample is in random order, so each entry is paired with the next few, round a ring. */
  ChanceAgreement(TrainingSet sample, ValueJudge judge) {
    size = sample.randomSize;
    columns = sample.columns();
    int pairs = size * Math.min((size - 1) / 2, MOST_PAIRS / size);
    levels = new byte[pairs * columns];
    for (int at = 0; at < levels.length; at++) {
      int pair = at / columns;
      levels[at] =
          (byte)
              judge
                  .compare(
                      sample.entries.get(pair % size),
                      sample.entries.get(partnerIn(pair)),
                      at % columns)
                  .ordinal();
    }
  }

  private int partnerIn(int pair) {
    return (pair + 1 + pair / size) % size;
  }

  /** The shares by column and level, leaving out the pairs that are known to be no strangers. */
  double[][] sharesBeside(DisjointSets groups) {
    double[][] counts = new double[columns][Agreement.ALL.length];
    Stream.of(counts).forEach(column -> Arrays.fill(column, 1));
    for (int pair = 0; pair < levels.length / columns; pair++) {
      if (!groups.areJoined(pair % size, partnerIn(pair))) {
        for (int column = 0; column < columns; column++) {
          counts[column][levels[pair * columns + column]]++;
        }
      }
    }
    return shares(counts);
  }

  /** Turns each column's counts into shares of the pairs that have both values. */
  static double[][] shares(double[][] counts) {
    for (double[] column : counts) {
      column[Agreement.MISSING.ordinal()] = 0;
      double sum = Arrays.stream(column).sum();
      Arrays.setAll(column, level -> column[level] / sum);
    }
    return counts;
  }
}
