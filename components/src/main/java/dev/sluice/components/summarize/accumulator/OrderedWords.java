package dev.sluice.components.summarize.accumulator;

import dev.sluice.batch.LongVector;
import dev.sluice.batch.Vector;

/** Longs and doubles as longs that compare as they do, and are equal when they are. */
public final class OrderedWords {
  private OrderedWords() {}

  /** The words of the first slots, perhaps in the vector's own array. */
  public static long[] of(Vector values, int count) {
    if (values instanceof LongVector longs) {
      return longs.values();
    }
    double[] doubles = values.asDoubles().values();
    long[] words = new long[count];
    for (int i = 0; i < count; i++) {
      words[i] = of(doubles[i]);
    }
    return words;
  }

  public static long of(double value) {
    return flipNegative(Double.doubleToRawLongBits(value + 0.0)); // -0.0 becomes 0.0.
  }

  public static double toDouble(long word) {
    return Double.longBitsToDouble(flipNegative(word));
  }

  private static long flipNegative(long bits) {
    return bits ^ ((bits >> 63) & Long.MAX_VALUE);
  }
}
