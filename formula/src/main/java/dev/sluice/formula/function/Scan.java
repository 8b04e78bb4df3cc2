package dev.sluice.formula.function;

import dev.sluice.batch.Words;
import dev.sluice.convert.Spaces;
import dev.sluice.convert.Utf8;
import dev.sluice.formula.text.Slice;
import java.util.Arrays;

/** Finds offsets in UTF-8 text. Case always counts here. */
public final class Scan {
  public static final int NOT_FOUND = -1;

  private Scan() {}

  /** The number of code points from the start of the text up to the offset. */
  static int countBefore(Slice text, int offset) {
    int count = offset - text.start();
    for (int at = text.start(); at < offset; at += Long.BYTES) {
      long word = Words.read(text.bytes(), at);
      // A byte that starts with the bits 10 continues a character.
      long continuing = word & ~(word << 1) & Words.HIGH_BITS;
      int surplusBytes = Math.max(0, at + Long.BYTES - offset);
      count -= Long.bitCount(continuing << (Byte.SIZE * surplusBytes));
    }
    return count;
  }

  public static int length(Slice text) {
    return countBefore(text, text.end());
  }

  /** The offset after the first few code points, or the end if there are fewer. */
  static int afterFirst(Slice text, long count) {
    int at = text.start();
    for (long left = count; left > 0 && at < text.end(); left--) {
      at += Utf8.width(text.bytes()[at]);
    }
    return at;
  }

  /** The offset of the last few code points, or the start if there are fewer. */
  static int beforeLast(Slice text, long count) {
    int at = text.end();
    for (long left = count; left > 0 && at > text.start(); left--) {
      at = Utf8.previous(text.bytes(), at);
    }
    return at;
  }

  static boolean matchesAt(Slice text, int offset, Slice target) {
    int end = offset + target.size();
    return end <= text.end()
        && Arrays.equals(text.bytes(), offset, end, target.bytes(), target.start(), target.end());
  }

  /** The offset at which the target first stands in the text, or {@link #NOT_FOUND}. */
  public static int find(Slice text, Slice target) {
    if (target.isEmpty()) {
      return text.start();
    }
    byte first = target.bytes()[target.start()];
    int at = findByte(text, text.start(), first);
    while (at != NOT_FOUND && !matchesAt(text, at, target)) {
      at = findByte(text, at + 1, first);
    }
    return at;
  }

  /** As {@link #find}, past so many earlier occurrences. The text then starts after those. */
  static int findNth(Slice text, Slice target, long skipped) {
    int found = skipped < 0 || target.isEmpty() ? NOT_FOUND : find(text, target);
    for (long left = skipped; left > 0 && found != NOT_FOUND; left--) {
      found = find(text.startAt(found + target.size()), target);
    }
    return found;
  }

  /** The offset of the text's first code point that is in the set, or {@link #NOT_FOUND}. */
  static int findAny(Slice text, Slice set) {
    byte[] bytes = text.bytes();
    if (set.size() == 1) {
      return findByte(text, text.start(), set.bytes()[set.start()]);
    }
    for (int at = text.start(); at < text.end(); at += Utf8.width(bytes[at])) {
      if (isIn(set, Utf8.codePointAt(bytes, at))) {
        return at;
      }
    }
    return NOT_FOUND;
  }

  static boolean isIn(Slice set, int codePoint) {
    byte[] bytes = set.bytes();
    for (int at = set.start(); at < set.end(); at += Utf8.width(bytes[at])) {
      if (Utf8.codePointAt(bytes, at) == codePoint) {
        return true;
      }
    }
    return false;
  }

  /** The offset of the first white space, or the end. */
  static int wordEnd(Slice text) {
    byte[] bytes = text.bytes();
    int at = text.start();
    while (at < text.end() && !Spaces.isSpace(Utf8.codePointAt(bytes, at))) {
      at += Utf8.width(bytes[at]);
    }
    return at;
  }

  /** The offset of the first character that is not white space, or the end. */
  static int wordStart(Slice text) {
    return Spaces.trimStart(text.bytes(), text.start(), text.end());
  }

  private static int findByte(Slice text, int from, byte wanted) {
    long pattern = Words.repeat(wanted);
    for (int at = from; at < text.end(); at += Long.BYTES) {
      long hits = Words.equalBytes(Words.read(text.bytes(), at), pattern);
      if (hits != 0) {
        int found = at + Long.numberOfTrailingZeros(hits) / Byte.SIZE;
        return found < text.end() ? found : NOT_FOUND;
      }
    }
    return NOT_FOUND;
  }
}
