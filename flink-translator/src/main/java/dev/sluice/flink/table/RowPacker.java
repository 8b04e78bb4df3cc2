package dev.sluice.flink.table;

import dev.sluice.batch.Batch;
import dev.sluice.batch.Vector;
import dev.sluice.flink.Fragment;
import dev.sluice.type.Schema;
import java.util.Arrays;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.logical.RowType;

/** Copies the rows of a connector into batches. */
final class RowPacker implements Fragment.Packer<RowData> {
  private final RowType type;
  private final Schema schema;
  private final ColumnPacker[] columns;
  private int rows;

  RowPacker(RowType type, Schema schema) {
    this.type = type;
    this.schema = schema;
    this.columns = new ColumnPacker[schema.size()];
    startBatch();
  }

  @Override
  public boolean add(RowData row) {
    long bytes = 0;
    for (ColumnPacker column : columns) {
      column.copy(row, rows);
      bytes += column.textBytes();
    }
    return ++rows == Batch.MAX_ROWS || bytes >= Batch.TARGET_BYTES;
  }

  @Override
  public Vector[] take() {
    Vector[] vectors = Arrays.stream(columns).map(ColumnPacker::build).toArray(Vector[]::new);
    startBatch();
    return vectors;
  }

  private void startBatch() {
    rows = 0;
    Arrays.setAll(
        columns,
        index ->
            new ColumnPacker(index, type.getTypeAt(index), schema.name(index), schema.type(index)));
  }
}
