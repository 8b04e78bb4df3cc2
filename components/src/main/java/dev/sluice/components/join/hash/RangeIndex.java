package dev.sluice.components.join.hash;

import dev.sluice.batch.Batch;
import dev.sluice.components.join.pairing.OrdinateAxis;
import dev.sluice.components.join.store.HeldRows;
import dev.sluice.formula.bound.Expression;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * An interval tree over the build rows of each key. They are sorted by their starts, and a binary
 * tree over them has the latest end below each node. So a search takes a few steps for each row
 * that it finds, however many there are.
 *
 * <p>It finds candidates only. A value with an error leaves its end open, so that the join's
 * condition meets that error and reports it.
 */
final class RangeIndex {
  private static final int BYTES_PER_ROW = 64;

  private final OrdinateAxis startAxis = new OrdinateAxis();
  private final OrdinateAxis endAxis = new OrdinateAxis();
  private final int[] rowAt;
  private final long[] starts;

  /** Node 1 is the root, the children of node n are 2n and 2n + 1, and the leaves come last. */
  private final long[] latestEnds;

  RangeIndex(Interval interval, HeldRows rows, BitSet columns, RowsByKey rowsByKey) {
    int size = rows.size();
    long[] startOfRow =
        wordsOf(interval.start(), interval, rows, columns, startAxis, Long.MIN_VALUE);
    long[] endOfRow = wordsOf(interval.end(), interval, rows, columns, endAxis, Long.MAX_VALUE);
    rowAt = sortWithinKeys(startOfRow, rowsByKey);
    starts = new long[size];
    latestEnds = new long[2 * size];
    for (int place = 0; place < size; place++) {
      starts[place] = startOfRow[rowAt[place]];
      latestEnds[size + place] = endOfRow[rowAt[place]];
    }
    for (int node = size - 1; node > 0; node--) {
      latestEnds[node] = Math.max(latestEnds[2 * node], latestEnds[2 * node + 1]);
    }
  }

  /** The most that an index of these rows takes while it is built. */
  static long memoryBytes(HeldRows rows) {
    return (long) BYTES_PER_ROW * rows.size() + rows.memoryBytes();
  }

  /** A search for the rows of a batch of the other side. */
  Search search(Interval probe, Batch batch) {
    Batch pairs = probe.asPair().apply(batch);
    return new Search(
        place(probe.start(), pairs, endAxis, Long.MIN_VALUE),
        place(probe.end(), pairs, startAxis, Long.MAX_VALUE));
  }

  /** A walk through the tree, for one probe row after another. */
  final class Search {
    private final long[] probeStarts;
    private final long[] probeEnds;
    private final int[] nodes = new int[4 * Integer.SIZE];
    private int depth;
    private long start;

    private Search(long[] probeStarts, long[] probeEnds) {
      this.probeStarts = probeStarts;
      this.probeEnds = probeEnds;
    }

    /** Starts on the row in a slot, whose key has the build rows from one number up to another. */
    void start(int slot, int from, int to) {
      start = probeStarts[slot];
      depth = 0;
      int left = rowAt.length + from;
      int right = rowAt.length + OrdinateAxis.firstAbove(probeEnds[slot], starts, from, to);
      for (; left < right; left /= 2, right /= 2) {
        if (left % 2 == 1) {
          visit(left++);
        }
        if (right % 2 == 1) {
          visit(--right);
        }
      }
    }

    /** The number of the next build row that overlaps it, or -1. */
    int next() {
      while (depth > 0) {
        int node = nodes[--depth];
        if (node >= rowAt.length) {
          return rowAt[node - rowAt.length];
        }
        visit(2 * node + 1);
        visit(2 * node);
      }
      return -1;
    }

    private void visit(int node) {
      nodes[depth] = node;
      depth += latestEnds[node] >= start ? 1 : 0;
    }
  }

  private static long[] wordsOf(
      @Nullable Expression value,
      Interval interval,
      HeldRows rows,
      BitSet columns,
      OrdinateAxis axis,
      long open) {
    if (value == null) {
      return filled(rows.size(), open);
    }
    BitSet failed = new BitSet();
    for (int first = 0; first < rows.size(); ) {
      Batch pairs = interval.asPair().apply(rows.batchFrom(first, columns));
      int offset = first;
      axis.add(
          value.evaluate(pairs, pairs.rows(), (row, bad, reason) -> failed.set(offset + row)),
          pairs.rows());
      first += pairs.size();
    }
    long[] words = axis.complete();
    failed.stream().forEach(row -> words[row] = open);
    return words;
  }

  private static long[] place(
      @Nullable Expression value, Batch pairs, OrdinateAxis axis, long open) {
    if (value == null) {
      return filled(pairs.rows().limit(), open);
    }
    BitSet failed = new BitSet();
    long[] words =
        axis.place(
            value.evaluate(pairs, pairs.rows(), (row, bad, reason) -> failed.set(row)),
            pairs.rows());
    failed.stream().forEach(row -> words[row] = open);
    return words;
  }

  private static long[] filled(int size, long word) {
    long[] words = new long[size];
    Arrays.fill(words, word);
    return words;
  }

  /** Sorts longs that have the rank of a row's word above its number. */
  private static int[] sortWithinKeys(long[] words, RowsByKey rowsByKey) {
    long[] ranked = words.clone();
    long[] entries = new long[words.length];
    for (int key = 0; key <= rowsByKey.keyCount(); key++) {
      int from = rowsByKey.start(key);
      int to = rowsByKey.end(key);
      Arrays.sort(ranked, from, to);
      for (int row = from; row < to; row++) {
        entries[row] =
            (long) OrdinateAxis.firstAbove(words[row], ranked, from, to) << Integer.SIZE | row;
      }
      Arrays.sort(entries, from, to);
    }
    return Arrays.stream(entries).mapToInt(entry -> (int) entry).toArray();
  }
}
