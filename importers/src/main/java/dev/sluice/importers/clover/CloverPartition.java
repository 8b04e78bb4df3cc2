package dev.sluice.importers.clover;

import dev.sluice.importers.Untranslatable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Translates Partition, but not by a key's hash code, which only CloverETL knows. */
final class CloverPartition {
  private static final String NUMBER = "record number";
  private static final Pattern RANGE = Pattern.compile("([<(])(-?\\d{1,18})?,(-?\\d{1,18})?([>)])");

  private CloverPartition() {}

  static void translate(CloverSteps steps) {
    CloverNode node = steps.node();
    if (!steps.ports().equals(IntStream.range(0, steps.ports().size()).boxed().toList())) {
      throw new Untranslatable("it has a gap among its output ports");
    }
    if (node.has("partitionSource") || node.has("partitionURL")) {
      byCode(steps);
    } else if (node.has("ranges")) {
      byRanges(steps);
    } else if (node.has("partitionKey")) {
      throw new Untranslatable("it goes by the hash code of a key");
    } else {
      inTurn(steps);
    }
  }

  private static void byCode(CloverSteps steps) {
    CtlTokens code = CtlTokens.of(steps, "partitionSource", "partitionURL");
    CtlProgram program = new CtlProgram(code, "getOutputPort", CtlScope.ofOnlyInput(steps));
    steps
        .ports()
        .forEach(
            port -> steps.pass(port, CloverMapping.routed(steps, steps.input(), program, port)));
  }

  private static void inTurn(CloverSteps steps) {
    CloverRows numbered =
        steps.add(
            steps.input().requireOrder(),
            "record-id",
            CloverSteps.options("name", NUMBER, "start", 0));
    for (int port : steps.ports()) {
      CloverRows rows =
          steps.add(
              numbered, "filter", "Mod([" + NUMBER + "], " + steps.ports().size() + ") = " + port);
      steps.pass(port, steps.add(rows, "select", Map.of("drop", List.of(NUMBER))));
    }
  }

  /** A port beyond the ranges takes the rest. Without one, such a record stops the run. */
  private static void byRanges(CloverSteps steps) {
    CloverField key =
        steps.inputMetadata(0).field(steps.node().text("partitionKey").replaceFirst(";$", ""));
    List<String> conditions = conditions(key, CloverKey.parts(steps.node().text("ranges")));
    int spare = steps.ports().size() - conditions.size();
    if (!key.kind().isNumeric() || spare < 0 || spare > 1) {
      throw new Untranslatable("its key is no number, or its ports do not match its ranges");
    }
    List<Object> rules = new ArrayList<>(List.of(Map.of("not-null", List.of(key.name()))));
    if (spare == 0) {
      rules.add(Map.of("holds", "(" + String.join(") OR (", conditions) + ")"));
    }
    CloverRows rest = steps.add(steps.input(), "check", rules);
    for (int port = 0; port < conditions.size(); port++) {
      CloverRows rows = steps.add(rest, "filter", conditions.get(port));
      steps.pass(port, rows);
      rest = rows.port("false");
    }
    steps.pass(conditions.size(), rest);
  }

  /** The first range says for all whether their ends belong to them. */
  private static List<String> conditions(CloverField key, List<String> ranges) {
    List<String> conditions = new ArrayList<>();
    String brackets = ranges.isEmpty() ? "" : ranges.get(0).replaceAll("[^<>()]", "");
    long reached = Long.MIN_VALUE;
    for (String text : ranges) {
      Matcher range = RANGE.matcher(text);
      if (!range.matches()) {
        throw new Untranslatable("the range " + text + " is not one between whole numbers");
      }
      long start = range.group(2) == null ? Long.MIN_VALUE : Long.parseLong(range.group(2));
      long end = range.group(3) == null ? Long.MAX_VALUE : Long.parseLong(range.group(3));
      if (end < start
          || start < reached
          || (start == reached && !conditions.isEmpty() && brackets.equals("<>"))) {
        throw new Untranslatable("its ranges overlap, or do not ascend");
      }
      reached = end;
      String value = key.value().formula();
      List<String> tests = new ArrayList<>();
      if (range.group(2) != null) {
        tests.add(value + (brackets.startsWith("<") ? " >= " : " > ") + start);
      }
      if (range.group(3) != null) {
        tests.add(value + (brackets.endsWith(">") ? " <= " : " < ") + end);
      }
      conditions.add(tests.isEmpty() ? "true" : String.join(" AND ", tests));
    }
    return conditions;
  }
}
