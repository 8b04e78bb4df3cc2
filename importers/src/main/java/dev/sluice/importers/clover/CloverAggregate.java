package dev.sluice.importers.clover;

import dev.sluice.formula.syntax.FormulaPrinter;
import dev.sluice.importers.Untranslatable;
import dev.sluice.importers.clover.CloverType.Kind;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Translates Aggregate, whose groups leave in the order in which they first appear. */
final class CloverAggregate {
  private static final Pattern ENTRY =
      Pattern.compile(
          "\\$(\\w+)\\s*:=\\s*(?:\\$(\\w+)|(\\w+)\\(\\s*(?:\\$(\\w+))?\\s*\\)|\"([^\"\\\\]*)\"|(\\d{1,9}))");
  private static final String NUMBER = "record number";

  private final CloverSteps steps;
  private final CloverMetadata input;
  private final Map<String, Object> aggregates = new LinkedHashMap<>();

  private CloverAggregate(CloverSteps steps) {
    this.steps = steps;
    input = steps.inputMetadata(0);
  }

  static void translate(CloverSteps steps) {
    new CloverAggregate(steps).translate();
  }

  private void translate() {
    CloverNode node = steps.node();
    CloverMetadata output = steps.outputMetadata(0);
    List<CloverKey> keys = CloverKey.parse(node.text("aggregateKey"), input);
    List<String> key = CloverKey.names(keys);
    Map<String, CtlValue> values = values(output, key);
    boolean isSorted = node.flag("sorted", true);
    CloverGroups groups = CloverGroups.of(steps, key, isSorted, node.flag("equalNULL", false));
    CloverRows rows = groups.rows();
    boolean leavesInOrder =
        key.isEmpty()
            || !rows.isOrdered()
            || (isSorted && !groups.helpers().isEmpty())
            || (groups.helpers().isEmpty() && isAscending(rows.sortedBy(), key));
    if (!leavesInOrder) {
      rows = steps.add(rows, "record-id", NUMBER);
      aggregates.put("first record", "Min([" + NUMBER + "])");
    }
    rows =
        steps.add(
            rows,
            "summarize",
            CloverSteps.options("group-by", groups.columns(), "values", aggregates));
    rows = leavesInOrder ? rows : steps.add(rows, "sort", List.of("first record"));
    List<String> columns =
        Stream.concat(groups.columns().stream(), aggregates.keySet().stream()).toList();
    CloverRows result =
        CloverMapping.mapped(steps, rows.sorted(List.of()), columns, output, values);
    steps.ports().forEach(port -> steps.pass(port, result, output));
  }

  private static boolean isAscending(List<CloverKey> sortedBy, List<String> key) {
    return sortedBy.stream()
        .limit(key.size())
        .toList()
        .equals(key.stream().map(name -> new CloverKey(name, false)).toList());
  }

  private Map<String, CtlValue> values(CloverMetadata output, List<String> key) {
    Map<String, CtlValue> values = new HashMap<>();
    for (String text : steps.node().text("mapping").split(";", -1)) {
      Matcher entry = ENTRY.matcher(text.strip());
      if (entry.matches() && (entry.group(2) == null || key.contains(entry.group(2)))) {
        CloverField target = output.field(entry.group(1));
        values.put(target.name(), value(entry, target).storedIn(target));
      } else if (!text.isBlank()) {
        throw new Untranslatable("the mapping " + text.strip() + " is not translated");
      }
    }
    return values;
  }

  private CtlValue value(Matcher entry, CloverField target) {
    if (entry.group(2) != null) {
      return input.field(entry.group(2)).value();
    }
    if (entry.group(3) == null) {
      return entry.group(5) != null
          ? CtlValue.text(entry.group(5))
          : CtlValue.constant(String.valueOf(Integer.parseInt(entry.group(6))), Kind.INTEGER);
    }
    String function = entry.group(3).toLowerCase(Locale.ROOT);
    if (function.equals("count")) {
      return aggregate(target.name(), "Count()", Kind.INTEGER, 0);
    }
    CtlValue argument =
        input.field(Objects.requireNonNullElse(entry.group(4), "for " + function)).value();
    return call(function, argument, target);
  }

  /** CloverETL adds up in the type of the target, and its first and last values may be null. */
  private CtlValue call(String function, CtlValue argument, CloverField target) {
    String name = target.name();
    String of = "(" + argument.formula() + ")";
    if (function.matches("(first|last).*")) {
      steps.input().requireOrder();
    }
    String end = function.startsWith("first") ? "First" : "Last";
    return switch (function) {
      case "countnonnull" -> aggregate(name, "Count" + of, Kind.INTEGER, 0);
      case "countunique" ->
          CtlOperators.apply(
              "+",
              aggregate(name, "CountDistinct" + of, Kind.INTEGER, 0),
              aggregate(name + " null", "Max(IIF(IsNull" + of + ", 1, 0))", Kind.INTEGER, 0));
      case "min", "max" ->
          aggregate(
              name,
              (function.equals("min") ? "Min" : "Max") + of,
              argument.kind(),
              argument.scale());
      case "firstnonnull", "lastnonnull" ->
          aggregate(name, end + of, argument.kind(), argument.scale());
      case "first", "last" ->
          CtlOperators.choose(
              aggregate(name + " null", end + "(IsNull" + of + ")", Kind.BOOLEAN, 0),
              CtlValue.NULL,
              aggregate(name, end + of, argument.kind(), argument.scale()));
      case "sum", "avg" -> {
        boolean isSum = function.equals("sum");
        if (!argument.kind().isNumeric() || (!isSum && target.kind() != Kind.NUMBER)) {
          throw new Untranslatable(
              function + " into the " + target.kind() + " field " + name + " is not translated");
        }
        CtlValue term =
            target.kind() == Kind.NUMBER
                ? CtlValue.call(Kind.NUMBER, "ToNumber", argument)
                : argument.storedIn(target);
        yield aggregate(
            name, (isSum ? "Sum(" : "Avg(") + term.formula() + ")", term.kind(), term.scale());
      }
      default -> throw new Untranslatable("the aggregate " + function + " is not translated");
    };
  }

  private CtlValue aggregate(String name, String formula, Kind kind, int scale) {
    String column = name + " of group";
    aggregates.put(column, formula);
    return new CtlValue(FormulaPrinter.column(column), kind, scale, CtlValue.Form.CALL);
  }
}
