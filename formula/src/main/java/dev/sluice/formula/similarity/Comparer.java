package dev.sluice.formula.similarity;

import dev.sluice.batch.BytesVector;
import java.util.Arrays;

/**
 * A bit-parallel text comparer. It compares one text with others, by code point, and allocates
 * nothing for usual texts.
 *
 * <p>It keeps for each character the set of places where the first text has it, as bits. Both
 * measures then deal with 64 characters of the first text in a few operations on words.
 */
public final class Comparer {
  /** How many characters of a common start Jaro-Winkler rewards. */
  public static final int LONGEST_BOOSTED_START = 4;

  /** The Jaro similarity above which a common start counts. */
  private static final double BOOST_THRESHOLD = 0.7;

  private static final double BOOST_PER_CHARACTER = 0.1;

  /** Characters below this have the row of {@link #places} that their number says. */
  private static final int ASCII = 128;

  /** The row of characters that the first text lacks. Those of {@link #rare} follow it. */
  private static final int ABSENT = ASCII;

  private final CodePoints decoded = new CodePoints();
  private int[] first = {};
  private int length;
  private int words;

  /** A row of {@link #words} words for each character. */
  private long[] places = {};

  /** The characters beyond ASCII in the first text, each once. */
  private int[] rare = {};

  private int rareCount;

  // Working space, of which each comparison uses the start.
  private long[] matched = {};
  private int[] matchedCharacters = {};
  private long[] rises = {};
  private long[] falls = {};

  /** Sets the first text to that of a row. */
  public void setFirst(BytesVector texts, int row) {
    int count = decoded.read(texts, row);
    setFirst(decoded.values(), count);
  }

  /** Sets it to the first so many code points of an array. */
  public void setFirst(int[] text, int count) {
    for (int i = 0; i < length; i++) {
      places[offset(first[i]) + i / Long.SIZE] = 0;
    }
    length = count;
    words = (length + Long.SIZE - 1) / Long.SIZE;
    if (length > first.length) {
      makeRoom();
    }
    rareCount = 0;
    for (int i = 0; i < length; i++) {
      int character = text[i];
      first[i] = character;
      if (character >= ASCII && offset(character) == ABSENT * words) {
        addRare(character);
      }
      places[offset(character) + i / Long.SIZE] |= 1L << i;
    }
  }

  /** The Jaro-Winkler similarity of the first text and a row's, from 0 to 1. */
  public double jaroWinkler(BytesVector texts, int row) {
    int otherLength = decoded.read(texts, row);
    return jaroWinkler(decoded.values(), otherLength);
  }

  /** The same for the first so many code points of an array. */
  public double jaroWinkler(int[] text, int otherLength) {
    int reach = Math.max(0, Math.max(length, otherLength) / 2 - 1);
    Arrays.fill(matched, 0, words, 0);
    int matches = 0;
    for (int i = 0, end = Math.min(otherLength, length + reach); i < end && matches < length; i++) {
      int character = text[i];
      matchedCharacters[matches] = character;
      matches += claim(character, Math.max(0, i - reach), Math.min(length - 1, i + reach));
    }
    return jaroWinkler(
        length, otherLength, matches, misplaced() / 2, commonStart(text, otherLength));
  }

  /** The Jaro-Winkler similarity of two texts of which these things are known. */
  public static double jaroWinkler(
      int length, int otherLength, int matches, int transpositions, int commonStart) {
    if (matches == 0) {
      return length + otherLength == 0 ? 1 : 0;
    }
    double found = matches;
    double jaro = (found / length + found / otherLength + (found - transpositions) / found) / 3;
    return jaro > BOOST_THRESHOLD ? jaro + commonStart * BOOST_PER_CHARACTER * (1 - jaro) : jaro;
  }

  /**
   * The fewest characters to insert, delete or replace to turn the first text into a row's.
   *
   * <p>This is Myers's algorithm. It keeps one column of the usual table of distances, as the
   * places where a cell is one more, or one less, than the cell above.
   */
  public int levenshtein(BytesVector texts, int row) {
    int otherLength = decoded.read(texts, row);
    return levenshtein(decoded.values(), otherLength);
  }

