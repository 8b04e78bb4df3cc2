package dev.sluice.importers.datacleaner;

import static java.util.stream.Collectors.joining;

import dev.sluice.formula.syntax.FormulaPrinter;
import dev.sluice.importers.Untranslatable;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The filters. Each becomes a column with the name of the row's outcome. */
final class AnalysisFilters {
  static final List<AnalysisRule> RULES =
      List.of(
          new AnalysisRule("Null check|Not null", "`formula`", "", AnalysisFilters::nullCheck),
          new AnalysisRule(
              "Equals", "`formula`", "For text and integers", AnalysisFilters::equality),
          new AnalysisRule(
              "Compare", "`formula`", "For numbers, without Like and In", AnalysisFilters::compare),
          new AnalysisRule("Number range", "`formula`", "", AnalysisFilters::numberRange),
          new AnalysisRule("String length range", "`formula`", "", AnalysisFilters::lengthRange),
          new AnalysisRule("String contains filter", "`formula`", "", AnalysisFilters::contains),
          new AnalysisRule("Single word", "`formula`", "", AnalysisFilters::singleWord),
          new AnalysisRule(
              "Max rows",
              "`window`, `formula`",
              "For a file, with no order column",
              AnalysisFilters::maxRows));

  /** The characters that Java counts twice, and takes for no letters. */
  private static final String SUPPLEMENTARY = "\\x{10000}-\\x{10FFFF}";

  private static final Map<String, String> OPERATORS =
      Map.of(
          "LESS_THAN", "<",
          "LESS_THAN_OR_EQUAL", "<=",
          "EQUALS_TO", "=",
          "DIFFERENT_FROM", "!=",
          "GREATER_THAN_OR_EQUAL", ">=",
          "GREATER_THAN", ">");

  private AnalysisFilters() {}

  private static void nullCheck(AnalysisDraft draft) {
    boolean orEmpty = draft.properties.flag("Consider empty string as null", false);
    String isNull =
        draft.inputs.all().stream()
            .map(column -> column.isMissing(orEmpty))
            .collect(joining(needsAllFields(draft) ? " AND " : " OR "));
    either(draft, "NOT (" + isNull + ")", "NOT_NULL", "NULL");
  }

  static boolean needsAllFields(AnalysisDraft draft) {
    return draft
        .properties
        .choice("Evaluation mode", "ANY_FIELD", "ALL_FIELDS")
        .equals("ALL_FIELDS");
  }

  /** Other numbers are left out because DataCleaner cuts their fractions, so that 5.5 equals 5. */
  private static void equality(AnalysisDraft draft) {
    AnalysisColumn column = draft.inputs.one();
    boolean isInteger = column.kind() == AnalysisColumn.Kind.INTEGER;
    List<AnalysisColumn> others = draft.inputs.named("Compare column");
    String test;
    if (others.isEmpty()) {
      List<String> values = draft.properties.list("Compare values", "Values");
      test =
          isInteger
              ? column.value() + " IN (" + integers(values) + ")"
              : isAmong(column.text(), values, true);
    } else {
      draft.properties.ignore("Compare values", "Values");
      AnalysisColumn other = others.get(0);
      test =
          isInteger
              ? column.value() + " = " + other.value(AnalysisColumn.Kind.INTEGER)
              : "EqualStrings(%1$s, %2$s) OR (IsNull(%1$s) AND IsNull(%2$s))"
                  .formatted(column.text(), other.printed());
    }
    either(draft, test, "EQUALS", "NOT_EQUALS");
  }

  /** A test for one of some texts. {@code IN} would always ignore case. */
  static String isAmong(String text, List<String> values, boolean respectsCase) {
    String compared = respectsCase ? text : "LowerCase(" + text + ")";
    return values.stream()
        .map(value -> respectsCase ? value : value.toLowerCase(Locale.ROOT))
        .map(value -> "EqualStrings(" + compared + ", " + FormulaPrinter.text(value) + ")")
        .collect(joining(" OR "));
  }

