package dev.sluice.components.match.model;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A model as a report shows it.
 *
 * @param priorBits the odds of a pair before a look at it
 * @param rules the blocking rules, in words
 */
public record ModelSummary(
    boolean isLearnt, double priorBits, List<Field> fields, List<String> rules) {
  /**
   * One column's weights.
   *
   * @param overlaps the columns that say much the same
   */
  public record Field(String name, String kind, List<Row> levels, List<String> overlaps) {}

  /** One level. That of equal values has the weight of a value as rare as most rows' are. */
  public record Row(String level, double inMatches, double byChance, double bits) {}

  /** Levels that hardly any pair has are left out. */
  private static final double LEAST_SHARE = 0.002;

  public static ModelSummary of(MatchModel model) {
    Weights weights = model.weights;
    List<String> rules = model.rules.stream().map(rule -> rule.label(model.plan)).toList();
    return weights == null
        ? new ModelSummary(false, FewRows.PRIOR, List.of(), rules)
        : new ModelSummary(
            true,
            weights.prior(),
            IntStream.range(0, model.columns.size())
                .mapToObj(column -> field(model, weights, column))
                .toList(),
            rules);
  }

  private static Field field(MatchModel model, Weights weights, int column) {
    Vocabulary known = model.columns.get(column);
    List<MatchPlan.Field> names = model.plan.fields();
    return new Field(
        names.get(column).name(),
        known.kind().label(),
        Stream.of(Agreement.ALL)
            .filter(known.kind()::has)
            .map(
                level ->
                    new Row(
                        level.label(),
                        weights.inMatches()[column][level.ordinal()],
                        weights.byChance()[column][level.ordinal()],
                        weights.weightOf(column, level, known.values().usualBits())))
            .filter(row -> Math.max(row.inMatches, row.byChance) >= LEAST_SHARE)
            .toList(),
        IntStream.range(0, names.size())
            .filter(other -> weights.overlaps().shares()[column][other] >= 0.25)
            .mapToObj(other -> names.get(other).name())
            .toList());
  }
}
