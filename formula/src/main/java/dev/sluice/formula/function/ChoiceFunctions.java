package dev.sluice.formula.function;

import dev.sluice.formula.bound.Candidates;
import dev.sluice.formula.bound.Casts;
import dev.sluice.formula.bound.Choice;
import dev.sluice.formula.bound.Coalesce;
import dev.sluice.formula.bound.Comparison;
import dev.sluice.formula.bound.Constant;
import dev.sluice.formula.bound.Expression;
import dev.sluice.formula.bound.Operand;
import dev.sluice.formula.syntax.Operator;
import java.util.ArrayList;
import java.util.List;

/** Functions that give one of their arguments. */
final class ChoiceFunctions {
  static final List<FormulaFunction> ALL =
      List.of(
          new FormulaFunction(
              "IIF(condition, then, otherwise)",
              "The second argument if the condition is true, and otherwise the third.",
              "IIF(2 > 1, 'yes', 'no')",
              "'yes'",
              call ->
                  Choice.byConditions("IIF", call.all().subList(0, 1), call.all().subList(1, 3))),
          new FormulaFunction(
              "Switch(value, default, case, result, ...)",
              "The result of the first case that equals the value, or else the default.",
              "Switch('b', 0, 'A', 1, 'B', 2)",
              "2",
              ChoiceFunctions::bySwitch),
          new FormulaFunction(
              "Coalesce(value, ...)",
              "The first argument that is not null.",
              "Coalesce(Null(), 7, 8)",
              "7",
              call -> Coalesce.of(Casts.unify(call.all(), "the arguments of Coalesce"))),
          new FormulaFunction(
              "NullIf(value, other)",
              "Null if the two are equal, and otherwise the value.",
              "NullIf('n/a', 'N/A')",
              "null",
              call -> nullIf(call, Comparison.of(call.get(0), Operator.EQUAL, call.get(1)))),
          new FormulaFunction(
              "Min(value, other, ...)",
              "The smallest argument. Nulls are skipped.",
              "Min(3, Null(), 2)",
              "2",
              call -> ExtremeFunctions.of(call).smallest()),
          new FormulaFunction(
              "Max(value, other, ...)",
              "The largest argument. Nulls are skipped.",
              "Max(3, Null(), 2)",
              "3",
              call -> ExtremeFunctions.of(call).largest()),
          new FormulaFunction(
              "Bound(value, low, high)",
              "The value if it lies between the bounds, and otherwise the bound that it passed.",
              "Bound(12, 0, 10)",
              "10",
              call -> ExtremeFunctions.of(call).bounded()));

  private ChoiceFunctions() {}

  /** The first argument, or null where the condition holds. */
  static Expression nullIf(Arguments arguments, Expression condition) {
    return arguments.delegate(
        "IIF", arguments.operand(condition), arguments.operand(Constant.NULL), arguments.get(0));
  }

  private static Expression bySwitch(Arguments arguments) {
    int count = arguments.all().size();
    if (count % 2 != 0) {
      throw arguments.mistake(count - 1, "this case of Switch has no result after it");
    }
    List<Operand> cases = new ArrayList<>();
    List<Operand> results = new ArrayList<>();
    for (int i = 2; i < count; i += 2) {
      cases.add(arguments.get(i));
      results.add(arguments.get(i + 1));
    }
    results.add(arguments.get(1));
    return Choice.byValue(
        Candidates.of(arguments.get(0), cases), Casts.unify(results, "the results of Switch"));
  }
}
