package dev.sluice.components.match.model;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Chooses blocking rules as a weighted set cover: the rule that finds the most of the remaining
 * matches for its cost, again and again, within a budget. The matches are those that training has
 * found, and copies of random rows in which any one column is spoilt.
 */
final class RuleChooser {
  private static final int MOST_MATCHES = 2000;
  private static final int SPOILT_ROWS = 200;
  private static final int MOST_COLUMNS = 10;
  private static final int MOST_PARTS = 3;

  /** Costs are in comparisons for each entry. This is what it takes to sort the entries once. */
  private static final double COST_OF_RULE = 3;

  private static final double BUDGET = 50;

  /** So many comparisons in all take no time, so a small input gets further rules. */
  private static final double FREE_COST = 3e6;

  /** A rule that finds a smaller share of the matches is not worth its time. */
  private static final double LEAST_GAIN = 0.0005;

  /** Less than any real gain, and more than none. */
  private static final double SPARE_GAIN = 1e-12;

  /** A pair to be found, with the share of all entries that have each key part that it shares. */
  private static final class Sought {
    final double[] crowds;
    double missed;

    Sought(double[] crowds, double weight) {
      this.crowds = crowds;
      this.missed = weight;
    }
  }

  /** A rule as the numbers of its parts, with the chance that it finds each target. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Candidate(List<Integer> parts, double cost, float[] finds) {}

  private final TrainingSet sample;
  private final List<Vocabulary> columns;
  private final Redundancy overlaps;
  private final List<Integer> telling;
  private final List<KeyPart> parts;
  private final List<long[]> sortedKeys = new ArrayList<>();
  private final List<Sought> targets = new ArrayList<>();
  private final List<double[]> rows = new ArrayList<>();
  private final List<Candidate> candidates = new ArrayList<>();

  /** The entries that each could be compared with, if there were no rule. */
  private final double rivals;

  private RuleChooser(TrainingSet sample, List<Vocabulary> columns, Redundancy overlaps) {
    this.sample = sample;
    this.columns = columns;
    this.overlaps = overlaps;
    this.telling =
        IntStream.range(0, columns.size())
            .filter(column -> columns.get(column).kind() != ContentKind.BLOCK)
            .boxed()
            .sorted(Comparator.comparingDouble(column -> -columns.get(column).values().usualBits()))
            .limit(MOST_COLUMNS)
            .toList();
    this.parts = telling.stream().flatMap(column -> KeyPart.of(sample, column)).toList();
    Vocabulary last = columns.get(columns.size() - 1);
    this.rivals =
        sample.population
            / (last.kind() == ContentKind.BLOCK ? Bits.ratio(last.values().usualBits()) : 1);
    for (KeyPart part : parts) {
      sortedKeys.add(
          sample.entries.subList(0, sample.randomSize).stream()
              .mapToLong(entry -> part.keyOf(entry, columns))
              .sorted()
              .toArray());
    }
  }

  static List<BlockingRule> choose(
      TrainingSet sample,
      List<Vocabulary> columns,
      Redundancy overlaps,
      List<TrainingPairs.Pair> matches) {
    if (sample.population <= MatchModel.SMALL_INPUT) {
      return List.of(new BlockingRule(List.of(), 0));
    }
    RuleChooser chooser = new RuleChooser(sample, columns, overlaps);
    chooser.aimAt(matches.stream().filter(pair -> pair.one() != pair.other()).toList());
    chooser.addCandidates(List.of());
    return chooser.cover();
  }

  private void aimAt(List<TrainingPairs.Pair> matches) {
    int step = 1 + matches.size() / MOST_MATCHES;
    double all = matches.stream().mapToDouble(TrainingPairs.Pair::weight).sum();
    for (int at = 0; at < matches.size(); at += step) {
      TrainingPairs.Pair pair = matches.get(at);
      targets.add(new Sought(crowdsOf(pair.one(), pair.other()), step * pair.weight() / all));
    }
    for (int entry = 0; entry < Math.min(SPOILT_ROWS, sample.randomSize); entry++) {
      double[] whole = crowdsOf(entry, entry);
      rows.add(whole);
      targets.add(new Sought(whole, 1.0 / SPOILT_ROWS));
      for (int spoilt : telling) {
        double[] rest = new double[whole.length];
        Arrays.setAll(rest, part -> parts.get(part).column() == spoilt ? 0 : whole[part]);
        targets.add(new Sought(rest, 0.2 / SPOILT_ROWS / telling.size()));
      }
    }
  }

