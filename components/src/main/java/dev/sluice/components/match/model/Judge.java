package dev.sluice.components.match.model;

import static dev.sluice.components.match.model.Agreement.ALIKE;
import static dev.sluice.components.match.model.Agreement.CROSSED;
import static dev.sluice.components.match.model.Agreement.DIFFERENT;
import static dev.sluice.components.match.model.Agreement.EQUAL;
import static dev.sluice.components.match.model.Agreement.FAINTLY_ALIKE;
import static dev.sluice.components.match.model.Agreement.MISSING;
import static dev.sluice.components.match.model.Agreement.ONE_TYPO;
import static dev.sluice.components.match.model.Agreement.OTHER_NUMBER;
import static dev.sluice.components.match.model.Agreement.PARTLY_ALIKE;
import static dev.sluice.components.match.model.Agreement.REARRANGED;
import static dev.sluice.components.match.model.Agreement.SHORTENED;
import static dev.sluice.components.match.model.Agreement.TWO_TYPOS;

import dev.sluice.formula.similarity.Comparer;
import java.util.Arrays;
import java.util.List;

/** Finds the level at which two values agree. One thread uses it. */
final class Judge {
  private static final int LONG_TEXT = 200;
  private static final int DATE_DIGITS = 8;
  private static final int YEAR_DIGITS = 4;
  private static final int LOCAL_NUMBER_DIGITS = 7;

  private final List<Vocabulary> columns;
  private final Comparer comparer = new Comparer();
  private final WordOverlap words = new WordOverlap();

  Judge(List<Vocabulary> columns) {
    this.columns = columns;
  }

  void compare(MatchEntry one, MatchEntry other, Agreement[] levels) {
    for (int column = 0; column < levels.length; column++) {
      levels[column] = compare(one, other, column);
    }
  }

  Agreement compare(MatchEntry one, MatchEntry other, int column) {
    Agreement level = compare(columns.get(column), one.value(column), other.value(column));
    return !level.isClose() && level != MISSING && isCrossed(one, other, column) ? CROSSED : level;
  }

  /** Whether one's value stands in another column of the other, as swapped names do. */
  private boolean isCrossed(MatchEntry one, MatchEntry other, int column) {
    MatchValue own = one.value(column);
    MatchValue opposite = other.value(column);
    for (int elsewhere = 0; elsewhere < columns.size(); elsewhere++) {
      long here = one.value(elsewhere).hash;
      long there = other.value(elsewhere).hash;
      if (here != there
          && ((own.hash == there && own.text.length > 2)
              || (opposite.hash == here && opposite.text.length > 2))) {
        return true;
      }
    }
    return false;
  }

  private Agreement compare(Vocabulary column, MatchValue one, MatchValue two) {
    if (one.isMissing() || two.isMissing()) {
      return MISSING;
    }
    if (one.hash == two.hash) {
      return EQUAL;
    }
    if (one.form != 0 && one.form == two.form) {
      return REARRANGED;
    }
    if (column.kind() != ContentKind.CODE && (isLong(one) || isLong(two))) {
      Agreement byTypos = typos(one.text, two.text, 0, 0);
      return byTypos == DIFFERENT ? WordOverlap.compareLong(one, two) : byTypos;
    }
    return switch (column.kind()) {
      case WORDS, SOUNDS -> words(column.words(), one, two);
      case DATE -> dates(one.text, two.text);
      case CODE -> codes(one.text, two.text);
      case EMAIL -> addresses(one, two);
      case BLOCK -> DIFFERENT;
    };
  }

  private static boolean isLong(MatchValue value) {
    return value.words() > WordOverlap.MOST_WORDS || value.text.length > LONG_TEXT;
  }

  private Agreement words(Frequencies known, MatchValue one, MatchValue two) {
    if (areUnlike(one, two)) {
      return DIFFERENT;
    }
    Agreement byTypos = typos(one.text, two.text, 3, 6);
    if (one.words() > 1 || two.words() > 1) {
      Agreement byWords = words.compare(known, one, two);
      // Two typos in one short word make another word, as with Jon and Jane.
      boolean isOtherWord = byTypos == TWO_TYPOS && one.words() == two.words();
      if (byWords == OTHER_NUMBER || byWords.isClose() || (byTypos.isClose() && !isOtherWord)) {
        return byWords == OTHER_NUMBER || byTypos == DIFFERENT ? byWords : byTypos;
      }
      return byWords != Agreement.OTHER_WORD && similarity(one.text, two.text) >= 0.8
          ? ALIKE
          : byWords;
    }
    if (byTypos != DIFFERENT) {
      return byTypos;
    }
    if (commonStart(one.text, two.text) == Math.min(one.text.length, two.text.length)) {
      return SHORTENED;
    }
    comparer.setFirst(one.text, one.text.length);
    double similarity = comparer.jaroWinkler(two.text, two.text.length);
    return similarity >= 0.86 ? ALIKE : similarity >= 0.74 ? PARTLY_ALIKE : DIFFERENT;
  }

