package dev.sluice.components.match.model;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * Divides some linked entries into groups. Links are taken from the strongest down. One joins two
 * groups only if all pairs between those are not, on the whole, clearly strangers.
 */
public final class Clustering {
  /** The least mean weight of those pairs, each counted up to the limit either way. */
  private static final double LEAST_MEAN_BITS = -4;

  private static final double LIMIT_BITS = 10;

  /** A pair with a column that matches hardly ever differ in outweighs one link. */
  private static final double CONTRADICTION_BITS = -6;

  private record Edge(int one, int other, double bits) {}

  private final DisjointSets groups = new DisjointSets();
  private final double[] best;

  /** Groups entries, which must come in an order that is the same in every run. */
  public Clustering(List<MatchEntry> entries, PairWeigher weigher, double neededBits) {
    int size = entries.size();
    float[][] sums = new float[size][size];
    List<Edge> links = new ArrayList<>();
    for (int one = 0; one < size; one++) {
      for (int other = one + 1; other < size; other++) {
        double bits = weigher.weigh(entries.get(one), entries.get(other));
        sums[one][other] =
            (float)
                (bits < 0 && weigher.worstBits() < CONTRADICTION_BITS
                    ? -2 * LIMIT_BITS
                    : Math.max(-LIMIT_BITS, Math.min(LIMIT_BITS, bits)));
        sums[other][one] = sums[one][other];
        if (bits >= neededBits) {
          links.add(new Edge(one, other, bits));
        }
      }
    }
    links.sort(Comparator.comparingDouble(link -> -link.bits()));
    links.forEach(link -> joinIfSupported(link, sums));
    best = new double[size];
    Arrays.fill(best, Double.NEGATIVE_INFINITY);
    for (Edge link : links) {
      if (groups.areJoined(link.one(), link.other())) {
        best[link.one()] = Math.max(best[link.one()], link.bits());
        best[link.other()] = Math.max(best[link.other()], link.bits());
      }
    }
  }

  /** The sums are kept for the pairs between any two roots. */
  private void joinIfSupported(Edge link, float[][] sums) {
    int one = groups.rootOf(link.one());
    int other = groups.rootOf(link.other());
    if (one != other
        && sums[one][other] >= LEAST_MEAN_BITS * groups.sizeOf(one) * groups.sizeOf(other)) {
      groups.join(one, other);
      int root = groups.rootOf(one);
      for (int third = 0; third < sums.length; third++) {
        sums[root][third] = sums[one][third] + sums[other][third];
        sums[third][root] = sums[root][third];
      }
    }
  }

  /** The entry that stands for an entry's group. */
  public int groupOf(int entry) {
    return groups.rootOf(entry);
  }

  /** The weight of an entry's strongest link within its group, or minus infinity. */
  public double bestBits(int entry) {
    return best[entry];
  }
}
