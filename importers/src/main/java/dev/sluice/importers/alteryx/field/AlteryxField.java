package dev.sluice.importers.alteryx.field;

import java.util.List;

/** A column, with the type that it has in Alteryx. */
public record AlteryxField(String name, AlteryxType type) {
  public TermKind kind() {
    return type.kind();
  }

  public AlteryxField renamed(String newName) {
    return new AlteryxField(newName, type);
  }

  public static List<String> names(List<AlteryxField> fields) {
    return fields.stream().map(AlteryxField::name).toList();
  }
}