  private double[] crowdsOf(int one, int other) {
    double[] crowds = new double[parts.size()];
    for (int part = 0; part < crowds.length; part++) {
      long key = parts.get(part).keyOf(sample.entries.get(one), columns);
      if (key != 0 && key == parts.get(part).keyOf(sample.entries.get(other), columns)) {
        int count = rankOf(sortedKeys.get(part), key + 1) - rankOf(sortedKeys.get(part), key);
        crowds[part] = Math.max(0.2, count - 1) / sample.randomSize;
      }
    }
    return crowds;
  }

  /** How many of some sorted keys are lower. */
  private static int rankOf(long[] sorted, long key) {
    int low = 0;
    for (int high = sorted.length; low < high; ) {
      int middle = (low + high) >>> 1;
      if (sorted[middle] < key) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  /** Adds the rules that have these parts and a later one. One with small blocks needs no more. */
  private void addCandidates(List<Integer> start) {
    for (int next = start.isEmpty() ? 0 : start.get(start.size() - 1) + 1;
        next < parts.size();
        next++) {
      int column = parts.get(next).column();
      if (start.stream()
          .map(part -> parts.get(part).column())
          .noneMatch(other -> other == column || overlaps.between(column, other) > 0.8)) {
        List<Integer> rule = Stream.concat(start.stream(), Stream.of(next)).toList();
        double pairs =
            rows.stream()
                .mapToDouble(row -> MatchModel.pairsPerEntry(blockSize(rule, row)))
                .average()
                .orElse(0);
        float[] finds = new float[targets.size()];
        for (int target = 0; target < finds.length; target++) {
          double size = blockSize(rule, targets.get(target).crowds);
          finds[target] = size == 0 ? 0 : size <= MatchModel.WHOLE_BLOCK ? 1 : 0.3f;
        }
        candidates.add(new Candidate(rule, COST_OF_RULE + pairs, finds));
        if (rule.size() < MOST_PARTS && pairs > 0.5) {
          addCandidates(rule);
        }
      }
    }
  }

  private double blockSize(List<Integer> rule, double[] crowds) {
    double size = rivals;
    for (int part : rule) {
      size *= crowds[part];
    }
    return size;
  }

  private List<BlockingRule> cover() {
    List<BlockingRule> rules = new ArrayList<>();
    double free = FREE_COST / sample.population;
    double spent = 0;
    while (true) {
      double left = Math.max(BUDGET, free) - spent;
      double leastGain = spent < free ? 0 : LEAST_GAIN;
      Candidate best = null;
      double bestRatio = 0;
      for (Candidate rule : candidates) {
        double gain = gainOf(rule);
        // A rule of one part may find what training has not, so it is taken while there is time.
        gain +=
            rule.parts().size() == 1
                    && rule.cost()
                        < Math.min(free - spent, COST_OF_RULE + MatchModel.NEIGHBOURS / 2.0)
                ? SPARE_GAIN
                : 0;
        if (rule.cost() <= left && gain > leastGain && gain / rule.cost() > bestRatio) {
          best = rule;
          bestRatio = gain / rule.cost();
        }
      }
      if (best == null) {
        return rules;
      }
      for (int target = 0; target < targets.size(); target++) {
        targets.get(target).missed *= 1 - best.finds()[target];
      }
      candidates.remove(best);
      spent += best.cost();
      rules.add(ruleOf(best.parts().stream().map(parts::get).toList()));
    }
  }

  private double gainOf(Candidate rule) {
    double gain = 0;
    for (int target = 0; target < targets.size(); target++) {
      gain += targets.get(target).missed * rule.finds()[target];
    }
    return gain;
  }

  private BlockingRule ruleOf(List<KeyPart> chosen) {
    return new BlockingRule(
        chosen,
        telling.stream()
            .filter(column -> chosen.stream().noneMatch(part -> part.column() == column))
            .findFirst()
            .orElse(telling.get(0)));
  }
}
