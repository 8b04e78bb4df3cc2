package dev.sluice.components.match.report;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.sluice.components.match.model.Bits;
import dev.sluice.components.match.model.MatchModel;
import dev.sluice.components.match.model.ModelSummary;
import dev.sluice.components.match.model.PairWeigher;
import dev.sluice.components.page.Numbers;
import dev.sluice.failure.Wording;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * All that a report says. Its JSON form has the same names.
 *
 * @param limits how many links there would be at other probabilities
 */
record MatchFindings(
    boolean linksTables,
    double probability,
    ModelSummary model,
    List<AtLimit> limits,
    List<OfSize> groupSizes,
    List<GroupSizes.Group> largestGroups,
    List<ShownPair> justLinked,
    List<ShownPair> justApart,
    List<ShownPair> typical) {
  private static final List<Double> LIMITS =
      List.of(0.1, 0.3, 0.5, 0.7, 0.8, 0.9, 0.95, 0.99, 0.999);

  /** The sizes of groups are listed one by one up to this, and then by doubling. */
  private static final int LISTED_SIZES = 8;

  record AtLimit(double probability, long links, long change) {}

  record OfSize(long from, long to, long groups, long rows) {}

  /** Two rows, which count from 1. */
  record ShownPair(long row, long otherRow, double probability, List<PairWeigher.Term> columns) {
    String headline() {
      return Wording.shorten(
          columns.stream()
              .map(PairWeigher.Term::one)
              .filter(text -> !text.isEmpty())
              .collect(joining(" · ")),
          80);
    }

    double evidence() {
      return columns.stream().mapToDouble(PairWeigher.Term::bits).sum();
    }
  }

  static MatchFindings of(
      MatchModel model,
      double probability,
      Examples examples,
      LinkCounts counts,
      GroupSizes sizes) {
    int sides = model.plan().links() ? 2 : 1;
    return new MatchFindings(
        sides == 2,
        probability,
        ModelSummary.of(model),
        Stream.concat(LIMITS.stream(), Stream.of(probability))
            .distinct()
            .sorted()
            .map(
                limit ->
                    new AtLimit(
                        limit,
                        counts.atLeast(limit),
                        counts.atLeast(limit) - counts.atLeast(probability)))
            .toList(),
        binned(sizes.counts),
        List.copyOf(sizes.largest),
        shown(examples.above, sides),
        shown(examples.below, sides),
        shown(examples.typical, sides));
  }

  private static List<OfSize> binned(NavigableMap<Long, Long> counts) {
    Map<Long, OfSize> bins = new TreeMap<>();
    counts.forEach(
        (size, groups) ->
            bins.merge(
                size <= LISTED_SIZES ? size : 2 * Long.highestOneBit(size - 1),
                new OfSize(size, size, groups, size * groups),
                (low, high) ->
                    new OfSize(low.from, high.to, low.groups + high.groups, low.rows + high.rows)));
    return List.copyOf(bins.values());
  }

  private static List<ShownPair> shown(Collection<Examples.Example> examples, int sides) {
    return examples.stream()
        .map(
            pair ->
                new ShownPair(
                    pair.one() / sides + 1,
                    pair.other() / sides + 1,
                    Bits.score(pair.bits()),
                    pair.terms()))
        .toList();
  }

  double neededBits() {
    return Bits.needed(probability) - model.priorBits();
  }

  long rowsInGroups() {
    return groupSizes.stream().filter(size -> size.from > 1).mapToLong(OfSize::rows).sum();
  }

  long groups() {
    return groupSizes.stream().filter(size -> size.from > 1).mapToLong(OfSize::groups).sum();
  }

  long links() {
    return limits.stream()
        .filter(limit -> limit.probability == probability)
        .mapToLong(AtLimit::links)
        .sum();
  }

  String json() {
    return JsonMapper.builder()
            .propertyNamingStrategy(PropertyNamingStrategies.KEBAB_CASE)
            .build()
            .valueToTree(this)
            .toPrettyString()
        + "\n";
  }

  static String signed(double bits) {
    return bits == 0 ? "0" : String.format(Locale.ROOT, "%+.1f", bits).replace('-', '−');
  }

  static String percent(double share) {
    return Numbers.percent(Math.round(share * 1e9), 1_000_000_000);
  }

  /** Where a weight's bar starts, on an axis from -12 to 24 bits. */
  static String barStart(double bits) {
    return position(Math.min(0, bits) + 12);
  }

  static String barWidth(double bits) {
    return position(Math.abs(Math.max(-12, bits)));
  }

  private static String position(double bits) {
    return String.format(Locale.ROOT, "%.1f%%", Math.max(0, bits) * 100 / 36);
  }
}
