package dev.sluice.components.match.model;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** The pairs of a sample that may well match, each with its comparison. */
final class TrainingPairs {
  private static final int SMALL_BLOCK = 8;
  private static final int NEIGHBOURS = 2;
  private static final int ORDERS = 3;

  /** A sample of up to so many entries is also searched by parts of values. */
  private static final int SMALL_SAMPLE = 20_000;

  /** A pair, or an entry with itself if it has several rows. It stands for so many of the input. */
  record Pair(int one, int other, double weight, PairLevels comparison) {}

  private final TrainingSet sample;
  private final List<Vocabulary> columns;
  private final List<Pair> pairs = new ArrayList<>();
  private long[] known = {};
  private LongStream.Builder proposed = LongStream.builder();

  TrainingPairs(TrainingSet sample, List<Vocabulary> columns) {
    this.sample = sample;
    this.columns = columns;
    sample.repeated.stream().forEach(entry -> propose(entry, entry));
    List<Integer> telling =
        IntStream.range(0, columns.size())
            .boxed()
            .sorted(Comparator.comparingDouble(column -> -columns.get(column).values().usualBits()))
            .toList();
    for (int column : telling) {
      List<Integer> orders =
          telling.stream().filter(other -> other != column).limit(ORDERS).toList();
      KeyPart.of(sample, column)
          .limit(sample.entries.size() <= SMALL_SAMPLE ? Long.MAX_VALUE : 1)
          .forEach(
              part ->
                  sample.forEachBlock(
                      entry -> part.keyOf(entry, columns), block -> search(block, orders)));
    }
  }

  /** In a large block, entries are paired if they are neighbours by another column. */
  private void search(int[] block, List<Integer> orders) {
    if (block.length <= SMALL_BLOCK) {
      proposeAll(block);
      return;
    }
    for (int order : orders) {
      long[] sorted =
          TrainingSet.sortedBy(
              block, entry -> (long) sample.value(entry, order).head() << Integer.SIZE);
      for (int i = 0; i < sorted.length; i++) {
        for (int j = i + 1; j < Math.min(sorted.length, i + 1 + NEIGHBOURS); j++) {
          boolean startAlike = (sorted[i] ^ sorted[j]) >>> (Long.SIZE - 2 * Byte.SIZE) == 0;
          if (startAlike) {
            propose(TrainingSet.entryIn(sorted[i]), TrainingSet.entryIn(sorted[j]));
          }
        }
      }
    }
  }

  void proposeAll(int[] entries) {
    for (int i = 0; i < entries.length; i++) {
      for (int j = i + 1; j < Math.min(entries.length, i + 2 * SMALL_BLOCK); j++) {
        propose(entries[i], entries[j]);
      }
    }
  }

  private void propose(int one, int other) {
    if (sample.mayMatch(one, other)) {
      proposed.add((long) Math.min(one, other) << Integer.SIZE | Math.max(one, other));
    }
  }

  /** Compares the pairs that are new, keeps those that have a hope, and gives all that it has. */
  List<Pair> update(Predicate<Pair> hasHope) {
    long[] all = proposed.build().sorted().toArray();
    ValueJudge judge = new ValueJudge(columns);
    for (int at = 0; at < all.length; at++) {
      int one = (int) (all[at] >>> Integer.SIZE);
      int other = (int) all[at];
      boolean isNew =
          (at == 0 || all[at] != all[at - 1]) && Arrays.binarySearch(known, all[at]) < 0;
      double weight = isNew ? sample.weightOf(one, other) : 0;
      if (weight > 0) {
        Pair pair = new Pair(one, other, weight, new PairLevels(columns.size()));
        judge.compare(sample.entries.get(one), sample.entries.get(other), pair.comparison.levels());
        if (hasHope.test(pair)) {
          pairs.add(pair);
        }
      }
    }
    known =
        pairs.stream()
            .mapToLong(pair -> (long) pair.one << Integer.SIZE | pair.other)
            .sorted()
            .toArray();
    proposed = LongStream.builder();
    return pairs;
  }
}
