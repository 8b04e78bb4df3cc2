package dev.sluice.components.window;

/**
 * Where each row of a batch stands among the sorted rows. An end is the number after the last row.
 * A partition that other subtasks share starts or ends outside the tape.
 *
 * @param first the number of the batch's first row
 * @param peerGroups how many peer groups its partition has up to and including its own
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Places(
    long first,
    int count,
    long[] partitionStarts,
    long[] partitionEnds,
    long[] peerStarts,
    long[] peerEnds,
    long[] peerGroups) {

  /** Follows the marks from batch to batch. */
  static final class Counter {
    private long partitionStart;
    private long peerStart;
    private long peerGroups;

    Counter(long partitionStart, long peerGroups) {
      this.partitionStart = partitionStart;
      this.peerStart = partitionStart;
      this.peerGroups = peerGroups;
    }

    /** The places of the next rows, given where the last one's partition and peers end. */
    Places next(long first, long[] marks, int count, long partitionEnd, long peerEnd) {
      Places places =
          new Places(
              first,
              count,
              new long[count],
              new long[count],
              new long[count],
              new long[count],
              new long[count]);
      for (int slot = 0; slot < count; slot++) {
        if (marks[slot] == Boundaries.NEW_PARTITION) {
          partitionStart = first + slot;
          peerGroups = 0;
        }
        peerStart = marks[slot] == 0 ? peerStart : first + slot;
        peerGroups += Long.signum(marks[slot]);
        places.partitionStarts[slot] = partitionStart;
        places.peerStarts[slot] = peerStart;
        places.peerGroups[slot] = peerGroups;
      }
      fillEnds(places.partitionEnds, first, marks, Boundaries.NEW_PARTITION, partitionEnd);
      fillEnds(places.peerEnds, first, marks, Boundaries.NEW_PEERS, peerEnd);
      return places;
    }

    private static void fillEnds(long[] ends, long first, long[] marks, int mark, long last) {
      long end = last;
      for (int slot = ends.length - 1; slot >= 0; slot--) {
        ends[slot] = end;
        end = marks[slot] >= mark ? first + slot : end;
      }
    }
  }
}
