package dev.sluice.components.match.model;

import java.io.Serializable;
import java.util.Collection;
import java.util.PriorityQueue;

/**
 * A bottom-k sample: the entries with the lowest ranks that fit. It is the same however the entries
 * were divided. Where the rank is the hash of a column, those that share its value come together.
 */
final class Stratum implements Serializable {
  private static final int BYTES_PER_MEMBER = 400;

  /** An entry, and whether several rows have it. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared for equality.
  record Member(long rank, long id, boolean isRepeated, byte[] record)
      implements Comparable<Member>, Serializable {
    @Override
    public int compareTo(Member other) {
      return Long.compare(other.rank, rank);
    }
  }

  private final int capacity;
  private final PriorityQueue<Member> members = new PriorityQueue<>();
  private long cutoff = Long.MAX_VALUE;
  private long bytes;
  private long offered;

  Stratum(int capacity) {
    this.capacity = capacity;
  }

  /** Counts an entry, and says whether to add it. */
  boolean takes(long rank) {
    offered++;
    return rank < cutoff;
  }

  void add(Member member) {
    members.add(member);
    bytes += member.record.length;
    if (members.size() > capacity || bytes > (long) capacity * BYTES_PER_MEMBER) {
      cutAt(members.element().rank);
    }
  }

  void addAll(Stratum other) {
    offered += other.offered;
    cutAt(Math.min(cutoff, other.cutoff));
    for (Member member : other.members) {
      if (member.rank < cutoff) {
        add(member);
      }
    }
  }

  private void cutAt(long rank) {
    cutoff = rank;
    while (!members.isEmpty() && members.element().rank >= cutoff) {
      bytes -= members.remove().record.length;
    }
  }

  Collection<Member> members() {
    return members;
  }

  long offered() {
    return offered;
  }

  /** The share of the entries that it has. */
  double share() {
    return (double) members.size() / Math.max(1, offered);
  }
}
