package dev.sluice.connectors.file.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.batch.Batch;
import dev.sluice.batch.ByteSink;
import dev.sluice.batch.BytesVector;
import dev.sluice.batch.Selection;
import dev.sluice.convert.Conversion;
import dev.sluice.convert.Conversions;
import dev.sluice.format.FileLayout;
import dev.sluice.format.RowEncoder;
import dev.sluice.step.RowErrors;
import dev.sluice.type.Schema;
import dev.sluice.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Writes delimited text in UTF-8 with every field in quotes, or none. It is for readers that demand
 * that, so it adds nothing to make the file read back as the same rows.
 */
final class UniformEncoder implements RowEncoder {
  private final Schema schema;
  private final String delimiter;
  private final CsvFormat.WriteOptions options;
  private final List<Conversion> toText = new ArrayList<>();

  UniformEncoder(Schema schema, Symbol delimiter, CsvFormat.WriteOptions options) {
    this.schema = schema;
    this.delimiter = delimiter.text();
    this.options = options;
    schema
        .columns()
        .forEach(column -> toText.add(Conversions.between(column.type(), Type.TEXT).orElseThrow()));
  }

  @Override
  public FileLayout layout() {
    return FileLayout.startingWith(
        options.header().isWritten() ? line(schema.names().stream()) : new byte[0]);
  }

  @Override
  public void encode(Batch batch, ByteSink out) {
    Selection rows = batch.rows();
    List<BytesVector> columns = new ArrayList<>();
    for (int column = 0; column < schema.size(); column++) {
      columns.add(
          toText
              .get(column)
              .convert(batch.column(column), rows, RowErrors.Reporter.NONE)
              .asBytes());
    }
    for (int i = 0; i < rows.size(); i++) {
      int row = rows.slots()[i];
      byte[] line = line(columns.stream().map(texts -> texts.isNull(row) ? "" : texts.text(row)));
      System.arraycopy(line, 0, out.reserve(line.length), out.size(), line.length);
      out.setSize(out.size() + line.length);
    }
  }

  private byte[] line(Stream<String> values) {
    boolean isQuoted = options.quoting() == CsvFormat.Quoting.ALL;
    String end = options.lineEnd() == CsvFormat.LineEnd.CRLF ? "\r\n" : "\n";
    return values
        .map(value -> isQuoted ? '"' + value.replace("\"", "\"\"") + '"' : value)
        .collect(Collectors.joining(delimiter, "", end))
        .getBytes(UTF_8);
  }
}
