package dev.sluice.formula.similarity;

import static java.util.Objects.requireNonNull;

import java.text.Normalizer;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Puts text in small letters, and takes accents and strokes from those of the Latin, Greek and
 * Cyrillic scripts. In other scripts a mark is often a vowel, so it stays.
 */
public final class Folding {
  /** Unicode does not decompose a letter with a stroke, but its name says what it is made of. */
  private static final Map<Integer, Integer> BARE = new ConcurrentHashMap<>();

  private Folding() {}

  public static String of(String text) {
    StringBuilder folded = new StringBuilder(text.length());
    boolean dropsMarks = true;
    for (int character :
        Normalizer.normalize(text, Normalizer.Form.NFKD)
            .toLowerCase(Locale.ROOT)
            .codePoints()
            .toArray()) {
      if (character < 0x80) {
        dropsMarks = true;
        folded.append((char) character);
      } else if (Character.getType(character) != Character.NON_SPACING_MARK) {
        dropsMarks = hasAccents(Character.UnicodeScript.of(character));
        folded.appendCodePoint(
            dropsMarks ? BARE.computeIfAbsent(character, Folding::bare) : character);
      } else if (!dropsMarks) {
        folded.appendCodePoint(character);
      }
    }
    return Normalizer.normalize(folded, Normalizer.Form.NFC);
  }

  private static boolean hasAccents(Character.UnicodeScript script) {
    return switch (script) {
      case LATIN, GREEK, CYRILLIC -> true;
      default -> false;
    };
  }

  private static int bare(int letter) {
    String name = requireNonNull(Character.getName(letter));
    try {
      return name.matches(".* WITH .*(STROKE|BAR|TILDE).*")
          ? Character.codePointOf(name.substring(0, name.indexOf(" WITH ")))
          : letter;
    } catch (IllegalArgumentException noSuchLetter) {
      return letter;
    }
  }
}
