package dev.sluice.importers.clover;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Translates Trash, whose debug file is a table with ruled columns and numbered records. */
final class CloverTrash {
  /** The page of a record. Each page may widen the columns, and the first pads them. */
  private static final String PAGE = "Floor([record number] - 1, 20)";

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
    StringBuilder rule = new StringBuilder("'+-------+'");
    StringBuilder names = new StringBuilder("'|Record |'");
    StringBuilder values =
        new StringBuilder("PadRight('|# ' + ToString([record number]), 8, ' ') + '|'");
    for (CloverField field : metadata.fields()) {
      rule.append(" + PadRight('', [%s width], '-') + '+'".formatted(field.name()));
      names.append(cell(CtlValue.text(field.label()).formula(), field));
      values.append(cell(CloverWriter.text(field), field));
    }
    CloverRows rows =
        steps.add(measured(steps, metadata), "formula", Map.of("ruled line", rule.toString()));
    String head = "[ruled line]" + BREAK + names + BREAK + "[ruled line]" + BREAK + "''";
    String line =
        "IIF([record number] = 1, %s, '') + %s + IIF(IsNull([next record]), ''%s[ruled line], '')"
            .formatted(head, values, BREAK);
    Map<String, Object> options = CloverWriter.target(steps, "debugFilename");
    options.putAll(CloverSteps.options("header", false, "quoting", "none"));
    steps.add(CloverWriter.lines(steps, rows, line), "write", options);
  }

  /** The records as text, with their numbers and the width of each column. */
  private static CloverRows measured(CloverSteps steps, CloverMetadata metadata) {
    Map<String, Object> needs = new LinkedHashMap<>();
    Map<String, Object> widths = CloverSteps.options("next record", "Lead([record number], 1)");
    for (CloverField field : metadata.fields()) {
      needs.put(
          field.name() + " needs",
          "Max(Max(Length(%s), %d) + IIF([page start] = 0, 3, 0))"
              .formatted(CloverWriter.text(field), field.label().length()));
      widths.put(field.name() + " width", "Max([" + field.name() + " needs])");
    }
    CloverRows rows = CloverWriter.spelled(steps, steps.input().requireOrder(), metadata);
    rows =
        steps.add(
            steps.add(rows, "record-id", "record number"), "formula", Map.of("page start", PAGE));
    rows =
        steps.add(
            rows,
            "window",
            CloverSteps.options("group-by", List.of("page start"), "values", needs));
    return steps.add(rows, "window", CloverSteps.options("rows", "running", "values", widths));
  }

  private static String cell(String text, CloverField field) {
    return " + PadRight(%s, [%s width], ' ') + '|'".formatted(text, field.name());
  }
}
