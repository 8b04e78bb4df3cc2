package dev.sluice.components.match.report;

import dev.sluice.components.match.model.MatchEntry;
import dev.sluice.components.match.model.PairWeigher;
import dev.sluice.step.RowRandom;
import java.io.Serializable;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.ObjDoubleConsumer;

/** Pairs with their reasons: those nearest to the limit on either side, and some at random. */
public final class Examples implements Serializable {
  private static final int EACH = 10;

  /** A pair of entries. Those of the lowest rank are kept. */
  record Example(double rank, long one, long other, double bits, List<PairWeigher.Term> terms)
      implements Comparable<Example>, Serializable {
    @Override
    public int compareTo(Example that) {
      return Comparator.comparingDouble(Example::rank)
          .thenComparingLong(Example::one)
          .thenComparingLong(Example::other)
          .compare(this, that);
    }
  }

  private final double neededBits;
  final NavigableSet<Example> above = new TreeSet<>();
  final NavigableSet<Example> below = new TreeSet<>();
  final NavigableSet<Example> typical = new TreeSet<>();

  public Examples(double neededBits) {
    this.neededBits = neededBits;
  }

  public void offer(MatchEntry one, MatchEntry other, double bits, PairWeigher weigher) {
    ObjDoubleConsumer<NavigableSet<Example>> ranked =
        (kept, rank) -> {
          if (kept.size() < EACH || rank <= kept.last().rank()) {
            keep(kept, new Example(rank, one.id(), other.id(), bits, weigher.explain(one, other)));
          }
        };
    ranked.accept(bits >= neededBits ? above : below, Math.abs(bits - neededBits));
    if (bits >= neededBits) {
      ranked.accept(typical, (double) RowRandom.mix(RowRandom.mix(one.id()) + other.id()));
    }
  }

  void addAll(Examples other) {
    other.above.forEach(example -> keep(above, example));
    other.below.forEach(example -> keep(below, example));
    other.typical.forEach(example -> keep(typical, example));
  }

  private static void keep(NavigableSet<Example> kept, Example example) {
    kept.add(example);
    if (kept.size() > EACH) {
      kept.pollLast();
    }
  }
}
