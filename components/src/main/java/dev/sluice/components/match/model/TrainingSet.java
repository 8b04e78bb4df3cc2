package dev.sluice.components.match.model;

import static java.util.Objects.requireNonNull;

import dev.sluice.formula.similarity.CodePoints;
import dev.sluice.step.RowRandom;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.IntToLongFunction;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A {@link TrainingSample} as entries, in a random order that is the same in every run. */
final class TrainingSet {
  /** A sample has fewer entries. */
  private static final int ENTRY_MASK = (1 << 20) - 1;

  final List<ContentKind> kinds = new ArrayList<>();
  final List<MatchEntry> entries = new ArrayList<>();
  final BitSet repeated = new BitSet();

  /** So many of the first entries are a random sample. */
  final int randomSize;

  /** The entries of the whole input, and the pairs of them that could match. */
  final long population;

  final double possiblePairs;

  private final boolean links;
  private final double randomShare;
  private final double[] shares;

  /** For each column, the entries that its stratum has. */
  private final List<BitSet> strata = new ArrayList<>();

  TrainingSet(TrainingSample sample, MatchPlan plan) {
    links = plan.links();
    population = sample.random.offered();
    possiblePairs =
        links
            ? (double) sample.odd * (population - sample.odd)
            : population * (population - 1) / 2.0;
    randomSize = sample.random.members().size();
    randomShare = sample.random.share();
    shares = sample.byColumn.stream().mapToDouble(Stratum::share).toArray();
    NavigableMap<Long, Stratum.Member> members = new TreeMap<>();
    Stream.concat(Stream.of(sample.random), sample.byColumn.stream())
        .flatMap(stratum -> stratum.members().stream())
        .forEach(member -> members.put(RowRandom.mix(member.id() + 1), member));
    for (MatchPlan.Field field : plan.fields()) {
      int column = kinds.size();
      kinds.add(
          field.kind() != null
              ? field.kind()
              : ContentKind.of(
                  members.values().stream().map(one -> MatchEntry.textOf(one.record(), column))));
    }
    CodePoints decoded = new CodePoints();
    Map<Long, Integer> indexes = new HashMap<>();
    for (Stratum.Member member : members.values()) {
      indexes.put(member.id(), entries.size());
      repeated.set(entries.size(), member.isRepeated());
      entries.add(new MatchEntry(member.id(), member.record(), kinds, decoded));
    }
    for (Stratum stratum : sample.byColumn) {
      BitSet has = new BitSet();
      stratum.members().forEach(member -> has.set(requireNonNull(indexes.get(member.id()))));
      strata.add(has);
    }
  }

  int columns() {
    return kinds.size();
  }

  MatchValue value(int entry, int column) {
    return entries.get(entry).value(column);
  }

  /** How many words a column's values have on average, or 0 if it has none. */
  double meanWords(int column) {
    return IntStream.range(0, Math.min(1000, randomSize))
        .map(entry -> value(entry, column).words())
        .filter(count -> count > 0)
        .average()
        .orElse(0);
  }

  /**
   * Whether a column holds words and hardly any numbers, as a name does and an address does not.
   */
  boolean holdsNames(int column) {
    return holdsWords(column) && !holdsAddresses(column);
  }

  boolean holdsAddresses(int column) {
    return holdsWords(column)
        && IntStream.range(0, Math.min(1000, randomSize))
                .mapToObj(entry -> value(entry, column))
                .filter(value -> !value.isMissing())
                .mapToInt(value -> value.hasDigit() ? 1 : 0)
                .average()
                .orElse(0)
            > 0.5;
  }

  private boolean holdsWords(int column) {
    return kinds.get(column) == ContentKind.WORDS || kinds.get(column) == ContentKind.SOUNDS;
  }

  /** The entries that differ only in punctuation, or in their table. */
  DisjointSets equalEntries() {
    DisjointSets groups = new DisjointSets();
    forEachBlock(
        entry ->
            IntStream.range(0, columns())
                .mapToLong(column -> entry.value(column).hash)
                .reduce(1, (all, next) -> RowRandom.mix(all) + next),
        block -> Arrays.stream(block).forEach(entry -> groups.join(block[0], entry)));
    return groups;
  }

  /** Whether the step would ever compare two entries. An entry stands for its own rows too. */
  boolean mayMatch(int one, int other) {
    int last = columns() - 1;
    return (!links || entries.get(one).isAcrossFrom(entries.get(other)))
        && (kinds.get(last) != ContentKind.BLOCK
            || value(one, last).hash == value(other, last).hash);
  }

  /** How many pairs of the input a pair stands for: the inverse of its chance to be sampled. */
  double weightOf(int one, int other) {
    boolean isSampled = Math.max(one, other) < randomSize;
    double missed = 1 - (one == other ? randomShare : randomShare * randomShare);
    for (int column = 0; column < columns(); column++) {
      MatchValue value = value(one, column);
      if (!value.isMissing() && value.hash == value(other, column).hash) {
        missed *= 1 - shares[column];
        isSampled |= strata.get(column).get(one) && strata.get(column).get(other);
      }
    }
    return isSampled ? 1 / (1 - missed) : 0;
  }

  /** Gives each set of two or more entries that share a key, in their order. The key 0 is none. */
  void forEachBlock(ToLongFunction<MatchEntry> key, Consumer<int[]> action) {
    int[] all = IntStream.range(0, entries.size()).toArray();
    long[] sorted = sortedBy(all, entry -> key.applyAsLong(entries.get(entry)));
    for (int from = 0, to = 1; from < sorted.length; from = to++) {
      while (to < sorted.length && keyIn(sorted[to]) == keyIn(sorted[from])) {
        to++;
      }
      if (to - from > 1 && keyIn(sorted[from]) != 0) {
        action.accept(Arrays.stream(sorted, from, to).mapToInt(TrainingSet::entryIn).toArray());
      }
    }
  }

  /** Each entry below the high bits of its key, sorted. */
  static long[] sortedBy(int[] entries, IntToLongFunction key) {
    long[] sorted = new long[entries.length];
    Arrays.setAll(sorted, at -> keyIn(key.applyAsLong(entries[at])) | entries[at]);
    Arrays.sort(sorted);
    return sorted;
  }

  static int entryIn(long sorted) {
    return (int) (sorted & ENTRY_MASK);
  }

  private static long keyIn(long sorted) {
    return sorted - entryIn(sorted);
  }
}
