package dev.sluice.components.match.model;

/** Weights of evidence, which are logarithms of odds to the base 2. They are the same anywhere. */
public final class Bits {
  private static final double LOG_OF_TWO = StrictMath.log(2);

  private Bits() {}

  static double of(double ratio) {
    return StrictMath.log(ratio) / LOG_OF_TWO;
  }

  static double ratio(double bits) {
    return StrictMath.exp(bits * LOG_OF_TWO);
  }

  public static double probability(double bits) {
    return 1 / (1 + ratio(-bits));
  }

  /** As a score: to six decimals. */
  public static double score(double bits) {
    return Math.rint(probability(bits) * 1e6) / 1e6;
  }

  /** The least weight whose {@link #score} reaches a probability. */
  public static double needed(double probability) {
    double least = Math.max(0, probability - 0.5e-6);
    return of(least / (1 - least));
  }
}