  /** The same for the first so many code points of an array. */
  public int levenshtein(int[] text, int otherLength) {
    Arrays.fill(rises, 0, words, -1L);
    Arrays.fill(falls, 0, words, 0);
    for (int at = 0; at < otherLength; at++) {
      int offset = offset(text[at]);
      long carriedRise = 1;
      long carriedFall = 0;
      for (int word = 0; word < words; word++) {
        long rise = rises[word];
        long equal = places[offset + word] | carriedFall;
        long sameAsDiagonal = (((equal & rise) + rise) ^ rise) | equal | falls[word];
        long riseAcross = falls[word] | ~(sameAsDiagonal | rise);
        long fallAcross = rise & sameAsDiagonal;
        long riseAbove = riseAcross << 1 | carriedRise;
        long fallAbove = fallAcross << 1 | carriedFall;
        rises[word] = fallAbove | ~(sameAsDiagonal | riseAbove);
        falls[word] = riseAbove & sameAsDiagonal;
        carriedRise = riseAcross >>> (Long.SIZE - 1);
        carriedFall = fallAcross >>> (Long.SIZE - 1);
      }
    }
    int distance = otherLength;
    for (int word = 0; word < words; word++) {
      long inText = word == words - 1 ? upTo(length - 1) : -1L;
      distance += Long.bitCount(rises[word] & inText) - Long.bitCount(falls[word] & inText);
    }
    return distance;
  }

  private int commonStart(int[] text, int otherLength) {
    int most = Math.min(LONGEST_BOOSTED_START, Math.min(length, otherLength));
    int count = 0;
    while (count < most && first[count] == text[count]) {
      count++;
    }
    return count;
  }

  /**
   * Matches the first free place of the character in a window, and gives how many it found: 0 or 1.
   */
  private int claim(int character, int lowest, int highest) {
    int offset = offset(character);
    int lastWord = highest / Long.SIZE;
    long window = -1L << lowest;
    for (int word = lowest / Long.SIZE; word < lastWord; word++) {
      long free = places[offset + word] & ~matched[word] & window;
      if (free != 0) {
        matched[word] |= Long.lowestOneBit(free);
        return 1;
      }
      window = -1L;
    }
    long free = places[offset + lastWord] & ~matched[lastWord] & window & upTo(highest);
    matched[lastWord] |= Long.lowestOneBit(free);
    return free == 0 ? 0 : 1;
  }

  /** How many of the matched characters stand in another order in the two texts. */
  private int misplaced() {
    int count = 0;
    int next = 0;
    for (int word = 0; word < words; word++) {
      for (long rest = matched[word]; rest != 0; rest &= rest - 1) {
        int character = first[word * Long.SIZE + Long.numberOfTrailingZeros(rest)];
        count += character == matchedCharacters[next++] ? 0 : 1;
      }
    }
    return count;
  }

  /** The bits of a place's word, up to and including its own. */
  private static long upTo(int place) {
    return -1L >>> (Long.SIZE - 1 - place % Long.SIZE);
  }

  /** Where a character's row of {@link #places} starts. */
  private int offset(int character) {
    if (character < ASCII) {
      return character * words;
    }
    int index = rareCount - 1;
    while (index >= 0 && rare[index] != character) {
      index--;
    }
    return (ABSENT + 1 + index) * words;
  }

  private void addRare(int character) {
    rare[rareCount++] = character;
    int needed = (ABSENT + 1 + rareCount) * words;
    if (needed > places.length) {
      places = Arrays.copyOf(places, 2 * needed);
    }
  }

  private void makeRoom() {
    first = new int[words * Long.SIZE];
    rare = new int[first.length];
    matchedCharacters = new int[first.length];
    places = new long[(ABSENT + 1) * words];
    matched = new long[words];
    rises = new long[words];
    falls = new long[words];
  }
}
