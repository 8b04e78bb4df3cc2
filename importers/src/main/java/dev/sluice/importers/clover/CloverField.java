package dev.sluice.importers.clover;

import dev.sluice.formula.syntax.FormulaPrinter;
import dev.sluice.importers.Untranslatable;
import dev.sluice.importers.clover.CloverType.Kind;
import java.util.List;
import java.util.Map;

/**
 * A field of some metadata.
 *
 * @param ends the texts that may follow it in a file, of which a writer takes the first
 * @param size its number of characters, or 0 if it is delimited
 * @param attributes those of its element, with the record's locale unless it has its own
 */
record CloverField(
    String name, CloverType type, List<String> ends, int size, Map<String, String> attributes) {
  Kind kind() {
    return type.kind();
  }

  String get(String attribute) {
    return attributes.getOrDefault(attribute, "");
  }

  boolean isNullable() {
    return !get("nullable").equalsIgnoreCase("false");
  }

  /** Whether a null becomes its default. */
  boolean replacesNull() {
    return !isNullable() && !get("default").isEmpty();
  }

  /** What it holds until something is assigned. */
  CtlValue initialValue() {
    String given = get("default");
    if (isNullable()) {
      return CtlValue.NULL;
    }
    if (kind() == Kind.STRING) {
      return CtlValue.text(given);
    }
    if (kind().isNumeric() && given.matches("|0|-?[1-9]\\d{0,8}")) {
      return CtlValue.constant(given.isEmpty() ? "0" : given, Kind.INTEGER).as(kind());
    }
    if (!given.isEmpty()) {
      throw new Untranslatable("the default of the field " + name + " is not translated");
    }
    return CtlValue.constant(kind() == Kind.DATE ? "ToDateTime('1970-01-01')" : "false", kind());
  }

  /** Its heading in a file. */
  String label() {
    return attributes.getOrDefault("label", name);
  }

  /** Its value in a row whose columns are named as the fields are. */
  CtlValue value() {
    return valueIn(name);
  }

  CtlValue valueIn(String column) {
    return new CtlValue(FormulaPrinter.column(column), kind(), type.scale(), CtlValue.Form.COLUMN);
  }
}
