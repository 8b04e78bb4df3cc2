package dev.sluice.components.join.pairing;

import dev.sluice.batch.BytesVector;
import dev.sluice.batch.Selection;
import dev.sluice.batch.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The {@link Ordinates} of a table's rows as words, among which other values can be placed. A long
 * is its own word. Bytes are sorted once, and then stand for their rank. Null is the least word.
 */
public final class OrdinateAxis {
  private static final long NULL = Long.MIN_VALUE;

  private long[] words = {};
  private int size;
  private final List<byte @Nullable []> strings = new ArrayList<>();
  private byte[][] sorted = {};

  /** Adds the values of the next rows. */
  public void add(Vector values, Selection rows) {
    if (size + rows.size() > words.length) {
      words = Arrays.copyOf(words, 2 * (size + rows.size()));
    }
    for (int i = 0; i < rows.size(); i++) {
      int row = rows.slots()[i];
      if (values instanceof BytesVector bytes) {
        strings.add(bytes.isNull(row) ? null : bytes.copyBytes(row));
      } else {
        words[size + i] = values.isNull(row) ? NULL : values.asLongs().values()[row];
      }
    }
    size += rows.size();
  }

  /** Ends the adding, and gives the word of each row. From now on several threads may place. */
  public long[] complete() {
    sorted =
        strings.stream()
            .filter(Objects::nonNull)
            .sorted(Arrays::compareUnsigned)
            .toArray(byte[][]::new);
    for (int row = 0; row < strings.size(); row++) {
      byte[] string = strings.get(row);
      words[row] = string == null ? NULL : rank(string);
    }
    strings.clear();
    long[] complete = Arrays.copyOf(words, size);
    words = new long[0];
    return complete;
  }

  /** The words of other values, by slot, in a new array. */
  public long[] place(Vector values, Selection rows) {
    long[] placed = new long[rows.limit()];
    for (int i = 0; i < rows.size(); i++) {
      int row = rows.slots()[i];
      if (values.isNull(row)) {
        placed[row] = NULL;
      } else {
        placed[row] =
            values instanceof BytesVector bytes
                ? rank(bytes.copyBytes(row))
                : values.asLongs().values()[row];
      }
    }
    return placed;
  }

  /** The first index from {@code from} on whose word is above the given one. They must ascend. */
  public static int firstAbove(long word, long[] words, int from, int to) {
    int low = from;
    for (int left = to - from; left > 0; left /= 2) {
      low += words[low + left / 2] <= word ? left - left / 2 : 0;
    }
    return low;
  }

  /** The table's own strings have even ranks, and one that it lacks lies between two of them. */
  private long rank(byte[] string) {
    int index = Arrays.binarySearch(sorted, string, Arrays::compareUnsigned);
    return index >= 0 ? 2L * index : 2L * ~index - 1;
  }
}
