package dev.sluice.formula.function;

import static java.util.Objects.requireNonNull;

import dev.sluice.formula.bound.Arithmetic;
import dev.sluice.formula.bound.Constant;
import dev.sluice.formula.bound.Expression;
import dev.sluice.formula.bound.Logic;
import dev.sluice.formula.bound.Operand;
import dev.sluice.formula.syntax.Operator;
import dev.sluice.formula.syntax.SyntaxNode;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The functions and operators of SQL: the standard's, and Flink SQL's common ones. Most restate a
 * formula's function with SQL's conventions: positions start at 1, letter case counts, and null
 * gives null.
 */
public final class SqlFunctions {
  /** Makes one value of two numbers: the bytes of their doubles. No query can spell it. */
  public static final String PAIR = "Correlation";

  private static final Map<String, FormulaFunction> BY_NAME =
      Stream.of(SqlCasts.ALL, SqlNumbers.ALL, SqlTexts.ALL, SqlPatterns.ALL, SqlDates.ALL)
          .flatMap(List::stream)
          .collect(Collectors.toMap(FormulaFunction::name, function -> function));

  private static final Map<String, String> SYNONYMS =
      Map.ofEntries(
          Map.entry("CEILING", "CEIL"),
          Map.entry("CHARACTER_LENGTH", "CHAR_LENGTH"),
          Map.entry("DAYOFMONTH", "DAY"),
          Map.entry("IFNULL", "COALESCE"),
          Map.entry("LENGTH", "CHAR_LENGTH"),
          Map.entry("NOW", "CURRENT_TIMESTAMP"),
          Map.entry("NVL", "COALESCE"),
          Map.entry("POW", "POWER"),
          Map.entry("RANDOM", "RAND"),
          Map.entry("REGEXP_LIKE", "REGEXP"),
          Map.entry("RLIKE", "REGEXP"),
          Map.entry("STARTS_WITH", "STARTSWITH"),
          Map.entry("ENDS_WITH", "ENDSWITH"),
          Map.entry("STRPOS", "INSTR"),
          Map.entry("TRANSLATE3", "TRANSLATE"),
          Map.entry("TRUNC", "TRUNCATE"),
          Map.entry("LOCALTIME", "CURRENT_TIME"));

  private SqlFunctions() {}

  /** All names, in capitals. */
  public static Set<String> names() {
    Set<String> names = new TreeSet<>(BY_NAME.keySet());
    names.addAll(SYNONYMS.keySet());
    return names;
  }

  public static boolean has(String name) {
    return BY_NAME.containsKey(name) || SYNONYMS.containsKey(name);
  }

  /** The expression for a call of a function that exists, or else throws {@link JobMistakes}. */
  public static Expression bind(
      SyntaxNode.SqlCall call, List<Operand> arguments, CallContext context) {
    FormulaFunction function =
        requireNonNull(BY_NAME.get(SYNONYMS.getOrDefault(call.name(), call.name())));
    function.requireCount(call);
    return function.bind(arguments, call.span(), context.at(call.span()));
  }

  /** A function that is a formula's under another name. */
  static FormulaFunction renamed(String signature, String formulaName) {
    return new FormulaFunction(signature, call -> call.delegate(formulaName, call.all()));
  }

  /** A result that is null wherever one of the arguments is. */
  static Expression nullIfAnyIs(Arguments arguments, Expression result) {
    Expression anyNull = Logic.or(arguments.all().stream().map(Logic::isNull).toList());
    return arguments.delegate(
        "IIF",
        arguments.operand(anyNull),
        arguments.operand(Constant.NULL),
        arguments.operand(result));
  }

  /** The sum, difference, product or quotient of two numbers. */
  static Operand calculate(Operand left, Operator operator, Operand right) {
    Operand first = new Operand(left.asNumber(operator.toString()), left.span());
    return new Operand(Arithmetic.of(List.of(first, right), List.of(operator)), left.span());
  }
}
