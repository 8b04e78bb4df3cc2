package dev.sluice.components.match.model;

import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.LongStream;

/**
 * How rare each value or word of a column is, in bits: -log2 of the chance that a stranger has it.
 *
 * @param common by their hashes, those that a sample has often enough to tell
 * @param rareBits that of all others, by the Good-Turing estimate
 * @param usualBits that of the value of a typical row
 */
record Frequencies(Map<Long, Float> common, double rareBits, double usualBits)
    implements Serializable {
  /** The two rows of a pair may account for two sightings themselves. */
  private static final int LEAST_COUNT = 3;

  /**
   * Counts sightings.
   *
   * @param entities how many different things had a value
   */
  static Frequencies of(LongStream hashes, long entities) {
    long[] sorted = hashes.sorted().toArray();
    double all = Math.max(1, entities);
    Map<Long, Float> common = new HashMap<>();
    int[] seenSoOften = new int[LEAST_COUNT + 1];
    double sum = 0;
    for (int from = 0, to = 0; from < sorted.length; from = to) {
      while (to < sorted.length && sorted[to] == sorted[from]) {
        to++;
      }
      int count = to - from;
      seenSoOften[count <= LEAST_COUNT ? count : 0]++;
      if (count >= LEAST_COUNT) {
        double bits = -Bits.of((count - 1) / all);
        common.put(sorted[from], (float) bits);
        sum += count * bits;
      }
    }
    double expected =
        (2.0 * seenSoOften[2] + 3.0 * seenSoOften[3] + 1) / (seenSoOften[1] + seenSoOften[2] + 1);
    double rare = -Bits.of(Math.min(expected, 1.5) / Math.max(2, all));
    sum += (seenSoOften[1] + 2.0 * seenSoOften[2]) * rare;
    return new Frequencies(common, rare, sum / Math.max(1, sorted.length));
  }

  double bitsOf(long hash) {
    Float bits = common.get(hash);
    return bits == null ? rareBits : bits;
  }
}
