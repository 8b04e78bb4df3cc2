package dev.sluice.components.match.report;

import dev.sluice.components.match.model.MatchEntry;
import java.io.Serializable;
import java.util.List;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;

/** How many groups there are of each size, and the largest of them. */
public final class GroupSizes implements Serializable {
  private static final int LARGEST = 10;

  /** A group, by its first row, which counts from 1. */
  record Group(long rows, long row, List<String> values)
      implements Comparable<Group>, Serializable {
    @Override
    public int compareTo(Group other) {
      return rows != other.rows ? Long.compare(other.rows, rows) : Long.compare(row, other.row);
    }
  }

  final NavigableMap<Long, Long> counts = new TreeMap<>();
  final NavigableSet<Group> largest = new TreeSet<>();

  public void addAlone(long rows) {
    counts.merge(1L, rows, Long::sum);
  }

  public void add(MatchEntry first, long rows) {
    counts.merge(rows, 1L, Long::sum);
    if (largest.size() < LARGEST
        || largest.last().compareTo(new Group(rows, first.id() + 1, List.of())) > 0) {
      offer(new Group(rows, first.id() + 1, first.texts()));
    }
  }

  void addAll(GroupSizes other) {
    other.counts.forEach((size, count) -> counts.merge(size, count, Long::sum));
    other.largest.forEach(this::offer);
  }

  private void offer(Group group) {
    largest.add(group);
    if (largest.size() > LARGEST) {
      largest.pollLast();
    }
  }
}
