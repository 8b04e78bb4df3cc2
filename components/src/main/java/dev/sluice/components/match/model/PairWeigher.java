package dev.sluice.components.match.model;

import dev.sluice.formula.similarity.CodePoints;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Reads entries and weighs pairs of them by a model. One thread uses it. */
public final class PairWeigher {

  /** One column's part in the weight of a pair. */
  public record Term(String column, String one, String other, String level, double bits)
      implements Serializable {}

  private final MatchModel model;
  private final List<ContentKind> kinds;
  private final Judge judge;
  private final PairLevels pair;
  private final double[] alone;
  private final CodePoints decoded = new CodePoints();

  public PairWeigher(MatchModel model) {
    this.model = model;
    this.kinds = model.columns.stream().map(Vocabulary::kind).toList();
    this.judge = new Judge(model.columns);
    this.pair = new PairLevels(kinds.size());
    this.alone = new double[kinds.size()];
  }

  public MatchEntry entry(long id, byte[] record) {
    return new MatchEntry(id, record, kinds, decoded);
  }

  /** The odds that two entries match, in bits. */
  public double weigh(MatchEntry one, MatchEntry other) {
    return weigh(one, other, Double.NEGATIVE_INFINITY);
  }

  /** The same, but any weight below the least may be given as minus infinity. */
  public double weigh(MatchEntry one, MatchEntry other, double least) {
    if (one.id() > other.id()) {
      return weigh(other, one, least);
    }
    judge.compare(one, other, pair.levels());
    Weights weights = model.weights;
    if (weights == null) {
      return new FewRows(model).weigh(one, other, pair.levels(), alone);
    }
    double ceiling = weights.prior();
    for (int column = 0; column < alone.length; column++) {
      ceiling +=
          Math.max(
              0,
              weights.weightOf(
                  column, pair.levels()[column], model.columns.get(column).values().rareBits()));
    }
    if (ceiling < least) {
      return Double.NEGATIVE_INFINITY;
    }
    pair.findRarities(model.columns, one, other);
    return weights.weigh(pair, alone);
  }

  /** The lowest weight of any column in the pair that was weighed last. */
  double worstBits() {
    return Arrays.stream(alone).min().orElse(0);
  }

  /** The odds that an entry's rows are one thing. The more there are, the less chance explains. */
  public double weighRepeats(MatchEntry entry, long rows) {
    return rows < 2
        ? Double.NEGATIVE_INFINITY
        : weigh(entry, entry) + (model.isLearnt() ? Bits.of(rows - 1.0) : 0);
  }

  public List<Term> explain(MatchEntry one, MatchEntry other) {
    weigh(one, other);
    return IntStream.range(0, alone.length)
        .mapToObj(
            column ->
                new Term(
                    model.plan.fields().get(column).name(),
                    one.texts().get(column),
                    other.texts().get(column),
                    pair.levels()[column].label(),
                    model.weights == null
                        ? alone[column]
                        : model.weights.overlaps().counted(column, pair.levels(), alone)))
        .toList();
  }
}
