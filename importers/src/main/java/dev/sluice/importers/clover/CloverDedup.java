package dev.sluice.importers.clover;

import dev.sluice.importers.Untranslatable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Translates Dedup. */
final class CloverDedup {
  private static final String PLACE = "place in group";
  private static final String SIZE = "group size";

  private CloverDedup() {}

  static void translate(CloverSteps steps) {
    CloverNode node = steps.node();
    steps.input().requireOrder();
    List<String> key =
        CloverKey.names(CloverKey.parse(node.text("dedupKey"), steps.inputMetadata(0)));
    String keep = node.oneOf("keep", "first", "last", "unique");
    int count = node.count("noDupRecord", 1);
    boolean isSorted = node.flag("sorted", true);
    if (!isSorted && !keep.equals("first") && (count != 1 || steps.ports().contains(1))) {
      throw new Untranslatable("it reorders unsorted records in a way that is not translated");
    }
    CloverGroups groups = CloverGroups.of(steps, key, isSorted, node.flag("equalNULL", true));
    List<String> helpers = new ArrayList<>(groups.helpers());
    boolean isPlain = count == 1 && !keep.equals("unique");
    CloverRows rows;
    if (isPlain) {
      rows =
          steps.add(
              groups.rows(), "unique", CloverSteps.options("by", groups.columns(), "keep", keep));
    } else {
      Map<String, Object> values = CloverSteps.options(PLACE, "RowNumber()", SIZE, "Count()");
      helpers.addAll(values.keySet());
      rows =
          steps.add(
              groups.rows(),
              "window",
              CloverSteps.options("group-by", groups.columns(), "values", values));
      rows = steps.add(rows, "filter", condition(keep, count));
    }
    for (int port : steps.ports().stream().filter(port -> port < 2).toList()) {
      CloverRows given = port == 0 ? rows : rows.port(isPlain ? "duplicates" : "false");
      steps.pass(
          port, helpers.isEmpty() ? given : steps.add(given, "select", Map.of("drop", helpers)));
    }
  }

  private static String condition(String keep, int count) {
    return switch (keep) {
      case "first" -> "[" + PLACE + "] <= " + count;
      case "last" -> "[" + PLACE + "] > [" + SIZE + "] - " + count;
      default -> "[" + SIZE + "] = 1";
    };
  }
}
