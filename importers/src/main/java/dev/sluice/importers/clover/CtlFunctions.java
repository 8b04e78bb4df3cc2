package dev.sluice.importers.clover;

import dev.sluice.importers.Untranslatable;
import dev.sluice.importers.clover.CloverType.Kind;
import java.util.List;

/** The functions of CTL that a formula can match. */
final class CtlFunctions {
  /** What CTL takes for blank. {@code Trim} would take no-break spaces too. */
  private static final String BLANK = "\\p{javaWhitespace}";

  private final String name;
  private final List<CtlValue> arguments;

  private CtlFunctions(String name, List<CtlValue> arguments) {
    this.name = name;
    this.arguments = arguments;
  }

  static CtlValue call(String name, List<CtlValue> arguments) {
    return new CtlFunctions(name, arguments).call();
  }

  /** A formula for text without the blanks at one end or both. */
  static String trimmed(String text, boolean atStart, boolean atEnd) {
    String pattern =
        (atStart ? "^" + BLANK + "+" : "")
            + (atStart && atEnd ? "|" : "")
            + (atEnd ? BLANK + "+\\z" : "");
    return pattern.isEmpty() ? text : "REGEX_Replace(" + text + ", '" + pattern + "', '', 0)";
  }

  private CtlValue call() {
    if (name.equals("concat")) {
      return arguments.stream()
          .map(value -> value.as(Kind.STRING))
          .reduce(CtlValue.text(""), CtlOperators::join);
    }
    return switch (name + "/" + arguments.size()) {
      case "isnull/1" -> CtlValue.call(Kind.BOOLEAN, "IsNull", any(0));
      case "nvl/2" -> {
        Kind kind = CtlOperators.common(any(0), any(1));
        yield CtlValue.call(kind, "Coalesce", any(0).as(kind), any(1).as(kind));
      }
      case "nvl2/3" -> CtlOperators.choose(call("isnull", List.of(any(0))), any(2), any(1));
      case "iif/3" -> CtlOperators.choose(any(0), any(1), any(2));
      case "isEmpty/1" -> CtlValue.call(Kind.BOOLEAN, "IsEmpty", text(0));
      case "isBlank/1" -> CtlValue.call(Kind.BOOLEAN, "IsEmpty", call("trim", arguments));
      case "trim/1" ->
          new CtlValue(trimmed(text(0).formula(), true, true), Kind.STRING, 0, CtlValue.Form.CALL);
      case "upperCase/1" -> CtlValue.call(Kind.STRING, "Uppercase", text(0));
      case "lowerCase/1" -> CtlValue.call(Kind.STRING, "LowerCase", text(0));
      case "length/1" -> CtlValue.call(Kind.INTEGER, "Length", text(0));
      case "left/2" -> CtlValue.call(Kind.STRING, "Left", text(0), count(1));
      case "right/2" -> CtlValue.call(Kind.STRING, "Right", text(0), count(1));
      case "substring/2" -> CtlValue.call(Kind.STRING, "Substring", text(0), count(1));
      case "substring/3" -> CtlValue.call(Kind.STRING, "Substring", text(0), count(1), count(2));
      case "abs/1" ->
          CtlValue.call(require(any(0), any(0).kind().isNumeric()).kind(), "Abs", any(0));
      case "num2str/1" ->
          CtlValue.call(Kind.STRING, "ToString", require(any(0), any(0).kind().isWhole()));
      case "date2str/2" -> CtlValue.call(Kind.STRING, "DateTimeFormat", date(0), dateCodes(false));
      case "str2date/2" ->
          CtlValue.call(
              Kind.DATE,
              "ToDateTime",
              CtlValue.call(Kind.DATE, "DateTimeParse", text(0), dateCodes(true)));
      case "dateAdd/3" ->
          CtlValue.call(Kind.DATE, "DateTimeAdd", date(0), any(1).as(Kind.LONG), unit());
      case "dateDiff/3" -> difference();
      default -> throw unknown();
    };
  }

  /** In CTL a month has also passed from the 31st to the last day of a shorter one. */
  private CtlValue difference() {
    CtlValue whole = CtlValue.call(Kind.LONG, "DateTimeDiff", date(0), date(1), unit());
    if (!unit().formula().matches("'(year|month)'")) {
      return whole;
    }
    String formula =
        "%1$s + IIF(%2$s >= %3$s, IIF(DateTimeAdd(%3$s, %1$s + 1, %4$s) <= %2$s, 1, 0), IIF(DateTimeAdd(%2$s, 1 - %1$s, %4$s) <= %3$s, -1, 0))"
            .formatted(whole.formula(), date(0).operand(), date(1).operand(), unit().formula());
    return new CtlValue(formula, Kind.LONG, 0, CtlValue.Form.OPERATION);
  }

  private CtlValue any(int index) {
    return arguments.get(index);
  }

  private CtlValue text(int index) {
    return any(index).as(Kind.STRING);
  }

  private CtlValue count(int index) {
    return any(index).as(Kind.INTEGER);
  }

  private CtlValue date(int index) {
    return any(index).as(Kind.DATE);
  }

  private CtlValue unit() {
    return require(any(2), any(2).formula().matches("'(" + CtlExpression.UNITS + ")'"));
  }

  private CtlValue dateCodes(boolean isRead) {
    String literal = require(text(1), text(1).formula().matches("'[^'$]*'|\"[^\"$]*\"")).formula();
    return CtlValue.text(
        CloverFormats.dateCodes(literal.substring(1, literal.length() - 1), "", isRead));
  }

  private CtlValue require(CtlValue value, boolean isFit) {
    if (!isFit) {
      throw unknown();
    }
    return value;
  }

  private Untranslatable unknown() {
    return new Untranslatable("this use of the CTL function " + name + " is not translated");
  }
}
