package dev.sluice.connectors.file.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.batch.Batch;
import dev.sluice.batch.ByteSink;
import dev.sluice.batch.BytesVector;
import dev.sluice.batch.Selection;
import dev.sluice.batch.Vector;
import dev.sluice.connectors.file.text.Encoding;
import dev.sluice.failure.RunFailure;
import dev.sluice.failure.Wording;
import dev.sluice.format.FileLayout;
import dev.sluice.format.RowEncoder;
import dev.sluice.step.RowErrors;
import dev.sluice.type.Schema;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.IntStream;

/** Gives CSV in a chosen encoding, and reports the values that would not read back from it. */
final class RecodingEncoder implements RowEncoder {
  /** Gives what looks over the finished file, which is in a character set and has a mark. */
  interface Reviser {
    FileLayout.Revision revision(Charset charset, byte[] mark);
  }

  private static final String BYTE_ORDER_MARK = "\uFEFF";

  private final RowEncoder utf8;
  private final Reviser reviser;
  private final Schema schema;
  private final Encoding encoding;
  private final Charset charset;
  private final CharsetEncoder checker;
  private final ByteSink text = new ByteSink(0);

  /** The length of the byte order mark that the character set puts before all it encodes. */
  private final int markLength;

  /** Whether values of ASCII alone need no check. */
  private final boolean keepsAscii;

  public RecodingEncoder(RowEncoder utf8, Reviser reviser, Schema schema, Encoding encoding) {
    this.utf8 = utf8;
    this.reviser = reviser;
    this.schema = schema;
    this.encoding = encoding;
    charset = encoding.charset();
    checker = charset.newEncoder();
    markLength = 2 * "a".getBytes(charset).length - "aa".getBytes(charset).length;
    keepsAscii = IntStream.range(0, 0x80).allMatch(code -> readsBack(Character.toString(code)));
  }

  @Override
  public FileLayout layout() {
    String header = new String(utf8.layout().header(), UTF_8);
    if (!readsBack(header)) {
      throw new RunFailure("the header " + Wording.quote(header.strip()) + " " + lack(header));
    }
    boolean marked = encoding.marked() || markLength > 0;
    ByteSink out = new ByteSink(0);
    add(marked ? BYTE_ORDER_MARK + header : header, out);
    ByteSink mark = new ByteSink(0);
    add(marked ? BYTE_ORDER_MARK : "", mark);
    return FileLayout.startingWith(out.copyBytes())
        .revisedBy(reviser.revision(withoutMark(), mark.copyBytes()));
  }

  /** The character set in the byte order that it writes, with no mark of its own. */
  private Charset withoutMark() {
    byte[] letter = "a".getBytes(charset);
    String family = markLength == 2 ? "UTF-16" : "UTF-32";
    return markLength == 0
        ? charset
        : Charset.forName(family + (letter[markLength] == 0 ? "BE" : "LE"));
  }

  @Override
  public Map<String, Long> figures(boolean withNames) {
    return utf8.figures(withNames);
  }

  @Override
  public Batch check(Batch batch, RowErrors errors) {
    if (charset.equals(UTF_8)) {
      return batch;
    }
    Vector[] columns = batch.copyColumns();
    for (int column = 0; column < columns.length; column++) {
      if (schema.type(column).isText()) {
        columns[column] =
            check(columns[column].asBytes(), batch.rows(), errors.in(schema.name(column)));
      }
    }
    return batch.withColumns(columns);
  }

  private Vector check(BytesVector values, Selection rows, RowErrors.Reporter errors) {
    boolean[] nulls = Arrays.copyOf(values.nulls(), rows.limit());
    for (int i = 0; i < rows.size(); i++) {
      int row = rows.slots()[i];
      String value = nulls[row] ? "" : values.text(row);
      boolean isAscii = nulls[row] || value.length() == values.length(row);
      if (!(isAscii && keepsAscii) && !readsBack(value)) {
        errors.report(row, value, lack(value));
        nulls[row] = true;
      }
    }
    return values.withNulls(nulls);
  }

  @Override
  public void encode(Batch batch, ByteSink out) {
    text.setSize(0);
    utf8.encode(batch, text);
    String rows = new String(text.bytes(), 0, text.size(), UTF_8);
    add(rows, out);
  }

  private void add(String characters, ByteSink out) {
    try {
      ByteBuffer bytes = checker.encode(CharBuffer.wrap(characters.toCharArray()));
      int length = Math.max(0, bytes.limit() - markLength);
      bytes.get(bytes.limit() - length, out.reserve(length), out.size(), length);
      out.setSize(out.size() + length);
    } catch (CharacterCodingException e) {
      checker.reset();
      throw new RunFailure("the output " + lack(characters), e);
    }
    checker.reset();
  }

  /**
   * Some encodings store a character that they lack as one that is like it, as ¥ for a backslash.
   */
  private boolean readsBack(String value) {
    String inLine = "a" + value; // At the very start, U+FEFF would be taken for a mark.
    return new String(inLine.getBytes(charset), charset).equals(inLine);
  }

  private String lack(String value) {
    int missing =
        value
            .codePoints()
            .filter(codePoint -> !readsBack(Character.toString(codePoint)))
            .findFirst()
            .orElse(value.codePointAt(0));
    String character = Character.toString(missing);
    String fate =
        checker.canEncode(character)
            ? "would read back as "
                + Wording.quote(new String(character.getBytes(charset), charset))
            : "does not have";
    return "holds %s (U+%04X), which the encoding %s %s; UTF-8 has every character"
        .formatted(Wording.quote(character), missing, encoding.name(), fate);
  }
}
