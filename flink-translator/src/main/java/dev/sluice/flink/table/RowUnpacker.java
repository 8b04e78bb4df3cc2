package dev.sluice.flink.table;

import dev.sluice.batch.Batch;
import dev.sluice.batch.BytesVector;
import dev.sluice.batch.Values;
import dev.sluice.batch.Vector;
import dev.sluice.type.Schema;
import dev.sluice.type.Type;
import java.math.BigDecimal;
import java.util.Arrays;
import org.apache.flink.api.common.functions.FlatMapFunction;
import org.apache.flink.table.data.DecimalData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.TimestampData;
import org.apache.flink.table.data.columnar.ColumnarRowData;
import org.apache.flink.table.data.columnar.vector.BooleanColumnVector;
import org.apache.flink.table.data.columnar.vector.ByteColumnVector;
import org.apache.flink.table.data.columnar.vector.BytesColumnVector;
import org.apache.flink.table.data.columnar.vector.ColumnVector;
import org.apache.flink.table.data.columnar.vector.DecimalColumnVector;
import org.apache.flink.table.data.columnar.vector.DoubleColumnVector;
import org.apache.flink.table.data.columnar.vector.IntColumnVector;
import org.apache.flink.table.data.columnar.vector.LongColumnVector;
import org.apache.flink.table.data.columnar.vector.ShortColumnVector;
import org.apache.flink.table.data.columnar.vector.TimestampColumnVector;
import org.apache.flink.table.data.columnar.vector.VectorizedColumnBatch;
import org.apache.flink.util.Collector;

/** Shows a batch to Flink row by row. It copies nothing, so an unused column costs nothing. */
record RowUnpacker(Schema schema) implements FlatMapFunction<Batch, RowData> {
  @Override
  public void flatMap(Batch batch, Collector<RowData> rows) {
    ColumnVector[] columns = new ColumnVector[schema.size()];
    Arrays.setAll(columns, column -> new View(schema.type(column), batch.column(column)));
    ColumnarRowData row = new ColumnarRowData(new VectorizedColumnBatch(columns));
    for (int i = 0; i < batch.size(); i++) {
      row.setRowId(batch.rows().slots()[i]);
      rows.collect(row);
    }
  }

  /** Flink calls only the getter for the column's type, as {@link SqlTypes} gives it. */
  private record View(Type type, Vector vector)
      implements BooleanColumnVector,
          ByteColumnVector,
          ShortColumnVector,
          IntColumnVector,
          LongColumnVector,
          DoubleColumnVector,
          DecimalColumnVector,
          TimestampColumnVector,
          BytesColumnVector {
    @Override
    public boolean isNullAt(int row) {
      return vector.isNull(row);
    }

    @Override
    public long getLong(int row) {
      return vector.asLongs().values()[row];
    }

    @Override
    public boolean getBoolean(int row) {
      return getLong(row) != 0;
    }

    @Override
    public byte getByte(int row) {
      return (byte) getLong(row);
    }

    @Override
    public short getShort(int row) {
      return (short) getLong(row);
    }

    /** An integer, a date in days, or a time in milliseconds. */
    @Override
    public int getInt(int row) {
      return (int)
          (type.kind() == Type.Kind.TIME ? getLong(row) / Values.MICROS_PER_MILLI : getLong(row));
    }

    @Override
    public double getDouble(int row) {
      return vector.asDoubles().values()[row];
    }

    @Override
    public DecimalData getDecimal(int row, int precision, int scale) {
      return type.storage() == Type.Storage.LONG
          ? DecimalData.fromUnscaledLong(getLong(row), precision, scale)
          : DecimalData.fromBigDecimal(
              new BigDecimal(vector.asWideDecimals().unscaled(row), scale), precision, scale);
    }

    @Override
    public TimestampData getTimestamp(int row, int precision) {
      long micros = getLong(row);
      return TimestampData.fromEpochMillis(
          Math.floorDiv(micros, Values.MICROS_PER_MILLI),
          Math.floorMod(micros, Values.MICROS_PER_MILLI) * Values.NANOS_PER_MICRO);
    }

    @Override
    public Bytes getBytes(int row) {
      BytesVector values = vector.asBytes();
      return new Bytes(values.data(), values.starts()[row], values.length(row));
    }
  }
}
