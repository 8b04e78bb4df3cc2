package dev.sluice.components.match.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.batch.ByteSink;
import dev.sluice.failure.Wording;
import dev.sluice.formula.similarity.CodePoints;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The rows that are equal in all compared columns.
 *
 * <p>Its record holds the folded text of each column, with its length in front.
 */
public final class MatchEntry {
  private final long id;
  private final byte[] record;
  private final MatchValue[] values;
  private final List<ContentKind> kinds;

  MatchEntry(long id, byte[] record, List<ContentKind> kinds, CodePoints decoded) {
    this.id = id;
    this.record = record;
    this.kinds = kinds;
    this.values = new MatchValue[kinds.size()];
    int at = 0;
    for (int column = 0; column < values.length; column++) {
      int end = endOfField(record, at);
      values[column] = MatchValue.of(kinds.get(column), record, at + Character.BYTES, end, decoded);
      at = end;
    }
  }

  /** Adds a field to a record. What is past 60,000 bytes is left out. */
  public static void addField(byte[] text, int start, int end, ByteSink record) {
    int length = Math.min(end - start, 60_000);
    while (length < end - start && (text[start + length] & 0xC0) == 0x80) {
      length--;
    }
    record.add(length >>> Byte.SIZE);
    record.add(length);
    record.addSlice(text, start, start + length);
  }

  /** Where the field that starts at an offset ends. Its text starts two bytes in. */
  static int endOfField(byte[] record, int at) {
    return at + Character.BYTES + ((record[at] & 0xFF) << Byte.SIZE | (record[at + 1] & 0xFF));
  }

  static String textOf(byte[] record, int column) {
    int at = 0;
    for (int passed = 0; passed < column; passed++) {
      at = endOfField(record, at);
    }
    int start = at + Character.BYTES;
    return new String(record, start, endOfField(record, at) - start, UTF_8);
  }

  /**
   * The number of its first row. Where two tables are linked it is doubled, plus 1 on the right.
   */
  public long id() {
    return id;
  }

  /** Its folded values, as a report shows them. That of a block says nothing. */
  public List<String> texts() {
    return IntStream.range(0, values.length)
        .mapToObj(
            column ->
                kinds.get(column) == ContentKind.BLOCK
                    ? ""
                    : Wording.shorten(textOf(record, column), 120))
        .toList();
  }

  public boolean isAcrossFrom(MatchEntry other) {
    return ((id ^ other.id) & 1) != 0;
  }

  MatchValue value(int column) {
    return values[column];
  }
}