  /** Most pairs end here: they start apart, and have few pairs of characters in common. */
  private static boolean areUnlike(MatchValue one, MatchValue two) {
    int fewer = Math.min(Long.bitCount(one.sketch), Long.bitCount(two.sketch));
    return one.text[0] != two.text[0] && 3 * Long.bitCount(one.sketch & two.sketch) < fewer;
  }

  private static Agreement dates(int[] one, int[] two) {
    boolean isSameYear = commonStart(one, two) >= YEAR_DIGITS;
    if (isSameYear && one.length == DATE_DIGITS && two.length == DATE_DIGITS) {
      if (Arrays.equals(one, 4, 6, two, 6, 8) && Arrays.equals(one, 6, 8, two, 4, 6)) {
        return REARRANGED;
      }
      if (isNewYear(one) || isNewYear(two)) {
        return SHORTENED;
      }
    }
    if (Typos.atMost(1, one, two)) {
      return ONE_TYPO;
    }
    if (isSameYear) {
      return one.length == YEAR_DIGITS || two.length == YEAR_DIGITS ? SHORTENED : PARTLY_ALIKE;
    }
    if (commonEnd(one, two) >= DATE_DIGITS - YEAR_DIGITS) {
      return ALIKE;
    }
    return commonStart(one, two) == YEAR_DIGITS - 1 ? FAINTLY_ALIKE : DIFFERENT;
  }

  /** That day often stands for a year alone. */
  private static boolean isNewYear(int[] date) {
    return date[4] == '0' && date[5] <= '1' && date[6] == '0' && date[7] == date[5];
  }

  /** A phone number may come with or without its country and a leading zero. */
  private static Agreement codes(int[] one, int[] two) {
    int shorter = Math.min(one.length, two.length);
    int end = commonEnd(one, two);
    if (one.length != two.length
        && ((end >= LOCAL_NUMBER_DIGITS && end >= shorter - 2)
            || (end == shorter && (one.length > shorter ? one : two)[0] == '0'))) {
      return REARRANGED;
    }
    Agreement byTypos = typos(one, two, 2, 6);
    int start = commonStart(one, two);
    if (byTypos != DIFFERENT) {
      return byTypos;
    }
    return start == shorter && start > 2
        ? SHORTENED
        : start > 1 && 2 * start >= shorter ? PARTLY_ALIKE : DIFFERENT;
  }

  private Agreement addresses(MatchValue one, MatchValue two) {
    if (areUnlike(one, two)) {
      return DIFFERENT;
    }
    Agreement byTypos = typos(one.text, two.text, 3, 6);
    if (byTypos != DIFFERENT) {
      return byTypos;
    }
    double similarity = similarity(one.text, two.text);
    return similarity >= 0.8 ? ALIKE : similarity >= 0.6 ? PARTLY_ALIKE : DIFFERENT;
  }

  /** A typo in a very short text makes another text, so each count needs a length. */
  private static Agreement typos(int[] one, int[] two, int lengthForOne, int lengthForTwo) {
    int longer = Math.max(one.length, two.length);
    if (longer >= lengthForOne && Typos.atMost(1, one, two)) {
      return ONE_TYPO;
    }
    return longer >= lengthForTwo && Typos.atMost(2, one, two) ? TWO_TYPOS : DIFFERENT;
  }

  private double similarity(int[] one, int[] two) {
    comparer.setFirst(one, one.length);
    return 1 - (double) comparer.levenshtein(two, two.length) / Math.max(one.length, two.length);
  }

  private static int commonStart(int[] one, int[] two) {
    int count = 0;
    while (count < one.length && count < two.length && one[count] == two[count]) {
      count++;
    }
    return count;
  }

  private static int commonEnd(int[] one, int[] two) {
    int count = 0;
    while (count < Math.min(one.length, two.length)
        && one[one.length - 1 - count] == two[two.length - 1 - count]) {
      count++;
    }
    return count;
  }
}
