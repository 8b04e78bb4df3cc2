package dev.sluice.runtime.sort;

import dev.sluice.batch.BytesVector;
import dev.sluice.batch.Selection;
import dev.sluice.runtime.encoding.KeyPrefix;
import java.util.Arrays;
import java.util.List;

/**
 * Divides all keys into ranges, numbered from the lowest. A key's range is the number of bounds
 * that are not above it, where both count as padded with zeros.
 *
 * <p>The bounds are searched by their first eight bytes, for a whole batch at a time and with no
 * branch. A table of equally wide cells says where to start, which for evenly spread keys leaves a
 * step or two. Only a key that agrees with a bound in those bytes goes on to the next eight.
 */
final class KeyRanges {
  private static final int CELL_BITS = 12;

  private final int count;

  /** For each cell, the last bound that lies in a lower one, or else the first. */
  private final int[] cellStarts;

  private final int cellShift;

  /** The most bounds that a search from the start of a cell has to choose from. */
  private final int widestSearch;

  /** For each depth, that word of each bound, as a signed number that compares as its bytes do. */
  private final long[][] words;

  /** For each depth and bound, the first bound that agrees with it down to that depth. */
  private final int[][] firstTies;

  /** Takes the lowest key of each range but the first, ascending. */
  KeyRanges(List<byte[]> bounds) {
    count = bounds.size();
    int longest = 1;
    for (byte[] bound : bounds) {
      longest = Math.max(longest, bound.length);
    }
    words = new long[(longest + Long.BYTES - 1) / Long.BYTES][count];
    firstTies = new int[words.length][count];
    for (int i = 0; i < count; i++) {
      byte[] padded = Arrays.copyOf(bounds.get(i), Long.BYTES * words.length);
      boolean isTied = i > 0;
      for (int depth = 0; depth < words.length; depth++) {
        words[depth][i] = word(padded, Long.BYTES * depth, padded.length);
        isTied = isTied && words[depth][i] == words[depth][i - 1];
        firstTies[depth][i] = isTied ? firstTies[depth][i - 1] : i;
      }
    }
    long span = count == 0 ? 0 : words[0][count - 1] - words[0][0];
    cellShift = Math.max(0, Long.SIZE - CELL_BITS - Long.numberOfLeadingZeros(span));
    cellStarts = new int[(int) (span >>> cellShift) + 1];
    int widest = 1;
    for (int cell = 0, next = 0; next < count; cell++) {
      cellStarts[cell] = Math.max(0, next - 1);
      while (next < count && (words[0][next] - words[0][0]) >>> cellShift == cell) {
        next++;
      }
      widest = Math.max(widest, next - cellStarts[cell]);
    }
    widestSearch = widest;
  }

  /** The range of each row's key, by slot. */
  int[] rangesOf(BytesVector keys, Selection rows) {
    int[] ranges = new int[rows.limit()];
    if (count == 0) {
      return ranges;
    }
    int[] slots = rows.slots();
    long[] prefixes = new long[rows.limit()];
    KeyPrefix.of(keys, false, rows, prefixes);
    // The search is over the rows in use alone, which may be few of the slots.
    int[] found = rows.isDense() ? ranges : new int[rows.size()];
    for (int i = 0; !rows.isDense() && i < rows.size(); i++) {
      prefixes[i] = prefixes[slots[i]];
    }
    findStarts(prefixes, found);
    for (int left = widestSearch; left > 1; left -= left >>> 1) {
      halve(words[0], prefixes, found, left >>> 1);
    }
    for (int i = 0; i < rows.size(); i++) {
      int row = slots[i];
      long bound = words[0][found[i]];
      ranges[row] =
          bound == prefixes[i]
              ? amongTies(keys.data(), keys.starts()[row], keys.ends()[row], found[i])
              : found[i] + (bound < prefixes[i] ? 1 : 0);
    }
    return ranges;
  }

  private void findStarts(long[] keys, int[] found) {
    long lowest = words[0][0];
    long highest = words[0][count - 1];
    for (int row = 0; row < found.length; row++) {
      long key = Math.max(lowest, Math.min(highest, keys[row]));
      found[row] = Math.min(cellStarts[(int) ((key - lowest) >>> cellShift)], count - widestSearch);
    }
  }

  /** One step of a binary search for the last bound that is not above each key. */
  private static void halve(long[] bounds, long[] keys, int[] found, int half) {
    for (int row = 0; row < found.length; row++) {
      found[row] += half & notAbove(bounds[found[row] + half], keys[row]);
    }
  }

  /** The range of a key whose first word is that of some bounds, given the last of those. */
  private int amongTies(byte[] key, int start, int end, int lastTie) {
    int last = lastTie;
    for (int depth = 1; depth < words.length; depth++) {
      long[] bounds = words[depth];
      long word = word(key, start + Long.BYTES * depth, end);
      if (bounds[last] > word) {
        int found = firstTies[depth - 1][last];
        for (int left = last + 1 - found; left > 1; left -= left >>> 1) {
          found += (left >>> 1) & notAbove(bounds[found + (left >>> 1)], word);
        }
        last = found;
      }
      if (bounds[last] != word) {
        return bounds[last] < word ? last + 1 : last;
      }
    }
    return last + 1;
  }

  /** All ones or zero, from the sign of a difference: a branch would be mispredicted too often. */
  private static int notAbove(long bound, long word) {
    long difference = word - bound;
    return ~(int) ((difference ^ ((word ^ bound) & (difference ^ word))) >> 63);
  }

  private static long word(byte[] bytes, int at, int end) {
    return KeyPrefix.word(bytes, at, end) ^ Long.MIN_VALUE;
  }
}
