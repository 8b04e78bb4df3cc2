package dev.sluice.components.join.hash;

import dev.sluice.batch.Batch;
import dev.sluice.batch.Selection;
import dev.sluice.runtime.hash.GroupTable;
import java.util.Arrays;

/**
 * A concise array table, for keys that are one whole number each and lie close together, such as
 * ids or dates. It is a bitmap of the numbers in their range, and a key's id is its rank there. At
 * two bits for each number it stays in the caches long after a {@link GroupTable} has left them.
 *
 * <p>A word has the bits of 32 numbers in its low half, and in its high half the count of all keys
 * before them. All keys are added first, and then ranked.
 */
final class DenseIndex {
  private static final int WORD_SHIFT = 5;
  private static final int SPARSE = 12;

  private final long least;
  private final long width;

  /** The last stays empty, and is for all numbers that are out of range. */
  private final long[] words;

  private int size;

  /** Makes an index for the numbers from {@code least} to {@code least + width}. */
  DenseIndex(long least, long width) {
    this.least = least;
    this.width = width;
    this.words = new long[(int) (width >>> WORD_SHIFT) + 2];
  }

  static long memoryBytes(long width) {
    return (width >>> WORD_SHIFT) * Long.BYTES;
  }

  int size() {
    return size;
  }

  void add(long[] values, Selection rows) {
    int[] slots = rows.slots();
    for (int i = 0; i < rows.size(); i++) {
      long offset = values[slots[i]] - least;
      words[(int) (offset >>> WORD_SHIFT)] |= Integer.toUnsignedLong(1 << (int) offset);
    }
  }

  void rank() {
    for (int word = 0; word < words.length; word++) {
      int keys = Long.bitCount(words[word]);
      words[word] |= (long) size << Integer.SIZE;
      size += keys;
    }
  }

  /** Finds keys that are not null, for one thread. */
  GroupTable.Finder finder() {
    if (size > width) {
      return (keys, rows) -> offsets(keys[0].asLongs().values(), rows);
    }
    if (size < width / SPARSE) {
      int[] hits = new int[Batch.MAX_ROWS];
      return (keys, rows) -> ranksOfFew(keys[0].asLongs().values(), rows, hits);
    }
    long[] loaded = new long[Batch.MAX_ROWS];
    return (keys, rows) -> {
      long[] values = keys[0].asLongs().values();
      load(values, rows, loaded);
      return ranks(values, rows, loaded);
    };
  }

  /** Where every number in the range is a key, the bitmap has nothing to say. */
  private int[] offsets(long[] values, Selection rows) {
    int[] ids = new int[rows.limit()];
    for (int slot = 0; slot < ids.length; slot++) {
      long offset = values[slot] - least;
      ids[slot] = (int) (offset | ((offset | (width - offset)) >> (Long.SIZE - 1)));
    }
    return ids;
  }

  /** Where few numbers are keys, most rows match none, so only the others are ranked. */
  private int[] ranksOfFew(long[] values, Selection rows, int[] hits) {
    int[] slots = rows.slots();
    int count = 0;
    for (int i = 0; i < rows.size(); i++) {
      long offset = values[slots[i]] - least;
      hits[count] = slots[i];
      count += ((int) wordOf(offset) >>> (int) offset) & 1;
    }
    int[] ids = new int[rows.limit()];
    Arrays.fill(ids, -1);
    for (int i = 0; i < count; i++) {
      long offset = values[hits[i]] - least;
      ids[hits[i]] = rank(wordOf(offset), offset);
    }
    return ids;
  }

  private long wordOf(long offset) {
    int outside = words.length - 1;
    long excess = (offset >>> WORD_SHIFT) - outside;
    return words[outside + (int) (excess & (excess >> (Long.SIZE - 1)))];
  }

  /** The id of a number whose bit is in the word, or -1. */
  private static int rank(long word, long offset) {
    // The number's own bit comes to the top, and those of greater numbers fall off.
    int upToOwn = (int) word << ~(int) offset;
    int rank = (int) (word >>> Integer.SIZE) + Integer.bitCount(upToOwn) - 1;
    return rank | (~upToOwn >> (Integer.SIZE - 1));
  }

  /** A short loop without a branch lets many cache misses overlap. */
  private void load(long[] values, Selection rows, long[] loaded) {
    int[] slots = rows.slots();
    for (int i = 0; i < rows.size(); i++) {
      loaded[i] = wordOf(values[slots[i]] - least);
    }
  }

  private int[] ranks(long[] values, Selection rows, long[] loaded) {
    int[] slots = rows.slots();
    int[] ids = new int[rows.limit()];
    for (int i = 0; i < rows.size(); i++) {
      ids[slots[i]] = rank(loaded[i], values[slots[i]] - least);
    }
    return ids;
  }
}
