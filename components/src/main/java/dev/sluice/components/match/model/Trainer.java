package dev.sluice.components.match.model;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Learns a model from a sample, with no labels.
 *
 * <p>Chance agreement comes from random pairs. Expectation-maximisation then finds how many pairs
 * match, and how they agree. Duplicates make their own values look common, so all is done again
 * with each group that was found counted once.
 */
public final class Trainer {
  /** Fewer entries say too little about chance. */
  private static final int LEAST_ENTRIES = 100;

  private static final int ROUNDS = 3;
  private static final int STEPS = 15;

  /** The usual shares of the levels count for so many matches. */
  private static final double USUAL_PAIRS = 20;

  /**
   * Pairs that mostly differ in a name or a date are neighbours or relatives, and not duplicates.
   */
  private static final double MOST_DIFFERENT = 0.5;

  private static final double HOPELESS_BITS = -12;
  private static final double SURE_BITS = Bits.needed(0.9);
  private static final int LARGEST_GROUP = 100;

  private final TrainingSet sample;
  private final double[] alone;
  private List<Vocabulary> columns;
  private DisjointSets groups;

  /** The columns in which most matches must agree. Others, such as an address, may well change. */
  private final BitSet lasting = new BitSet();

  private Trainer(TrainingSet sample) {
    this.sample = sample;
    this.alone = new double[sample.columns()];
    this.groups = sample.equalEntries();
    this.columns = vocabularies();
    IntStream.range(0, alone.length)
        .filter(column -> sample.holdsNames(column) || sample.kinds.get(column) == ContentKind.DATE)
        .forEach(lasting::set);
  }

  public static MatchModel train(TrainingSample sample, MatchPlan plan) {
    Trainer trainer = new Trainer(new TrainingSet(sample, plan));
    return trainer.sample.randomSize < LEAST_ENTRIES || trainer.sample.possiblePairs == 0
        ? new MatchModel(
            plan,
            trainer.columns,
            null,
            List.of(new BlockingRule(List.of(), 0)),
            trainer.sample.population)
        : trainer.train(plan);
  }

  private MatchModel train(MatchPlan plan) {
    ChanceAgreement chance = new ChanceAgreement(sample, new Judge(columns));
    TrainingPairs candidates = new TrainingPairs(sample, columns);
    Redundancy overlaps = Overlaps.of(sample, columns, chance.sharesBeside(groups));
    double[][] inMatches = ChanceAgreement.shares(usualCounts());
    double prior = priorFor(Math.min((double) sample.population, sample.possiblePairs) / 10);
    for (int round = 1; ; round++) {
      Weights first = Weights.of(prior, inMatches, chance.sharesBeside(groups), overlaps);
      List<TrainingPairs.Pair> pairs =
          candidates.update(pair -> first.weigh(withRarities(pair), alone) > HOPELESS_BITS);
      pairs.forEach(this::withRarities);
      Weights weights = first;
      for (int step = 0; step < STEPS; step++) {
        weights = improve(weights, pairs);
      }
      Weights learnt = weights;
      if (round == ROUNDS) {
        List<TrainingPairs.Pair> matches =
            pairs.stream().filter(pair -> learnt.weigh(pair.comparison(), alone) > 0).toList();
        return new MatchModel(
            plan,
            columns,
            learnt,
            RuleChooser.choose(sample, columns, overlaps, matches),
            sample.population);
      }
      group(pairs, learnt);
      things(sample.entries.size())
          .forEach(
              thing -> candidates.proposeAll(thing.stream().mapToInt(Integer::intValue).toArray()));
      columns = vocabularies();
      prior = learnt.prior();
      inMatches = learnt.inMatches();
    }
  }

  private PairLevels withRarities(TrainingPairs.Pair pair) {
    pair.comparison()
        .findRarities(columns, sample.entries.get(pair.one()), sample.entries.get(pair.other()));
    return pair.comparison();
  }

  /** One step: each pair counts as a match by its probability. */
  private Weights improve(Weights weights, List<TrainingPairs.Pair> pairs) {
    double[][] counts = new double[alone.length][Agreement.ALL.length];
    double matches = 0;
    double seen = 0;
    for (TrainingPairs.Pair pair : pairs) {
      double probability = Bits.probability(weights.weigh(pair.comparison(), alone));
      seen += probability;
      matches += probability * pair.weight();
      for (int column = 0; column < alone.length; column++) {
        counts[column][pair.comparison().levels()[column].ordinal()] += probability * pair.weight();
      }
    }
    double[][] inMatches = usualCounts();
    double kept = 1;
    for (int column = 0; column < alone.length; column++) {
      double[] levels = inMatches[column];
      for (int level = 0; level < levels.length && matches > 0; level++) {
        levels[level] += counts[column][level] * seen / matches;
      }
      kept = lasting.get(column) ? Math.min(kept, limitDifferences(levels)) : kept;
    }
    return Weights.of(
        priorFor(kept * matches),
        ChanceAgreement.shares(inMatches),
        weights.byChance(),
        weights.overlaps());
  }

  /** Gives the share of the counts that is left. */
  private static double limitDifferences(double[] levels) {
    int firstApart = Agreement.PARTLY_ALIKE.ordinal();
    double close = Arrays.stream(levels, 0, firstApart).sum();
    double apart = Arrays.stream(levels, firstApart, Agreement.MISSING.ordinal()).sum();
    double factor = Math.min(1, close / apart * MOST_DIFFERENT / (1 - MOST_DIFFERENT));
    for (int level = firstApart; level < levels.length; level++) {
      levels[level] *= factor;
    }
    return (close + factor * apart) / (close + apart);
  }

  private double[][] usualCounts() {
    double[][] counts = new double[alone.length][];
    Arrays.setAll(
        counts,
        column ->
            Stream.of(Agreement.ALL)
                .mapToDouble(level -> USUAL_PAIRS * level.usualShare)
                .toArray());
    return counts;
  }

  private double priorFor(double matches) {
    return Bits.of(Math.min(0.1, (matches + 1) / sample.possiblePairs));
  }

  private void group(List<TrainingPairs.Pair> pairs, Weights weights) {
    groups = sample.equalEntries();
    for (TrainingPairs.Pair pair : pairs) {
      if (groups.sizeOf(pair.one()) + groups.sizeOf(pair.other()) <= LARGEST_GROUP
          && weights.weigh(pair.comparison(), alone) >= SURE_BITS) {
        groups.join(pair.one(), pair.other());
      }
    }
  }

  /** The first so many entries, by their groups. */
  private Collection<List<Integer>> things(int entries) {
    return IntStream.range(0, entries)
        .boxed()
        .collect(groupingBy(groups::rootOf, LinkedHashMap::new, toList()))
        .values();
  }

  private List<Vocabulary> vocabularies() {
    List<List<MatchEntry>> things =
        things(sample.randomSize).stream()
            .map(thing -> thing.stream().map(sample.entries::get).toList())
            .toList();
    return IntStream.range(0, sample.columns())
        .mapToObj(column -> Vocabulary.of(sample.kinds.get(column), column, things))
        .toList();
  }
}
