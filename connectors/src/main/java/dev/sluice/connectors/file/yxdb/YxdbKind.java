package dev.sluice.connectors.file.yxdb;

import dev.sluice.type.Type;

/**
 * Alteryx's field types, each with the bytes of one value or, if it has a size, of one character.
 */
enum YxdbKind {
  BOOL(Type.BOOLEAN, 0),
  BYTE(Type.INT16, 1),
  INT16(Type.INT16, 2),
  INT32(Type.INT32, 4),
  INT64(Type.INT64, 8),
  FLOAT(Type.DOUBLE, 4),
  DOUBLE(Type.DOUBLE, 8),
  DATE(Type.DATE, 10),
  TIME(Type.TIME, 8),
  DATETIME(Type.TIMESTAMP, 19),
  FIXEDDECIMAL(Type.TEXT, 1),
  STRING(Type.TEXT, 1),
  WSTRING(Type.TEXT, 2),
  V_STRING(Type.TEXT, 0),
  V_WSTRING(Type.TEXT, 0),
  BLOB(Type.BYTES, 0),
  SPATIALOBJ(Type.BYTES, 0);

  @SuppressWarnings("ImmutableEnumChecker") // A record of an enum and two numbers.
  private final Type type;

  private final int unitBytes;

  YxdbKind(Type type, int unitBytes) {
    this.type = type;
    this.unitBytes = unitBytes;
  }

  /** A decimal is stored as its digits, and stays text if no decimal type has its scale. */
  Type type(int size, int scale) {
    int precision = Math.min(size, Type.MAX_PRECISION);
    return this == FIXEDDECIMAL && precision > 0 && scale <= precision
        ? Type.decimal(precision, scale)
        : type;
  }

  /** Whether its values lie behind the fixed part of the record. */
  boolean isVariable() {
    return unitBytes == 0 && this != BOOL;
  }

  /** The bytes that it has in the fixed part: a pointer, or else a value and a null flag. */
  long width(int size) {
    boolean isSized = this == FIXEDDECIMAL || this == STRING || this == WSTRING;
    return isVariable() ? Integer.BYTES : unitBytes * (isSized ? size : 1L) + 1;
  }
}
