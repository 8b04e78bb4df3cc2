package dev.sluice.flink.table;

import dev.sluice.type.Schema;
import dev.sluice.type.Type;
import java.util.stream.IntStream;
import org.apache.flink.table.types.logical.BigIntType;
import org.apache.flink.table.types.logical.BooleanType;
import org.apache.flink.table.types.logical.DateType;
import org.apache.flink.table.types.logical.DecimalType;
import org.apache.flink.table.types.logical.DoubleType;
import org.apache.flink.table.types.logical.IntType;
import org.apache.flink.table.types.logical.LocalZonedTimestampType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.SmallIntType;
import org.apache.flink.table.types.logical.TimeType;
import org.apache.flink.table.types.logical.TimestampType;
import org.apache.flink.table.types.logical.TinyIntType;
import org.apache.flink.table.types.logical.VarBinaryType;
import org.apache.flink.table.types.logical.VarCharType;

/** Sluice's types as those of Flink's Table API. */
final class SqlTypes {
  private static final int MILLIS = 3;
  private static final int MICROS = 6;

  private SqlTypes() {}

  static RowType toSql(Schema schema) {
    return new RowType(
        false,
        IntStream.range(0, schema.size())
            .mapToObj(
                column -> new RowType.RowField(schema.name(column), toSql(schema.type(column))))
            .toList());
  }

  static LogicalType toSql(Type type) {
    return switch (type.kind()) {
      case BOOLEAN -> new BooleanType();
      case INT8 -> new TinyIntType();
      case INT16 -> new SmallIntType();
      case INT32 -> new IntType();
      case INT64 -> new BigIntType();
      case DECIMAL -> new DecimalType(type.precision(), type.scale());
      case DOUBLE -> new DoubleType();
      case TEXT -> VarCharType.STRING_TYPE;
      case DATE -> new DateType();
      case TIME -> new TimeType(MILLIS);
      case TIMESTAMP -> new TimestampType(MICROS);
      case TIMESTAMPTZ -> new LocalZonedTimestampType(MICROS);
      case BYTES -> new VarBinaryType(VarBinaryType.MAX_LENGTH);
    };
  }
}
