package dev.sluice.components.match.model;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What a column holds, which decides how its values are compared. */
public enum ContentKind {
  /** Names and longer text: a word by its letters, and several by the rarity of those shared. */
  WORDS("names or text"),
  /** The same, where words that sound alike nearly agree. */
  SOUNDS("names, by their sound"),
  DATE("dates"),
  CODE("codes or phone numbers"),
  EMAIL("e-mail addresses"),
  /** What {@code block-by} gives, which is equal in all pairs that are compared. */
  BLOCK("blocks");

  private static final int ENOUGH_VALUES = 1000;

  private final String label;

  ContentKind(String label) {
    this.label = label;
  }

  public String label() {
    return label;
  }

  /** Whether two of its values can have a level. */
  boolean has(Agreement level) {
    return switch (level) {
      case EQUAL, DIFFERENT -> true;
      case OTHER_WORD, OTHER_NUMBER -> this == WORDS || this == SOUNDS;
      case FAINTLY_ALIKE -> this == WORDS || this == SOUNDS || this == DATE;
      case TWO_TYPOS -> this != BLOCK && this != DATE;
      case SHORTENED -> this != BLOCK && this != EMAIL;
      case ALIKE -> this != BLOCK && this != CODE;
      default -> this != BLOCK;
    };
  }

  /** The kind that most of some folded texts have. */
  static ContentKind of(Stream<String> texts) {
    Map<ContentKind, Long> votes =
        texts
            .filter(text -> !text.isEmpty())
            .limit(ENOUGH_VALUES)
            .collect(groupingBy(ContentKind::of, TreeMap::new, counting()));
    return votes.entrySet().stream()
        .max(Map.Entry.comparingByValue())
        .map(Map.Entry::getKey)
        .orElse(WORDS);
  }

  private static ContentKind of(String text) {
    if (text.indexOf('@') > 0) {
      return EMAIL;
    }
    if (DateSpellings.isDate(text)) {
      return DATE;
    }
    long digits = text.chars().filter(Character::isDigit).count();
    boolean hasWord = text.matches(".*\\p{L}{4}.*") && text.contains(" ");
    return digits > 0 && !hasWord ? CODE : WORDS;
  }
}
