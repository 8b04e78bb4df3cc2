package dev.sluice.components.join.lookup;

import dev.sluice.batch.BytesVector;
import dev.sluice.batch.Selection;
import dev.sluice.runtime.hash.ByteStrings;
import dev.sluice.runtime.hash.GroupTable;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;

/**
 * A multi-pattern text search. It finds which of many parts a text contains, in one pass over the
 * text however many there are: an Aho-Corasick automaton over bytes.
 *
 * <p>A state stands for a prefix of some part. States are numbered by length and then by content,
 * so a state's children are neighbours. The shortest prefixes, where a search spends most of its
 * time, also have a full table of moves.
 */
final class PartFinder {
  private static final int ROOT = 0;
  private static final int NONE = Integer.MAX_VALUE;
  private static final int MAX_TABLED_MOVES = 1 << 19;
  private static final int BYTES_PER_PART = 32;
  private static final int BYTES_PER_STATE = 30;

  private final byte[][] parts;

  /** A column of {@link #moves} for each byte. Bytes that are in no part share column 0. */
  private final int[] columnOf = new int[256];

  private final int columns;
  private final int tabledStates;
  private final int[] moves;

  /** The last byte of each state's prefix. */
  private final byte[] lastByte;

  /** Where each state's children start. They end where those of the next state start. */
  private final int[] firstChild;

  /** The state of the longest proper suffix of each state's prefix. */
  private final int[] fallback;

  /** The lowest number of a part in which each state's prefix ends, or {@link #NONE}. */
  private final int[] firstPart;

  /** The number of the part that is each state's whole prefix, or {@link #NONE}. */
  private final int[] ownPart;

  /** Takes parts that all differ. An empty one is never found. */
  PartFinder(ByteStrings numbered) {
    parts = new byte[numbered.size()][];
    for (int number = 0; number < parts.length; ) {
      BytesVector batch = numbered.batchFrom(number);
      for (int slot = 0; slot < batch.starts().length; slot++) {
        parts[number++] = batch.copyBytes(slot);
      }
    }
    int[] sorted =
        IntStream.range(0, parts.length)
            .filter(number -> parts[number].length > 0)
            .boxed()
            .sorted(Comparator.comparing(number -> parts[number], Arrays::compareUnsigned))
            .mapToInt(Integer::intValue)
            .toArray();
    int states = countStates(sorted);
    columns = assignColumns();
    tabledStates = Math.min(states, MAX_TABLED_MOVES / columns);
    moves = new int[tabledStates * columns];
    lastByte = new byte[states];
    firstChild = new int[states + 1];
    fallback = new int[states];
    firstPart = new int[states];
    addStates(sorted);
    ownPart = firstPart.clone();
    linkStates();
  }

  /**
   * A bound on the heap that a finder of so many parts, of so many bytes in all, takes to build.
   */
  static long memoryBytes(int parts, long bytes) {
    long tabledMoves = Math.min(MAX_TABLED_MOVES, (bytes + 1) * (bytes + 1));
    return (long) parts * BYTES_PER_PART + bytes * BYTES_PER_STATE + tabledMoves * Integer.BYTES;
  }

  /** The bytes of a part, which are not to be changed. */
  byte[] part(int number) {
    return parts[number];
  }

  /** The lowest number of a part that each text contains, or {@link GroupTable.ABSENT}, by slot. */
  int[] find(BytesVector texts, Selection rows) {
    byte[] data = texts.data();
    int[] found = new int[rows.limit()];
    for (int i = 0; i < rows.size(); i++) {
      int row = rows.slots()[i];
      int first = NONE;
      int state = ROOT;
      for (int at = texts.starts()[row], end = texts.ends()[row]; at < end; at++) {
        state = move(state, data[at]);
        first = Math.min(first, firstPart[state]);
      }
      found[row] = first == NONE ? GroupTable.ABSENT : first;
    }
    return found;
  }

  /** As {@link #find}, among the parts whose numbers are above the one in each slot. */
  int[] findAfter(int[] earlier, BytesVector texts, Selection rows) {
    int[] found = new int[rows.limit()];
    for (int i = 0; i < rows.size(); i++) {
      int row = rows.slots()[i];
      int first = NONE;
      int state = ROOT;
      for (int at = texts.starts()[row], end = texts.ends()[row]; at < end; at++) {
        state = move(state, texts.data()[at]);
        for (int suffix = state; firstPart[suffix] < first; suffix = fallback[suffix]) {
          first = ownPart[suffix] > earlier[row] ? Math.min(first, ownPart[suffix]) : first;
        }
      }
      found[row] = first == NONE ? GroupTable.ABSENT : first;
    }
    return found;
  }

  private int move(int from, byte next) {
    int state = from;
    for (; state >= tabledStates; state = fallback[state]) {
      for (int child = firstChild[state]; child < firstChild[state + 1]; child++) {
        if (lastByte[child] == next) {
          return child;
        }
      }
    }
    return moves[state * columns + columnOf[Byte.toUnsignedInt(next)]];
  }

  private int countStates(int[] sorted) {
    int states = 1;
    byte[] previous = {};
    for (int number : sorted) {
      states += parts[number].length - Arrays.mismatch(previous, parts[number]);
      previous = parts[number];
    }
    return states;
  }

  private int assignColumns() {
    int count = 1;
    for (byte[] part : parts) {
      for (byte value : part) {
        if (columnOf[Byte.toUnsignedInt(value)] == 0) {
          columnOf[Byte.toUnsignedInt(value)] = count++;
        }
      }
    }
    return count;
  }

  /** Builds the tree breadth first. Each state has a range of the sorted parts: those below it. */
  private void addStates(int[] sorted) {
    int[] from = new int[lastByte.length];
    int[] to = new int[lastByte.length];
    int[] depths = new int[lastByte.length];
    to[ROOT] = sorted.length;
    int added = 1;
    for (int state = ROOT; state < added; state++) {
      int depth = depths[state];
      int at = from[state];
      firstChild[state] = added;
      firstPart[state] = at < to[state] && parts[sorted[at]].length == depth ? sorted[at++] : NONE;
      for (; at < to[state]; added++) {
        lastByte[added] = parts[sorted[at]][depth];
        depths[added] = depth + 1;
        from[added] = at;
        while (at < to[state] && parts[sorted[at]][depth] == lastByte[added]) {
          at++;
        }
        to[added] = at;
      }
    }
    firstChild[added] = added;
  }

  /** A state falls back on a shorter one, which has a lower number and so is complete already. */
  private void linkStates() {
    for (int state = ROOT; state < lastByte.length; state++) {
      boolean isTabled = state < tabledStates;
      if (isTabled) {
        System.arraycopy(moves, fallback[state] * columns, moves, state * columns, columns);
      }
      for (int child = firstChild[state]; child < firstChild[state + 1]; child++) {
        fallback[child] = state == ROOT ? ROOT : move(fallback[state], lastByte[child]);
        firstPart[child] = Math.min(firstPart[child], firstPart[fallback[child]]);
        if (isTabled) {
          moves[state * columns + columnOf[Byte.toUnsignedInt(lastByte[child])]] = child;
        }
      }
    }
  }
}
