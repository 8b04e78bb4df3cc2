package dev.sluice.flink.table;

import dev.sluice.batch.Batch;
import dev.sluice.batch.Values;
import dev.sluice.batch.Vector;
import dev.sluice.batch.VectorBuilder;
import dev.sluice.convert.Dates;
import dev.sluice.convert.Doubles;
import dev.sluice.failure.RunFailure;
import dev.sluice.failure.Wording;
import dev.sluice.type.Type;
import java.math.BigDecimal;
import java.time.LocalDate;
import org.apache.flink.table.data.DecimalData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.TimestampData;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;

/**
 * Builds one column of one batch from a connector's rows, and refuses what its type cannot hold.
 */
final class ColumnPacker {
  private static final long MILLIS_PER_DAY = Values.MICROS_PER_DAY / Values.MICROS_PER_MILLI;

  private final int field;
  private final LogicalType sqlType;
  private final String name;
  private final Type type;

  private final VectorBuilder values;

  ColumnPacker(int field, LogicalType sqlType, String name, Type type) {
    this.field = field;
    this.sqlType = sqlType;
    this.name = name;
    this.type = type;
    values = new VectorBuilder(type, Batch.MAX_ROWS);
  }

  void copy(RowData from, int slot) {
    if (from.isNullAt(field)) {
      values.setNull(slot);
      return;
    }
    switch (type.kind()) {
      case BOOLEAN -> values.longs()[slot] = from.getBoolean(field) ? 1 : 0;
      case INT8 -> values.longs()[slot] = from.getByte(field);
      case INT16 -> values.longs()[slot] = from.getShort(field);
      case INT32 -> values.longs()[slot] = from.getInt(field);
      case DATE -> values.longs()[slot] = inCalendar(from.getInt(field));
      case INT64 -> values.longs()[slot] = from.getLong(field);
      case TIME -> values.longs()[slot] = (long) from.getInt(field) * Values.MICROS_PER_MILLI;
      case TIMESTAMP, TIMESTAMPTZ -> values.longs()[slot] = micros(from);
      case DECIMAL -> copyDecimal(from, slot);
      case DOUBLE -> values.doubles()[slot] = finite(from);
      case TEXT -> values.bytes().set(slot, from.getString(field).toBytes());
      case BYTES -> values.bytes().set(slot, from.getBinary(field));
    }
  }

  int textBytes() {
    return values.byteCount();
  }

  Vector build() {
    return values.build();
  }

  private void copyDecimal(RowData from, int slot) {
    DecimalData decimal = from.getDecimal(field, type.precision(), type.scale());
    if (decimal.scale() != type.scale() || decimal.precision() > type.precision()) {
      decimal = inOwnType(decimal.toBigDecimal());
    }
    if (type.storage() == Type.Storage.LONG) {
      values.longs()[slot] = decimal.toUnscaledLong();
    } else {
      values.setUnscaled(slot, decimal.toBigDecimal().unscaledValue());
    }
  }

  /** Some functions, such as ROUND to a column's number of digits, ignore their declared type. */
  private DecimalData inOwnType(BigDecimal value) {
    if (!Values.fits(type, value)) {
      throw refusal(value.toPlainString(), "does not fit " + type + "; cast to a wider DECIMAL");
    }
    return DecimalData.fromBigDecimal(value, type.precision(), type.scale());
  }

  private long inCalendar(long day) {
    if (!Dates.isInCalendar(day)) {
      throw refusal(LocalDate.ofEpochDay(day), "is not in the years 1 to 9999");
    }
    return day;
  }

  private long micros(RowData from) {
    TimestampData value = from.getTimestamp(field, LogicalTypeChecks.getPrecision(sqlType));
    if (value.getNanoOfMillisecond() % Values.NANOS_PER_MICRO != 0) {
      throw refusal(value, "is finer than a microsecond; cast it to TIMESTAMP(6)");
    }
    inCalendar(Math.floorDiv(value.getMillisecond(), MILLIS_PER_DAY));
    return value.getMillisecond() * Values.MICROS_PER_MILLI
        + value.getNanoOfMillisecond() / Values.NANOS_PER_MICRO;
  }

  /** A FLOAT becomes the double that is spelled the same, so that 0.1 stays 0.1. */
  private double finite(RowData from) {
    boolean isFloat = sqlType.is(LogicalTypeRoot.FLOAT);
    double value = isFloat ? from.getFloat(field) : from.getDouble(field);
    if (!Double.isFinite(value)) {
      throw refusal(value, "is not a finite number; guard a divisor with NULLIF(x, 0)");
    }
    return isFloat ? Doubles.widen((float) value) : value;
  }

  private RunFailure refusal(Object value, String reason) {
    return new RunFailure("column " + Wording.quote(name) + ": " + value + " " + reason);
  }
}
