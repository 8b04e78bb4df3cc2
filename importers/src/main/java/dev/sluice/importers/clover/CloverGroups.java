package dev.sluice.importers.clover;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Rows, and the columns in which those of one group agree. These are not just the key: a component
 * for sorted input only compares neighbours, and a null may differ from every other.
 */
record CloverGroups(CloverRows rows, List<String> columns) {
  private static final String GROUP = "group number";

  /** Adds a column that tells the groups apart, unless the key does. */
  static CloverGroups of(
      CloverSteps steps, List<String> key, boolean isSorted, boolean nullsMatch) {
    CloverRows input = steps.input();
    boolean isKeyEnough = !key.isEmpty() && nullsMatch && (!isSorted || input.isGroupedBy(key));
    if (isKeyEnough) {
      return new CloverGroups(input, key);
    }
    List<String> columns = Stream.concat(Stream.of(GROUP), key.stream()).toList();
    if (key.isEmpty()) {
      return new CloverGroups(steps.add(input, "formula", Map.of(GROUP, "1")), columns);
    }
    if (isSorted) {
      return new CloverGroups(numberRuns(steps, key, nullsMatch), columns);
    }
    CloverRows numbered = steps.add(input.requireOrder(), "record-id", GROUP);
    String anyNull =
        key.stream().map(name -> "IsNull([" + name + "])").collect(Collectors.joining(" OR "));
    return new CloverGroups(
        steps.add(numbered, "formula", Map.of(GROUP, "IIF(" + anyNull + ", [" + GROUP + "], 0)")),
        columns);
  }

  private static CloverRows numberRuns(CloverSteps steps, List<String> key, boolean nullsMatch) {
    List<String> same = new ArrayList<>();
    for (String name : key) {
      CloverField field = steps.inputMetadata(0).field(name);
      same.add(CtlOperators.apply("==", field.value(), field.valueIn("Row-1:" + name)).operand());
      if (!nullsMatch) {
        same.add("NOT IsNull([" + name + "])");
      }
    }
    String number =
        "Coalesce([Row-1:%s], 0) + IIF(%s, 0, 1)".formatted(GROUP, String.join(" AND ", same));
    return steps.add(
        steps.input().requireOrder(),
        "multi-row",
        CloverSteps.options("formulas", Map.of(GROUP, number), "types", Map.of(GROUP, "int64")));
  }

  /** The columns that were added. */
  List<String> helpers() {
    return columns.contains(GROUP) ? List.of(GROUP) : List.of();
  }
}
