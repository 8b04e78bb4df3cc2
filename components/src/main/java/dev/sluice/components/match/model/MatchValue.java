package dev.sluice.components.match.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.formula.similarity.CodePoints;
import dev.sluice.formula.similarity.Phonetic;
import dev.sluice.step.RowRandom;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A folded text, ready to be compared. Spaces and punctuation only divide it into words. */
final class MatchValue {
  static final MatchValue MISSING = new MatchValue(new int[0], new int[0], 0);

  private static final long BASE = 0x9E3779B97F4A7C15L;
  private static final String PUNCTUATION = " .,;:-_/\\()[]\"!?*";
  private static final boolean[] IS_PUNCTUATION = new boolean[0x80];

  static {
    PUNCTUATION.chars().forEach(sign -> IS_PUNCTUATION[sign] = true);
  }

  /** The code points of all words. */
  final int[] text;

  final long hash;

  /** A bit for each pair of neighbouring characters, so that unlike texts show at once. */
  final long sketch;

  /** The hash of what its kind compares beside the text: a sound or a mailbox. Otherwise 0. */
  final long form;

  private final int[] wordEnds;
  private long @Nullable [] sortedWords;

  private MatchValue(int[] text, int[] wordEnds, long form) {
    this.text = text;
    this.wordEnds = wordEnds;
    this.form = form;
    long pairs = 0;
    for (int at = 1; at < text.length; at++) {
      pairs |= 1L << (((text[at - 1] * 61L + text[at]) * BASE) >>> (Long.SIZE - 6));
    }
    this.sketch = pairs;
    this.hash = hash(text, 0, text.length);
  }

  /** Reads a slice of UTF-8. */
  static MatchValue of(ContentKind kind, byte[] data, int start, int end, CodePoints decoded) {
    boolean isIsoDate = end - start == 10 && data[start + 4] == '-' && data[start + 7] == '-';
    if (kind == ContentKind.DATE && !isIsoDate) {
      byte[] digits =
          DateSpellings.digitsOf(new String(data, start, end - start, UTF_8)).getBytes(UTF_8);
      int length = decoded.read(digits, 0, digits.length);
      return split(decoded.values(), length, 0);
    }
    int length = decoded.read(data, start, end);
    int[] all = decoded.values();
    long form =
        switch (kind) {
          case SOUNDS -> RowRandom.mix(Phonetic.code(new String(all, 0, length)).hashCode());
          case EMAIL -> hash(all, 0, lengthOfMailbox(all, length));
          default -> 0;
        };
    return split(all, length, form);
  }

  private static int lengthOfMailbox(int[] text, int length) {
    int at = 0;
    while (at < length && text[at] != '@' && text[at] != '+') {
      at++;
    }
    return at;
  }

  private static MatchValue split(int[] all, int length, long form) {
    int[] ends = new int[length];
    boolean isNumber = isDecimal(all, length);
    int words = 0;
    int size = 0;
    boolean isInWord = false;
    for (int at = 0; at < length; at++) {
      int character = all[at];
      if (!isNumber && isPunctuation(character, at + 1 < length ? all[at + 1] : 0)) {
        isInWord = false;
      } else if (character != '\'' && character != '’') {
        words += isInWord ? 0 : 1;
        isInWord = true;
        all[size++] = character;
        ends[words - 1] = size;
      }
    }
    return size == 0
        ? MISSING
        : new MatchValue(Arrays.copyOf(all, size), Arrays.copyOf(ends, words), form);
  }

  /** Some signs belong to a name, as in C++, unless they lead a number. */
  private static boolean isPunctuation(int character, int next) {
    if (character < IS_PUNCTUATION.length) {
      return IS_PUNCTUATION[character] || ((character == '#' || character == '+') && isDigit(next));
    }
    return character != '’'
        && switch (Character.getType(character)) {
          case Character.DASH_PUNCTUATION,
              Character.START_PUNCTUATION,
              Character.END_PUNCTUATION,
              Character.INITIAL_QUOTE_PUNCTUATION,
              Character.FINAL_QUOTE_PUNCTUATION,
              Character.OTHER_PUNCTUATION ->
              true;
          default -> false;
        };
  }

  /** Whether a text is a number, whose sign and point are no punctuation. */
  private static boolean isDecimal(int[] text, int length) {
    int points = 0;
    for (int at = length > 1 && text[0] == '-' ? 1 : 0; at < length; at++) {
      if (!isDigit(text[at]) && (text[at] != '.' || at == length - 1 || points++ > 0)) {
        return false;
      }
    }
    return true;
  }

  static boolean isDigit(int character) {
    return character >= '0' && character <= '9';
  }

  static long hash(int[] text, int from, int to) {
    long hash = 0;
    for (int at = from; at < to; at++) {
      hash = (hash + text[at]) * BASE;
    }
    return RowRandom.mix(hash);
  }

  boolean isMissing() {
    return text.length == 0;
  }

  int words() {
    return wordEnds.length;
  }

  int start(int word) {
    return word == 0 ? 0 : wordEnds[word - 1];
  }

  int end(int word) {
    return wordEnds[word];
  }

  long hashOf(int word) {
    return hash(text, start(word), end(word));
  }

  /** The hashes of its words. */
  long[] sortedWords() {
    if (sortedWords == null) {
      sortedWords = IntStream.range(0, words()).mapToLong(this::hashOf).sorted().toArray();
    }
    return sortedWords;
  }

  boolean hasDigit() {
    return Arrays.stream(text).anyMatch(MatchValue::isDigit);
  }

  /** Its first four characters as a number, by which values that start alike sort together. */
  int head() {
    int head = 0;
    for (int at = 0; at < Integer.BYTES; at++) {
      head = head << Byte.SIZE | (at < text.length ? text[at] & 0xFF : 0);
    }
    return head;
  }
}
