package dev.sluice.components.match.model;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Finds the columns that say the same thing, so that they do not count twice.
 *
 * <p>One may be written inside another, as a surname is in a full name. Or strangers that share one
 * tend to share the other, as with a postcode and a town. Duplicates share both as well, so that
 * counts only if many of those pairs are strangers by their other columns.
 */
final class Overlaps {
  private static final int MOST_PAIRS = 3000;
  private static final int LEAST_SIGHTINGS = 8;

  /** A column that nearly always agrees beside another cannot tell strangers apart there. */
  private static final double NEARLY_ALWAYS = 0.9;

  private final TrainingSet sample;
  private final List<Vocabulary> columns;
  private final double[][] byChance;
  private final double[][] overlaps;

  private Overlaps(TrainingSet sample, List<Vocabulary> columns, double[][] byChance) {
    this.sample = sample;
    this.columns = columns;
    this.byChance = byChance;
    this.overlaps = new double[columns.size()][columns.size()];
  }

  static Redundancy of(TrainingSet sample, List<Vocabulary> columns, double[][] byChance) {
    Overlaps found = new Overlaps(sample, columns, byChance);
    found.findContained();
    List<List<Agreement[]>> sharing = found.all().mapToObj(found::pairsSharing).toList();
    for (boolean knowsClearOnes : new boolean[] {false, true, true}) {
      found.all().forEach(given -> found.findImplied(given, sharing.get(given), knowsClearOnes));
    }
    return new Redundancy(
        found.overlaps,
        columns.stream().mapToDouble(column -> column.values().usualBits()).toArray());
  }

  private IntStream all() {
    return IntStream.range(0, columns.size());
  }

  private void findContained() {
    List<List<String>> rows =
        sample.entries.subList(0, Math.min(1000, sample.randomSize)).stream()
            .map(
                entry ->
                    all()
                        .mapToObj(entry::value)
                        .map(value -> new String(value.text, 0, value.text.length))
                        .toList())
            .toList();
    for (int part = 0; part < columns.size(); part++) {
      for (int whole = 0; whole < columns.size(); whole++) {
        int both = 0;
        int inside = 0;
        for (List<String> row : rows) {
          if (part != whole && !row.get(part).isEmpty() && !row.get(whole).isEmpty()) {
            both++;
            inside +=
                (row.get(part).length() > 2 || row.get(whole).startsWith(row.get(part)))
                        && row.get(whole).contains(row.get(part))
                    ? 1
                    : 0;
          }
        }
        if (inside >= LEAST_SIGHTINGS && 4 * inside > both) {
          share(part, whole, (double) inside / both);
        }
      }
    }
  }

  /** Notes that a share of one column's evidence is the other's too. */
  private void share(int column, int other, double share) {
    double own = columns.get(column).values().usualBits();
    double opposite = Math.max(1, columns.get(other).values().usualBits());
    overlaps[column][other] = Math.max(overlaps[column][other], Math.min(1, share));
    overlaps[other][column] =
        Math.max(overlaps[other][column], Math.min(1, share * own / opposite));
  }

  private List<Agreement[]> pairsSharing(int column) {
    Judge judge = new Judge(columns);
    List<int[]> pairs = new ArrayList<>();
    sample.forEachBlock(
        entry -> entry.value(column).isMissing() ? 0 : entry.value(column).hash,
        block ->
            IntStream.range(1, block.length)
                .forEach(at -> pairs.add(new int[] {block[at - 1], block[at]})));
    int step = 1 + pairs.size() / MOST_PAIRS;
    List<Agreement[]> compared = new ArrayList<>();
    for (int at = 0; at < pairs.size(); at += step) {
      Agreement[] levels = new Agreement[columns.size()];
      judge.compare(
          sample.entries.get(pairs.get(at)[0]), sample.entries.get(pairs.get(at)[1]), levels);
      compared.add(levels);
    }
    return compared;
  }

  /**
   * Looks at the pairs that share the given column.
   *
   * @param knowsClearOnes whether related columns are known, and so have one vote between them.
   *     Fewer strangers may then be enough.
   */
  private void findImplied(int given, List<Agreement[]> pairs, boolean knowsClearOnes) {
    int[] telling = all().filter(column -> tellsApart(column, pairs)).toArray();
    for (int column = 0; column < columns.size(); column++) {
      List<Integer> voters = new ArrayList<>(List.of(given, column));
      for (int voter : telling) {
        if (voters.stream().noneMatch(other -> other == voter || areRelated(voter, other))) {
          voters.add(voter);
        }
      }
      voters.subList(0, 2).clear();
      int strangers = 0;
      int strangersSharing = 0;
      int othersSharing = 0;
      for (Agreement[] pair : pairs) {
        int votes = voters.stream().mapToInt(voter -> vote(pair[voter])).sum();
        boolean isShared = pair[column] == Agreement.EQUAL;
        strangers += votes < 0 && pair[column] != Agreement.MISSING ? 1 : 0;
        strangersSharing += votes < 0 && isShared ? 1 : 0;
        othersSharing += votes >= 0 && isShared ? 1 : 0;
      }
      int leniency =
          knowsClearOnes && areDecisive(voters) && !isDate(given) && !isDate(column) ? 3 : 1;
      double chance = byChance[column][Agreement.EQUAL.ordinal()];
      double rate = (double) strangersSharing / Math.max(1, strangers);
      if (column != given
          && leniency * strangersSharing > othersSharing
          && strangersSharing
              >= LEAST_SIGHTINGS + strangers * Math.min(3 * chance, (1 + chance) / 2)) {
        share(column, given, 1 - Bits.of(rate) / Bits.of(chance));
      }
    }
  }

  /** Duplicates often differ in an address or a number, but seldom in a name, or in two columns. */
  private boolean areDecisive(List<Integer> voters) {
    return voters.size() > 1
        || voters.stream()
            .anyMatch(
                voter ->
                    columns.get(voter).kind() == ContentKind.WORDS
                        && sample.meanWords(voter) < 1.5);
  }

  private boolean isDate(int column) {
    return columns.get(column).kind() == ContentKind.DATE;
  }

  private boolean areRelated(int column, int other) {
    return Math.max(overlaps[column][other], overlaps[other][column]) > 0.5;
  }

  private boolean tellsApart(int column, List<Agreement[]> pairs) {
    long equal = pairs.stream().filter(pair -> pair[column] == Agreement.EQUAL).count();
    long present = pairs.stream().filter(pair -> pair[column] != Agreement.MISSING).count();
    return equal < NEARLY_ALWAYS * present && byChance[column][0] < 0.1;
  }

  private static int vote(Agreement level) {
    return level == Agreement.MISSING || level == Agreement.PARTLY_ALIKE
        ? 0
        : level.isClose() ? 1 : -1;
  }
}
