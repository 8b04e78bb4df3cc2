package dev.sluice.components.match.model;

import java.util.Arrays;

/**
 * Fixed weights, for an input with too few rows to learn from. A link takes two specific values
 * that agree, such as a full name and a street, or else several plain ones. Any real difference is
 * a veto.
 */
record FewRows(MatchModel model) {
  /** With this, 10 bits make a link at the usual probability. */
  static final double PRIOR = -6.8;

  private static final double CERTAIN = 30;
  private static final double VETO = -99;
  private static final int SPECIFIC_LENGTH = 6;

  /** Among so many entries, a value that a third of them have says nothing. */
  private static final int ENOUGH_ENTRIES = 8;

  /**
   * The odds of a pair, in bits.
   *
   * @param bits gets each column's weight
   */
  double weigh(MatchEntry one, MatchEntry other, Agreement[] levels, double[] bits) {
    Arrays.setAll(
        bits, column -> weightOf(model.columns.get(column), levels[column], one.value(column)));
    return areEqual(one, other) ? CERTAIN : PRIOR + Arrays.stream(bits).sum();
  }

  /** One value beside missing ones is too little, unless the other columns are always empty. */
  private boolean areEqual(MatchEntry one, MatchEntry other) {
    int present = 0;
    int missing = 0;
    for (int column = 0; column < model.columns.size(); column++) {
      Vocabulary known = model.columns.get(column);
      if (one.value(column).hash != other.value(column).hash) {
        return false;
      }
      present += !one.value(column).isMissing() && known.kind() != ContentKind.BLOCK ? 1 : 0;
      missing += one.value(column).isMissing() && known.values().usualBits() > 0 ? 1 : 0;
    }
    return present > 0 && (missing == 0 || present > missing);
  }

  private double weightOf(Vocabulary column, Agreement level, MatchValue value) {
    boolean holdsWords = column.kind() == ContentKind.WORDS || column.kind() == ContentKind.SOUNDS;
    boolean saysNothing =
        column.kind() == ContentKind.BLOCK
            || (model.entries >= ENOUGH_ENTRIES && column.values().bitsOf(value.hash) < Bits.of(3));
    boolean isSpecific = value.text.length >= SPECIFIC_LENGTH && (value.words() > 1 || !holdsWords);
    double ofEqual = saysNothing ? 0 : isSpecific ? 6 : 2;
    return switch (level) {
      case EQUAL -> ofEqual;
      case MISSING -> 0;
      case REARRANGED -> column.kind() == ContentKind.EMAIL ? 0 : ofEqual * 5 / 6;
      // Another digit is as likely to be the next in line.
      case ONE_TYPO -> holdsWords ? ofEqual * 4 / 6 : -3;
      case TWO_TYPOS, SHORTENED -> holdsWords ? ofEqual / 6 : -3;
      default -> VETO;
    };
  }
}