  private static String integers(List<String> values) {
    if (!values.stream().allMatch(value -> value.matches("0|-?[1-9]\\d{0,17}"))) {
      throw AnalysisProperties.unsupported("Compare values", values.toString());
    }
    return String.join(", ", values);
  }

  private static void compare(AnalysisDraft draft) {
    String name = draft.properties.text("Operator");
    String operator = OPERATORS.get(name);
    if (operator == null) {
      throw AnalysisProperties.unsupported("Operator", name);
    }
    String value = draft.properties.number("Compare value", "none");
    either(draft, draft.inputs.one().number() + " " + operator + " " + value, "TRUE", "FALSE");
  }

  private static void numberRange(AnalysisDraft draft) {
    String number = draft.inputs.one().number();
    range(
        draft,
        number,
        number,
        draft.properties.number("Lowest value", "0"),
        draft.properties.number("Highest value", "10"));
  }

  private static void lengthRange(AnalysisDraft draft) {
    String text = draft.inputs.one().text();
    range(
        draft,
        text,
        "Length(%1$s) + REGEX_CountMatches(%1$s, '[%2$s]', 0)".formatted(text, SUPPLEMENTARY),
        draft.properties.number("Minimum length", "0"),
        draft.properties.number("Maximum length", "10"));
  }

  private static void range(
      AnalysisDraft draft, String value, String measure, String lowest, String highest) {
    draft.categorize(
        "IIF(IsNull(%1$s) OR %2$s < %3$s, 'LOWER', IIF(%2$s > %4$s, 'HIGHER', 'VALID'))"
            .formatted(value, measure, lowest, highest),
        Map.of("LOWER", "LOWER", "HIGHER", "HIGHER", "VALID", "VALID"));
  }

  private static void contains(AnalysisDraft draft) {
    String text = draft.inputs.one().text();
    boolean respectsCase = draft.properties.flag("Case sensitive", false);
    String test =
        draft.properties.list("Substrings").stream()
            .map(part -> containing(text, part, respectsCase))
            .collect(joining(" OR "));
    either(draft, test, "MATCHED", "UNMATCHED");
  }

  static String containing(String text, String part, boolean respectsCase) {
    return respectsCase
        ? "Contains(%s, %s, 0)".formatted(text, FormulaPrinter.text(part))
        : "Contains(LowerCase(%s), %s, 0)"
            .formatted(text, FormulaPrinter.text(part.toLowerCase(Locale.ROOT)));
  }

  private static void singleWord(AnalysisDraft draft) {
    String test = "REGEX_Match(%s, '[\\p{L}&&[^%s]]+', 0)";
    either(draft, test.formatted(draft.inputs.one().text(), SUPPLEMENTARY), "VALID", "INVALID");
  }

  private static void maxRows(AnalysisDraft draft) {
    long first = draft.properties.whole("First row", 1);
    long last = first + draft.properties.whole("Max rows", 1000) - 1;
    if (!draft.properties.flag("Apply ordering", true)) {
      draft.inputs.named("Order column");
    }
    either(draft, "Between(%s, %s, %s)".formatted(count(draft), first, last), "VALID", "INVALID");
  }

  /** Adds a column that numbers the rows which a component takes, and gives its spelling. */
  static String count(AnalysisDraft draft) {
    if (!draft.isOrdered()) {
      throw new Untranslatable("it counts rows, and those of a table have no fixed order");
    }
    String name = draft.newColumn(draft.id() + " count");
    String count =
        draft.condition.equals(AnalysisScope.ALWAYS)
            ? "RowNumber()"
            : "Sum(IIF(" + draft.condition + ", 1, 0))";
    draft.add(
        "count", "window", AnalysisOptions.of("values", Map.of(name, count), "rows", "running"));
    return FormulaPrinter.column(name);
  }

  /** Older jobs call the two outcomes VALID and INVALID. */
  static void either(AnalysisDraft draft, String test, String valid, String invalid) {
    Map<String, String> names = new HashMap<>(Map.of("VALID", valid, "INVALID", invalid));
    names.put(valid, valid);
    names.put(invalid, invalid);
    draft.categorize("IIF(%s, '%s', '%s')".formatted(test, valid, invalid), names);
  }
}
