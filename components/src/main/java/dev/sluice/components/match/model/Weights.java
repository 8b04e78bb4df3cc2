package dev.sluice.components.match.model;

import java.io.Serializable;

/**
 * Turns a comparison into the odds of a match, in bits.
 *
 * @param prior the odds that two rows match, before a look at them
 * @param inMatches for each column and level, its share of the matches: Fellegi and Sunter's m
 * @param byChance its share of the pairs of strangers: their u
 * @param bits the weight of each. That of equal values still lacks their rarity.
 * @param overlaps what the columns have in common
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Weights(
    double prior, double[][] inMatches, double[][] byChance, double[][] bits, Redundancy overlaps)
    implements Serializable {
  static Weights of(double prior, double[][] inMatches, double[][] byChance, Redundancy overlaps) {
    double[][] bits = new double[inMatches.length][Agreement.ALL.length];
    for (int column = 0; column < bits.length; column++) {
      for (int level = 0; level < Agreement.MISSING.ordinal(); level++) {
        bits[column][level] =
            Bits.of(
                inMatches[column][level]
                    / (level == Agreement.EQUAL.ordinal() ? 1 : byChance[column][level]));
      }
      if (overlaps.withRelatives().get(column)) {
        int level = Agreement.OTHER_WORD.ordinal();
        bits[column][level] = Bits.of(inMatches[column][level]);
      }
      int faint = Agreement.FAINTLY_ALIKE.ordinal();
      bits[column][faint] =
          Math.min(
              bits[column][faint], Math.max(0, bits[column][Agreement.PARTLY_ALIKE.ordinal()]));
    }
    return new Weights(prior, inMatches, byChance, bits, overlaps);
  }

  /** A column's weight on its own. A near miss never counts for more than a hit would. */
  double weightOf(int column, Agreement level, double rarity) {
    double ofEqual = bits[column][Agreement.EQUAL.ordinal()] + rarity;
    double own = bits[column][level.ordinal()];
    return level == Agreement.EQUAL
        ? ofEqual
        : level.compareTo(Agreement.DIFFERENT) >= 0 ? Math.min(0, own) : Math.min(own, ofEqual);
  }

  /**
   * The odds of a pair.
   *
   * @param alone gets each column's weight on its own
   */
  double weigh(PairLevels pair, double[] alone) {
    for (int column = 0; column < alone.length; column++) {
      alone[column] = weightOf(column, pair.levels()[column], pair.rarities()[column]);
    }
    double sum = prior;
    for (int column = 0; column < alone.length; column++) {
      sum += overlaps.counted(column, pair.levels(), alone);
    }
    return sum;
  }
}
