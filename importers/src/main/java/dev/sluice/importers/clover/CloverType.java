package dev.sluice.importers.clover;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/**
 * The type of a field or of a value in CTL.
 *
 * @param length how many digits a decimal has
 * @param scale how many of those follow the point
 */
record CloverType(Kind kind, int length, int scale) {
  /** CTL's types, with the numbers from narrow to wide, and the type of {@code null}. */
  enum Kind {
    STRING,
    BOOLEAN,
    DATE,
    NULL,
    INTEGER,
    LONG,
    NUMBER,
    DECIMAL;

    static Optional<Kind> named(String name) {
      String usual = name.equals("numeric") || name.equals("double") ? "number" : name;
      return Arrays.stream(values())
          .filter(kind -> kind != NULL && kind.toString().equals(usual))
          .findFirst();
    }

    boolean isNumeric() {
      return compareTo(INTEGER) >= 0;
    }

    boolean isWhole() {
      return this == INTEGER || this == LONG;
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** The type as a job names it. */
  String inJob() {
    return switch (kind) {
      case STRING, NULL -> "text";
      case BOOLEAN -> "boolean";
      case DATE -> "timestamp";
      case INTEGER -> "int32";
      case LONG -> "int64";
      case NUMBER -> "double";
      case DECIMAL -> "decimal(" + length + "," + scale + ")";
    };
  }
}
