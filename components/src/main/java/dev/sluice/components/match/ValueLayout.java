package dev.sluice.components.match;

import dev.sluice.runtime.encoding.KeyColumn;
import dev.sluice.runtime.sort.RowOrder;
import dev.sluice.type.Column;
import dev.sluice.type.Schema;
import dev.sluice.type.Type;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The columns of the rows that are sorted and matched: a constant, which makes them one block if
 * nothing else divides them; the columns of {@code block-by}; the compared values; the row's
 * number.
 */
record ValueLayout(int blockColumns, int valueColumns) {
  static final int FIRST_BLOCK_COLUMN = 1;

  static ValueLayout of(Schema schema, MatchRule rule) {
    return new ValueLayout(schema.size() - FIRST_BLOCK_COLUMN - rule.columns() - 1, rule.columns());
  }

  Schema schema(List<Column> blockBy) {
    Schema schema = Schema.of(new Column("", Type.BOOLEAN));
    for (Column column : blockBy) {
      schema = schema.plus(column.name(), column.type());
    }
    for (int i = 0; i < valueColumns; i++) {
      schema = schema.plus("value", Type.TEXT);
    }
    return schema.plus("row", Type.INT64);
  }

  int value(int column) {
    return FIRST_BLOCK_COLUMN + blockColumns + column;
  }

  int rowNumber() {
    return value(valueColumns);
  }

  /** Keeps each block together, and in it the rows that have the same values. */
  RowOrder order(MatchRule rule) {
    IntStream equal = IntStream.range(0, valueColumns).filter(rule::needsEqual).map(this::value);
    IntStream others =
        IntStream.range(0, valueColumns)
            .filter(column -> !rule.needsEqual(column))
            .map(this::value);
    return RowOrder.grouped(
        KeyColumn.ascending(IntStream.concat(IntStream.range(0, value(0)), equal).toArray()),
        KeyColumn.ascending(others.toArray()));
  }

  /** Keeps the rows together that are equal in their blocks and values, first row first. */
  RowOrder byEntry() {
    return RowOrder.grouped(
        KeyColumn.ascending(IntStream.range(FIRST_BLOCK_COLUMN, rowNumber()).toArray()),
        KeyColumn.ascending(rowNumber()));
  }
}
