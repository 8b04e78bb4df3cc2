package dev.sluice.formula.syntax;

/** Spells the parts of a formula, so that any name or text reads back as itself. */
public final class FormulaPrinter {
  private FormulaPrinter() {}

  public static String column(String name) {
    return "[" + name.replace("]", "]]") + "]";
  }

  /** There are no escapes, so a text with both kinds of quote is put together from pieces. */
  public static String text(String value) {
    if (!value.contains("'")) {
      return "'" + value + "'";
    }
    return value.contains("\"")
        ? "('" + value.replace("'", "' + \"'\" + '") + "')"
        : '"' + value + '"';
  }
}
