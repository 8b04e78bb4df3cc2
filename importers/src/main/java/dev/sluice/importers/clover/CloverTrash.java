package dev.sluice.importers.clover;

import java.util.Map;

/** Translates Trash, whose debug file is a table with ruled columns and numbered records. */
final class CloverTrash {
  /** So many records decide the widths of the columns. */
  private static final int MEASURED = 20;

  private static final int PADDING = 3;
  private static final String BREAK = " + CharFromInt(10) + ";

  private CloverTrash() {}

  static void translate(CloverSteps steps) {
    CloverNode node = steps.node();
    node.ignore("mode", "makeDirs", "charset", "printTrashID", "debugFilename", "debugAppend");
    if (!node.flag("debugPrint", false) || !node.has("debugFilename")) {
      return;
    }
    node.oneOf("printTrashID", "false");
    node.oneOf("debugAppend", "false");
    CloverMetadata metadata = steps.inputMetadata(0);
    Map<String, Object> widths = CloverSteps.options("record count", "Count()");
    StringBuilder rule = new StringBuilder("'+-------+'");
    StringBuilder names = new StringBuilder("'|Record |'");
    StringBuilder values = new StringBuilder("PadRight('|# ' + ToString([record number]), 8, ' ') + '|'");
    for (CloverField field : metadata.fields()) {
      String text = CloverWriter.text(field);
      String column = field.name() + " width";
      widths.put(column, "Max(Max(IIF([record number] <= %d, Length(%s), 0), %d) + %d)"
              .formatted(MEASURED, text, field.label().length(), PADDING));
      rule.append(" + PadRight('', [%s], '-') + '+'".formatted(column));
      names.append(cell(CtlValue.text(field.label()).formula(), column));
      values.append(cell(text, column));
    }
    CloverRows rows = CloverWriter.spelled(steps, steps.input().requireOrder(), metadata);
    rows = steps.add(steps.add(rows, "record-id", "record number"), "window", Map.of("values", widths));
    rows = steps.add(rows, "formula", Map.of("ruled line", rule.toString()));
    String head = "[ruled line]" + BREAK + names + BREAK + "[ruled line]" + BREAK + "''";
    String line =
        "IIF([record number] = 1, %s, '') + %s + IIF([record number] = [record count], ''%s[ruled line], '')"
            .formatted(head, values, BREAK);
    Map<String, Object> options = CloverWriter.target(steps, "debugFilename");
    options.putAll(CloverSteps.options("header", false, "quoting", "none"));
    steps.add(CloverWriter.lines(steps, rows, line), "write", options);
  }

  private static String cell(String text, String widthColumn) {
    return " + PadRight(%s, [%s], ' ') + '|'".formatted(text, widthColumn);
  }
}
