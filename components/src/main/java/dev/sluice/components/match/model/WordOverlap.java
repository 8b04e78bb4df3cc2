package dev.sluice.components.match.model;

import static dev.sluice.components.match.model.Agreement.ALIKE;
import static dev.sluice.components.match.model.Agreement.DIFFERENT;
import static dev.sluice.components.match.model.Agreement.FAINTLY_ALIKE;
import static dev.sluice.components.match.model.Agreement.OTHER_NUMBER;
import static dev.sluice.components.match.model.Agreement.OTHER_WORD;
import static dev.sluice.components.match.model.Agreement.PARTLY_ALIKE;
import static dev.sluice.components.match.model.Agreement.REARRANGED;
import static dev.sluice.components.match.model.Agreement.SHORTENED;

/**
 * Compares texts by the words that they share, in any order. A word counts by its rarity, and may
 * have a typo or be short for its counterpart, as "st" and "rd" are.
 */
final class WordOverlap {
  /**
   * Each word of one text is tried with each of the other's, so a longer text is compared
   * otherwise.
   */
  static final int MOST_WORDS = Long.SIZE;

  /** The words of each text that have a counterpart, as bits. */
  private long pairedInOne;

  private long pairedInTwo;
  private double sharedBits;

  Agreement compare(Frequencies known, MatchValue one, MatchValue two) {
    pairedInOne = 0;
    pairedInTwo = 0;
    sharedBits = 0;
    pair(known, one, two, true);
    pair(known, one, two, false);
    if (pairedInOne == 0) {
      return DIFFERENT;
    }
    double restOfOne = rest(known, one, pairedInOne, false);
    double restOfTwo = rest(known, two, pairedInTwo, false);
    double numbersOfOne = rest(known, one, pairedInOne, true);
    double numbersOfTwo = rest(known, two, pairedInTwo, true);
    if (numbersOfOne > 0 && numbersOfTwo > 0 && restOfOne + restOfTwo < sharedBits) {
      return OTHER_NUMBER;
    }
    restOfOne += numbersOfOne;
    restOfTwo += numbersOfTwo;
    double share = sharedBits / (sharedBits + (restOfOne + restOfTwo) / 2);
    if (restOfOne + restOfTwo == 0) {
      return REARRANGED;
    }
    if (Math.min(restOfOne, restOfTwo) == 0 && share >= 0.3) {
      return SHORTENED;
    }
    if (one.words() == two.words()
        && one.words() <= 3
        && Long.bitCount(pairedInOne) == one.words() - 1
        && share >= 0.3) {
      return OTHER_WORD;
    }
    return levelOf(share);
  }

  /** For long texts, whose words count alike and only if they are equal. */
  static Agreement compareLong(MatchValue one, MatchValue two) {
    long[] own = one.sortedWords();
    long[] other = two.sortedWords();
    int shared = 0;
    for (int i = 0, j = 0; i < own.length && j < other.length; ) {
      int order = Long.compare(own[i], other[j]);
      shared += order == 0 ? 1 : 0;
      i += order <= 0 ? 1 : 0;
      j += order >= 0 ? 1 : 0;
    }
    double share = 2.0 * shared / (own.length + other.length);
    return share >= 0.97 ? REARRANGED : levelOf(share);
  }

  private static Agreement levelOf(double share) {
    return share >= 0.7
        ? ALIKE
        : share >= 0.45 ? PARTLY_ALIKE : share >= 0.2 ? FAINTLY_ALIKE : DIFFERENT;
  }

  private void pair(Frequencies known, MatchValue one, MatchValue two, boolean isExact) {
    for (int i = 0; i < one.words(); i++) {
      for (int j = 0; j < two.words() && !has(pairedInOne, i); j++) {
        if (!has(pairedInTwo, j) && agree(one, i, two, j, isExact)) {
          pairedInOne |= 1L << i;
          pairedInTwo |= 1L << j;
          sharedBits += Math.min(bitsOf(known, one, i), bitsOf(known, two, j));
        }
      }
    }
  }

  private static boolean agree(MatchValue one, int i, MatchValue two, int j, boolean isExact) {
    int length = one.end(i) - one.start(i);
    int otherLength = two.end(j) - two.start(j);
    if (length > otherLength) {
      return agree(two, j, one, i, isExact);
    }
    if (!isExact && isNumber(one, i)) {
      return isShortFor(one, i, two, j)
          && !MatchValue.isDigit(two.text[two.start(j) + Math.min(length, otherLength - 1)]);
    }
    int typos = isExact || otherLength < 5 ? 0 : otherLength < 9 ? 1 : 2;
    return Typos.atMost(
            typos, one.text, one.start(i), one.end(i), two.text, two.start(j), two.end(j))
        || (!isExact && isShortFor(one, i, two, j));
  }

  /**
   * Whether a word is the start of a longer one, or a few of its letters with the first and last.
   */
  private static boolean isShortFor(MatchValue one, int i, MatchValue two, int j) {
    int at = one.start(i);
    int length = one.end(i) - at;
    if (one.text[at] != two.text[two.start(j)]) {
      return false;
    }
    int next = two.start(j);
    for (; next < two.end(j) && at < one.end(i); next++) {
      at += one.text[at] == two.text[next] ? 1 : 0;
    }
    return at == one.end(i)
        && (next - two.start(j) == length
            || (length <= 4 && one.text[at - 1] == two.text[two.end(j) - 1]));
  }

  /** The bits of the numbers, or of the other words, that have no counterpart. */
  private static double rest(Frequencies known, MatchValue value, long paired, boolean ofNumbers) {
    double bits = 0;
    for (int word = 0; word < value.words(); word++) {
      if (!has(paired, word) && isNumber(value, word) == ofNumbers) {
        bits += bitsOf(known, value, word);
      }
    }
    return bits;
  }

  /** An initial says little, however seldom it is written. */
  private static double bitsOf(Frequencies known, MatchValue value, int word) {
    int length = value.end(word) - value.start(word);
    return 0.1 + Math.min(4.0 * length, known.bitsOf(value.hashOf(word)));
  }

  private static boolean isNumber(MatchValue value, int word) {
    return MatchValue.isDigit(value.text[value.start(word)]);
  }

  private static boolean has(long words, int word) {
    return (words >>> word & 1) != 0;
  }
}
