package dev.sluice.components.join.hash;

import dev.sluice.batch.Selection;
import java.util.Arrays;
import java.util.BitSet;

/** A bit for each key or row of a build side, which is set until that has matched. */
final class UnmatchedBits {
  private final long[] words;

  /** All words before this one are zero. Once all are, nothing is left to mark. */
  private int firstSetWord;

  UnmatchedBits(int count) {
    words = new long[(count + Long.SIZE - 1) / Long.SIZE];
    Arrays.fill(words, -1);
    if (count > 0) {
      words[words.length - 1] >>>= -count;
    }
  }

  /** Clears the bit that each selected slot names. */
  void clear(int[] indexes, Selection rows) {
    if (firstSetWord == words.length) {
      return;
    }
    int[] slots = rows.slots();
    for (int i = 0; i < rows.size(); i++) {
      int index = indexes[slots[i]];
      words[index >>> 6] &= ~(1L << index);
    }
    while (firstSetWord < words.length && words[firstSetWord] == 0) {
      firstSetWord++;
    }
  }

  /** Clears one bit, and says whether it was set. */
  boolean clear(int index) {
    long before = words[index >>> 6];
    words[index >>> 6] &= ~(1L << index);
    return before != words[index >>> 6];
  }

  BitSet toBitSet() {
    return BitSet.valueOf(words);
  }
}
