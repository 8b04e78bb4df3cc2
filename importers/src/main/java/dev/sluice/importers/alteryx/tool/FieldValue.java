package dev.sluice.importers.alteryx.tool;

import dev.sluice.importers.alteryx.expression.Coercions;
import dev.sluice.importers.alteryx.expression.FormulaTerm;
import dev.sluice.importers.alteryx.field.AlteryxField;
import dev.sluice.importers.alteryx.field.AlteryxType;
import dev.sluice.importers.alteryx.field.TermKind;

/** A field, and the value that a step gives it, which already fits its type. */
record FieldValue(AlteryxField field, FormulaTerm value) {
  static FieldValue of(AlteryxField field, FormulaTerm value) {
    return new FieldValue(field, Coercions.stored(value, field.type()));
  }

  static FieldValue converting(AlteryxField field, AlteryxType type) {
    return new FieldValue(new AlteryxField(field.name(), type), Coercions.converted(field, type));
  }

  /** Whether the formula alone would give another type, or take values that overflow. */
  boolean needsType() {
    if (value.kind() == TermKind.NULL || value.kind() == TermKind.UNKNOWN) {
      return field.kind() != TermKind.UNKNOWN;
    }
    return field.kind() == TermKind.INTEGER;
  }
}
