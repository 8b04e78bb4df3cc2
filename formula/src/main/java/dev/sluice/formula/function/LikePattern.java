package dev.sluice.formula.function;

import dev.sluice.batch.ByteSink;
import dev.sluice.batch.Words;
import dev.sluice.convert.Utf8;
import dev.sluice.failure.Wording;
import dev.sluice.formula.text.Slice;
import java.util.ArrayList;
import java.util.List;
import java.util.PrimitiveIterator;

/**
 * A pattern of SQL's {@code LIKE}, as the pieces between its percent signs. The first must start
 * the text and the last end it. Each other one takes its first place, so nothing backtracks.
 */
final class LikePattern {
  /** Stands for an underscore in a piece. UTF-8 has no such byte. */
  private static final byte ANY = (byte) 0xFF;

  private final List<byte[]> pieces = new ArrayList<>();
  private final int lastCharacters;

  /** The escape is one character, or empty. */
  LikePattern(String pattern, String escape) {
    ByteSink piece = new ByteSink(0);
    int characters = 0;
    for (PrimitiveIterator.OfInt rest = pattern.codePoints().iterator();
        rest.hasNext();
        characters++) {
      int next = rest.nextInt();
      if (!escape.isEmpty() && next == escape.codePointAt(0)) {
        if (!rest.hasNext()) {
          throw new IllegalArgumentException(Wording.quote(pattern) + " ends in its escape");
        }
        Utf8.add(rest.nextInt(), piece);
      } else if (next == '%') {
        pieces.add(piece.copyBytes());
        piece.setSize(0);
        characters = -1;
      } else if (next == '_') {
        piece.add(ANY);
      } else {
        Utf8.add(next, piece);
      }
    }
    pieces.add(piece.copyBytes());
    lastCharacters = characters;
  }

  /** The slice is narrowed on the way. */
  boolean matches(Slice text) {
    int at = after(pieces.get(0), text, text.start());
    int last = pieces.size() - 1;
    if (last == 0) {
      return at == text.end();
    }
    for (int piece = 1; piece < last && at != Scan.NOT_FOUND; piece++) {
      at = afterFirst(pieces.get(piece), text, at);
    }
    return at != Scan.NOT_FOUND
        && after(pieces.get(last), text, Scan.beforeLast(text.startAt(at), lastCharacters))
            == text.end();
  }

  /** Where a piece ends if it stands at the offset. */
  private static int after(byte[] piece, Slice text, int offset) {
    byte[] bytes = text.bytes();
    int at = offset;
    for (byte wanted : piece) {
      if (at >= text.end() || (wanted != bytes[at] && wanted != ANY)) {
        return Scan.NOT_FOUND;
      }
      at += wanted == ANY ? Utf8.width(bytes[at]) : 1;
    }
    return at;
  }

  /** Where a piece first ends. It tries eight offsets at once, by the piece's first two bytes. */
  private static int afterFirst(byte[] piece, Slice text, int from) {
    byte[] bytes = text.bytes();
    if (piece.length < 2 || piece[0] == ANY || piece[1] == ANY) {
      int end = after(piece, text, from);
      for (int at = from; end == Scan.NOT_FOUND && at < text.end(); ) {
        at += Utf8.width(bytes[at]);
        end = after(piece, text, at);
      }
      return end;
    }
    long first = Words.repeat(piece[0]);
    long second = Words.repeat(piece[1]);
    for (int at = from; at + piece.length <= text.end(); at += Long.BYTES) {
      long hits =
          Words.equalBytes(Words.read(bytes, at), first)
              & Words.equalBytes(Words.read(bytes, at + 1), second);
      for (; hits != 0; hits &= hits - 1) {
        int end = after(piece, text, at + Long.numberOfTrailingZeros(hits) / Byte.SIZE);
        if (end != Scan.NOT_FOUND) {
          return end;
        }
      }
    }
    return Scan.NOT_FOUND;
  }
}
