package dev.sluice.components.match.model;

import java.io.Serializable;
import java.util.stream.LongStream;

/**
 * How rare each value or word of a column is, in bits: -log2 of the chance that a stranger has it.
 *
 * @param common those that a sample has often enough to tell, as an open hash table. A slot holds
 *     the high half of a hash and its bits as a float, so that a look-up misses the cache once.
 * @param rareBits that of all others, by the Good-Turing estimate
 * @param usualBits that of the value of a typical row
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Frequencies(long[] common, double rareBits, double usualBits) implements Serializable {
  /** The two rows of a pair may account for two sightings themselves. */
  private static final int LEAST_COUNT = 3;

  private static final long HASH_MASK = -1L << Integer.SIZE;

  /**
   * Counts sightings.
   *
   * @param entities how many different things had a value
   */
  static Frequencies of(LongStream hashes, long entities) {
    long[] sorted = hashes.sorted().toArray();
    double all = Math.max(1, entities);
    LongStream.Builder common = LongStream.builder();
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
        common.add(
            (sorted[from] & HASH_MASK)
                | Integer.toUnsignedLong(Float.floatToIntBits((float) bits)));
        sum += count * bits;
      }
    }
    double expected =
        (2.0 * seenSoOften[2] + 3.0 * seenSoOften[3] + 1) / (seenSoOften[1] + seenSoOften[2] + 1);
    double rare = -Bits.of(Math.min(expected, 1.5) / Math.max(2, all));
    sum += (seenSoOften[1] + 2.0 * seenSoOften[2]) * rare;
    return new Frequencies(
        tableOf(common.build().toArray()), rare, sum / Math.max(1, sorted.length));
  }

  private static long[] tableOf(long[] entries) {
    long[] table = new long[4 * Integer.highestOneBit(entries.length + 1)];
    for (long entry : entries) {
      table[slotOf(table, entry)] = entry;
    }
    return table;
  }

  private static int slotOf(long[] table, long hash) {
    int slot = (int) (hash >>> Integer.SIZE) & (table.length - 1);
    while (table[slot] != 0 && ((table[slot] ^ hash) & HASH_MASK) != 0) {
      slot = (slot + 1) & (table.length - 1);
    }
    return slot;
  }

  double bitsOf(long hash) {
    long entry = common[slotOf(common, hash)];
    return entry == 0 ? rareBits : Float.intBitsToFloat((int) entry);
  }
}
