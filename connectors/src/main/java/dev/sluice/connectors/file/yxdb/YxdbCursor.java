package dev.sluice.connectors.file.yxdb;

import static java.util.stream.Collectors.joining;

import dev.sluice.batch.AbsentVector;
import dev.sluice.batch.Origin;
import dev.sluice.batch.Selection;
import dev.sluice.batch.Values;
import dev.sluice.batch.Vector;
import dev.sluice.format.Records;
import dev.sluice.format.TableFile;
import dev.sluice.option.Limit;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Makes rows of the records of one section. A record's number serves as its line. */
final class YxdbCursor implements TableFile.Cursor {
  /** A batch ends early once its records have this many bytes. */
  private static final int BATCH_BYTES = 1 << 20;

  private final YxdbFile file;
  private final List<YxdbField> fields;
  private final YxdbBlocks blocks;
  private final BitSet needed;
  private final long end;
  private final boolean hasVariablePart;
  private final int mostBytes = Limit.RECORD_BYTES.value();
  private long number;

  YxdbCursor(YxdbFile file, YxdbBlocks blocks, BitSet needed, long first, long end) {
    this.file = file;
    this.fields = file.fields();
    this.blocks = blocks;
    this.needed = needed;
    this.number = first;
    this.end = end;
    hasVariablePart = fields.stream().anyMatch(field -> field.kind().isVariable());
  }

  @Override
  public Optional<Records> next() throws IOException {
    if (number == end) {
      return Optional.empty();
    }
    Origin origin = new Origin(file.input().name(), number, null);
    List<List<@Nullable Object>> rows = new ArrayList<>();
    int mostRows = Records.mostRows(fields.size());
    for (long bytes = 0; number < end && rows.size() < mostRows && bytes < BATCH_BYTES; number++) {
      ByteBuffer record = readRecord();
      bytes += record.limit();
      List<@Nullable Object> row = new ArrayList<>(fields.size());
      for (YxdbField field : fields) {
        row.add(field.valueIn(record));
      }
      rows.add(row);
    }
    YxdbDamage.unless(
        number < end || blocks.isAtEndOfBlock(), "it has more records than it declares");
    List<Records.Flaw> flaws = new ArrayList<>();
    List<Vector> columns = new ArrayList<>();
    for (int column = 0; column < fields.size(); column++) {
      columns.add(vector(rows, column, flaws));
    }
    flaws.sort(Comparator.comparingInt(Records.Flaw::row));
    return Optional.of(
        new Records(
            columns,
            rows.size(),
            Selection.first(rows.size()),
            origin,
            flaws,
            slot -> rows.get(slot).stream().map(YxdbCursor::spelled).collect(joining(","))));
  }

  /** The fixed part ends with the length of the variable part, if any field has one. */
  private ByteBuffer readRecord() throws IOException {
    int fixed = fields.get(fields.size() - 1).end();
    byte[] bytes = new byte[hasVariablePart ? fixed + Integer.BYTES : fixed];
    blocks.fill(bytes, 0);
    if (hasVariablePart) {
      int variable = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getInt(fixed);
      YxdbDamage.unless(variable >= 0, "a record has a negative length");
      if (variable > mostBytes - bytes.length) {
        throw file.input()
            .failureAt(number, "the record has too many bytes: " + Limit.RECORD_BYTES);
      }
      bytes = Arrays.copyOf(bytes, bytes.length + variable);
      blocks.fill(bytes, fixed + Integer.BYTES);
    }
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  /** A column is checked even if it is not needed, so that the rejects do not depend on that. */
  private Vector vector(List<List<@Nullable Object>> rows, int column, List<Records.Flaw> flaws) {
    YxdbField field = fields.get(column);
    List<@Nullable Object> values = new ArrayList<>(rows.size());
    for (List<@Nullable Object> row : rows) {
      Object value = row.get(column);
      if (value instanceof YxdbField.Unfit unfit) {
        String reason = "does not fit the type " + field.type();
        flaws.add(new Records.Flaw(values.size(), field.name(), unfit.stored(), reason, true));
        value = null;
      }
      values.add(value);
    }
    return needed.get(column) ? Values.vectorOf(field.type(), values) : AbsentVector.INSTANCE;
  }

  private static String spelled(@Nullable Object value) {
    if (value instanceof YxdbField.Unfit unfit) {
      return unfit.stored();
    }
    return value instanceof byte[] bytes
        ? HexFormat.of().formatHex(bytes)
        : Objects.toString(value, "");
  }

  @Override
  public void close() throws IOException {
    blocks.close();
  }
}
