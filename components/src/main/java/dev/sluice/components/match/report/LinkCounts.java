package dev.sluice.components.match.report;

import dev.sluice.components.match.model.Bits;
import java.io.Serializable;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * How many links there are by their probability, in thousandths, so that any limit can be tried.
 */
public final class LinkCounts implements Serializable {
  /** Weaker pairs are not reported. */
  public static final double LEAST_BITS = Bits.needed(0.1);

  /** Stronger ones are not told apart. */
  public static final double MOST_BITS = Bits.needed(0.999);

  private final NavigableMap<Double, Long> byScore = new TreeMap<>();

  public void add(double bits) {
    byScore.merge(Math.floor(Bits.score(bits) * 1000 + 1e-6) / 1000, 1L, Long::sum);
  }

  void addAll(LinkCounts other) {
    other.byScore.forEach((score, count) -> byScore.merge(score, count, Long::sum));
  }

  long atLeast(double probability) {
    return byScore.tailMap(probability, true).values().stream().mapToLong(Long::longValue).sum();
  }
}
