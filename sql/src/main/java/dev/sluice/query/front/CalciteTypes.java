package dev.sluice.query.front;

import dev.sluice.type.Type;
import java.util.Optional;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.RelDataTypeSystemImpl;
import org.apache.calcite.sql.type.SqlTypeName;

/** Sluice's types as Calcite's, and back. Every one of them has null. */
public final class CalciteTypes extends RelDataTypeSystemImpl {
  private static final int MICRO_DIGITS = 6;

  CalciteTypes() {}

  @Override
  public int getMaxPrecision(SqlTypeName name) {
    return switch (name) {
      case DECIMAL -> Type.MAX_PRECISION;
      case TIME, TIMESTAMP, TIMESTAMP_WITH_LOCAL_TIME_ZONE -> MICRO_DIGITS;
      default -> super.getMaxPrecision(name);
    };
  }

  @Override
  public int getMaxScale(SqlTypeName name) {
    return name == SqlTypeName.DECIMAL ? Type.MAX_PRECISION : super.getMaxScale(name);
  }

  @Override
  public int getDefaultPrecision(SqlTypeName name) {
    return SqlTypeName.INTERVAL_TYPES.contains(name) ? 9 : super.getDefaultPrecision(name);
  }

  static RelDataType of(Type type, RelDataTypeFactory factory) {
    RelDataType plain =
        switch (type.kind()) {
          case BOOLEAN -> factory.createSqlType(SqlTypeName.BOOLEAN);
          case INT8 -> factory.createSqlType(SqlTypeName.TINYINT);
          case INT16 -> factory.createSqlType(SqlTypeName.SMALLINT);
          case INT32 -> factory.createSqlType(SqlTypeName.INTEGER);
          case INT64 -> factory.createSqlType(SqlTypeName.BIGINT);
          case DECIMAL ->
              factory.createSqlType(SqlTypeName.DECIMAL, type.precision(), type.scale());
          case DOUBLE -> factory.createSqlType(SqlTypeName.DOUBLE);
          case TEXT -> factory.createSqlType(SqlTypeName.VARCHAR);
          case DATE -> factory.createSqlType(SqlTypeName.DATE);
          case TIME -> factory.createSqlType(SqlTypeName.TIME, MICRO_DIGITS);
          case TIMESTAMP -> factory.createSqlType(SqlTypeName.TIMESTAMP, MICRO_DIGITS);
          case TIMESTAMPTZ ->
              factory.createSqlType(SqlTypeName.TIMESTAMP_WITH_LOCAL_TIME_ZONE, MICRO_DIGITS);
          case BYTES -> factory.createSqlType(SqlTypeName.VARBINARY);
        };
    return factory.createTypeWithNullability(plain, true);
  }

  /** Empty for a type that Sluice lacks, and for that of a bare {@code NULL}. */
  public static Optional<Type> typeOf(RelDataType type) {
    return typeOf(type.getSqlTypeName(), type.getPrecision(), type.getScale());
  }

  static Optional<Type> typeOf(SqlTypeName name, int precision, int scale) {
    return Optional.ofNullable(
        switch (name) {
          case BOOLEAN -> Type.BOOLEAN;
          case TINYINT -> Type.INT8;
          case SMALLINT -> Type.INT16;
          case INTEGER -> Type.INT32;
          case BIGINT -> Type.INT64;
          case DECIMAL -> Type.decimal(precision, scale);
          case REAL, FLOAT, DOUBLE -> Type.DOUBLE;
          case CHAR, VARCHAR -> Type.TEXT;
          case DATE -> Type.DATE;
          case TIME -> Type.TIME;
          case TIMESTAMP -> Type.TIMESTAMP;
          case TIMESTAMP_WITH_LOCAL_TIME_ZONE, TIMESTAMP_TZ -> Type.TIMESTAMPTZ;
          case BINARY, VARBINARY -> Type.BYTES;
          default -> null;
        });
  }
}
