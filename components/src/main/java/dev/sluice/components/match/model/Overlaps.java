package dev.sluice.components.match.model;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;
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

  /** Values that so many strangers share with each row are crowded. */
  private static final double CROWD = 3;

  // The strangers that it takes for each other pair that shares two columns.
  private static final double A_FEW = 0.5;
  private static final double FAR_MORE = 3;

  private final TrainingSet sample;
  private final List<Vocabulary> columns;
  private final double[][] byChance;
  private final double[][] overlaps;
  private final BitSet names = new BitSet();

  /**
   * Those of people. A firm goes by several names, so another at its address and phone says little.
   */
  private final BitSet shortNames = new BitSet();

  private final BitSet addresses = new BitSet();

  private Overlaps(TrainingSet sample, List<Vocabulary> columns, double[][] byChance) {
    this.sample = sample;
    this.columns = columns;
    this.byChance = byChance;
    this.overlaps = new double[columns.size()][columns.size()];
    all().filter(sample::holdsNames).forEach(names::set);
    names.stream().filter(column -> sample.meanWords(column) < 2.7).forEach(shortNames::set);
    all().filter(sample::holdsAddresses).forEach(addresses::set);
  }

  static Redundancy of(TrainingSet sample, List<Vocabulary> columns, double[][] byChance) {
    Overlaps found = new Overlaps(sample, columns, byChance);
    found.findContained();
    BitSet withRelatives = new BitSet();
    for (int given : found.all().filter(column -> !found.isPersonal(column)).toArray()) {
      List<Agreement[]> pairs = found.pairsSharing(given);
      found
          .all()
          .filter(column -> column != given && !found.isPersonal(column))
          .forEach(column -> found.findImplied(given, column, pairs));
      if (found.addresses.get(given)) {
        found.names.stream()
            .filter(column -> showsRelatives(column, pairs))
            .forEach(withRelatives::set);
      }
    }
    BitSet serial = new BitSet();
    found.all().filter(found::isSerial).forEach(serial::set);
    return new Redundancy(
        found.overlaps,
        columns.stream().mapToDouble(column -> column.values().usualBits()).toArray(),
        serial,
        withRelatives);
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
    ValueJudge judge = new ValueJudge(columns);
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
   * Asks whether strangers that share the given column share another. Either they live together,
   * and are told apart by a name and by any date. Or the other column is a coarse one, as a town
   * is, and they far outnumber the duplicates.
   */
  private void findImplied(int given, int column, List<Agreement[]> pairs) {
    int[] others = all().filter(other -> other != given && other != column).toArray();
    List<Agreement[]> known =
        pairs.stream().filter(pair -> pair[column] != Agreement.MISSING).toList();
    boolean isCoarse = isCrowded(column, Agreement.EQUAL);
    findHousemates(given, column, known, others, isCoarse ? names : shortNames);
    if (isCoarse) {
      measure(
          given,
          column,
          known,
          pair -> !sharesPersonal(pair, others) && anyDiffers(pair, others),
          FAR_MORE);
    }
  }

  /**
   * A town or a job has the look of a given name, but often differs between duplicates. So a few
   * strangers are enough only if a date, or a column that is called a name, tells them apart.
   */
  private void findHousemates(
      int given, int column, List<Agreement[]> pairs, int[] others, BitSet nameLike) {
    int[] dates = Arrays.stream(others).filter(this::isDate).toArray();
    int[] homes = Arrays.stream(others).filter(addresses::get).toArray();
    int[] worded = Arrays.stream(others).filter(nameLike::get).toArray();
    int[] called = Arrays.stream(worded).filter(sample::isCalledName).toArray();
    int[] telling = called.length > 0 ? called : worded;
    if (dates.length + telling.length > 0) {
      measure(
          given,
          column,
          pairs.stream()
              .filter(
                  pair -> Arrays.stream(dates).allMatch(date -> pair[date] != Agreement.MISSING))
              .toList(),
          pair ->
              !sharesPersonal(pair, others)
                  && !anyDiffers(pair, homes)
                  && (telling.length == 0 || anyDiffers(pair, telling)),
          dates.length + called.length > 0 ? A_FEW : FAR_MORE);
    }
  }

  /**
   * Notes an overlap if the strangers that share both are so many times the other pairs that do.
   */
  private void measure(
      int given,
      int column,
      List<Agreement[]> pairs,
      Predicate<Agreement[]> areStrangers,
      double times) {
    List<Agreement[]> strangers = pairs.stream().filter(areStrangers).toList();
    long sharing = count(strangers, column, Agreement.EQUAL::equals);
    double chance = byChance[column][Agreement.EQUAL.ordinal()];
    if (sharing > times * (count(pairs, column, Agreement.EQUAL::equals) - sharing)
        && sharing >= LEAST_SIGHTINGS + strangers.size() * Math.min(3 * chance, (1 + chance) / 2)) {
      share(column, given, 1 - Bits.of((double) sharing / strangers.size()) / Bits.of(chance));
    }
  }

  private static boolean anyDiffers(Agreement[] pair, int[] columns) {
    return Arrays.stream(columns).anyMatch(column -> differs(pair[column]));
  }

  private boolean sharesPersonal(Agreement[] pair, int[] others) {
    return Arrays.stream(others).anyMatch(other -> isPersonal(other) && pair[other].isClose());
  }

  /** Nobody has a birth date or an e-mail address because of where they live. */
  private boolean isPersonal(int column) {
    return isDate(column) || columns.get(column).kind() == ContentKind.EMAIL;
  }

  private boolean isDate(int column) {
    return columns.get(column).kind() == ContentKind.DATE;
  }

  private static boolean showsRelatives(int column, List<Agreement[]> pairs) {
    long relatives = count(pairs, column, Agreement.OTHER_WORD::equals);
    return relatives >= LEAST_SIGHTINGS && 4 * relatives > count(pairs, column, Agreement::isClose);
  }

  private boolean isSerial(int column) {
    return !isDate(column)
        && !isCrowded(column, Agreement.EQUAL)
        && (isCrowded(column, Agreement.ONE_TYPO) || isCrowded(column, Agreement.OTHER_NUMBER));
  }

  private boolean isCrowded(int column, Agreement level) {
    return byChance[column][level.ordinal()] * sample.randomSize > CROWD;
  }

  private static long count(List<Agreement[]> pairs, int column, Predicate<Agreement> test) {
    return pairs.stream().filter(pair -> test.test(pair[column])).count();
  }

  private static boolean differs(Agreement level) {
    return !level.isClose() && level != Agreement.MISSING && level != Agreement.PARTLY_ALIKE;
  }
}
