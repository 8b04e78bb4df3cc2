package dev.sluice.runtime.hash;

import dev.sluice.batch.BytesVector;
import dev.sluice.batch.Dictionary;
import dev.sluice.batch.DictionaryCodes;
import dev.sluice.batch.DoubleVector;
import dev.sluice.batch.LongVector;
import dev.sluice.batch.Selection;
import dev.sluice.batch.Vector;
import dev.sluice.batch.WideDecimalVector;
import dev.sluice.batch.Words;
import dev.sluice.step.RowRandom;
import org.jspecify.annotations.Nullable;

/**
 * Hashes keys in order to partition rows, for one thread. Keys that a {@link GroupTable} takes as
 * equal have the same hash in every process, whether or not they come in dictionary vectors. So
 * have equal unscaled numbers of any width. All bits of a hash are equally good, and none is
 * related to where a table puts the key.
 */
public final class KeyHasher {
  private static final long NULL = 0x6A09E667F3BCC909L;
  private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

  private final EntryHashes[] entryHashes;

  public KeyHasher(int columns) {
    entryHashes = new EntryHashes[columns];
    for (int column = 0; column < columns; column++) {
      entryHashes[column] = new EntryHashes();
    }
  }

  /** The hash of every row's key, by slot. */
  public long[] hash(Vector[] keys, Selection rows) {
    long[] hashes = new long[rows.limit()];
    for (int column = 0; column < keys.length; column++) {
      combine(words(column, keys[column], rows), keys[column].nulls(), rows, hashes);
    }
    return hashes;
  }

  /** A hash of a slice of an array that has {@link Words#SLACK} after it. */
  public static long hash(byte[] bytes, int start, int end) {
    long hash = (long) end - start;
    for (int at = start; at < end; at += Long.BYTES) {
      hash = scramble(hash) + Words.clip(Words.read(bytes, at), end - at);
    }
    return RowRandom.mix(hash);
  }

  /**
   * Which of some parts a hash belongs to. It goes by the top bits, so the low ones are free to
   * divide a part further.
   */
  public static int part(long hash, int parts) {
    return (int) (((hash >>> Integer.SIZE) * parts) >>> Integer.SIZE);
  }

  /** The rows of each {@link #part}. */
  public static Selection[] split(long[] hashes, Selection rows, int parts) {
    int[] slots = rows.slots();
    int[] partOfSlot = new int[rows.limit()];
    for (int i = 0; i < rows.size(); i++) {
      partOfSlot[slots[i]] = part(hashes[slots[i]], parts);
    }
    return rows.split(partOfSlot, parts);
  }

  /** A quick step of a hash. Only the top bits of its result are good. */
  static long scramble(long value) {
    return (value ^ (value >>> Integer.SIZE)) * GOLDEN_RATIO;
  }

  private static void combine(long[] words, boolean[] nulls, Selection rows, long[] hashes) {
    int[] slots = rows.slots();
    for (int i = 0; i < rows.size(); i++) {
      int row = slots[i];
      long word = words[row];
      word ^= (word ^ NULL) & (nulls[row] ? -1 : 0);
      hashes[row] = RowRandom.mix(hashes[row] + GOLDEN_RATIO + word);
    }
  }

  /** A word for each value, by slot. */
  private long[] words(int column, Vector values, Selection rows) {
    if (values instanceof LongVector longs) {
      return longs.values();
    }
    long[] words = ThreadArrays.get().hashes;
    int[] slots = rows.slots();
    if (values instanceof DoubleVector doubles) {
      double[] numbers = doubles.values();
      for (int i = 0; i < rows.size(); i++) {
        words[slots[i]] = NumberFields.bits(numbers[slots[i]]);
      }
    } else if (values instanceof WideDecimalVector wide) {
      for (int i = 0; i < rows.size(); i++) {
        long low = wide.low()[slots[i]];
        words[slots[i]] = low + RowRandom.mix(wide.high()[slots[i]] - (low >> (Long.SIZE - 1)));
      }
    } else if (!entryHashes[column].read(values.encoded(), rows, words)) {
      hashTexts(values.asBytes(), rows, words);
    }
    return words;
  }

  private static void hashTexts(BytesVector texts, Selection rows, long[] words) {
    byte[] data = texts.data();
    int[] starts = texts.starts();
    int[] ends = texts.ends();
    boolean[] nulls = texts.nulls();
    int[] slots = rows.slots();
    for (int i = 0; i < rows.size(); i++) {
      int row = slots[i];
      words[row] = nulls[row] ? 0 : hash(data, starts[row], ends[row]);
    }
  }

  /** The hashes of a dictionary's entries, once it has served enough rows to pay for them. */
  private static final class EntryHashes {
    private static final int MAX_ENTRIES = 1 << 18;
    private static final long[] NONE = {};

    private @Nullable Dictionary dictionary;
    private long rowsServed;
    private long[] hashes = NONE;

    boolean read(@Nullable DictionaryCodes encoded, Selection rows, long[] words) {
      if (encoded == null || !knows(encoded.dictionary(), rows.size())) {
        return false;
      }
      int[] codes = encoded.codes();
      int[] slots = rows.slots();
      for (int i = 0; i < rows.size(); i++) {
        words[slots[i]] = hashes[codes[slots[i]]];
      }
      return true;
    }

    private boolean knows(Dictionary current, int rows) {
      if (current != dictionary) {
        dictionary = current;
        rowsServed = 0;
        hashes = NONE;
      }
      rowsServed += rows;
      if (hashes == NONE && current.size() <= Math.min(MAX_ENTRIES, 2 * rowsServed)) {
        BytesVector entries = current.entries().asBytes();
        hashes = new long[current.size()];
        for (int code = 0; code < hashes.length; code++) {
          hashes[code] = hash(entries.data(), entries.starts()[code], entries.ends()[code]);
        }
      }
      return hashes != NONE;
    }
  }
}
