package dev.sluice.formula.function;

import dev.sluice.batch.BytesVector;
import dev.sluice.batch.Vector;
import dev.sluice.convert.Conversion;
import dev.sluice.convert.Conversions;
import dev.sluice.convert.TypeSpec;
import dev.sluice.failure.Wording;
import dev.sluice.formula.bound.Candidates;
import dev.sluice.formula.bound.Computed;
import dev.sluice.formula.bound.Constant;
import dev.sluice.formula.bound.ExactValues;
import dev.sluice.formula.bound.Expression;
import dev.sluice.formula.bound.Invocation;
import dev.sluice.formula.bound.Logic;
import dev.sluice.formula.bound.Operand;
import dev.sluice.formula.bound.Ordering;
import dev.sluice.type.Type;
import java.util.List;
import java.util.function.IntBinaryOperator;
import java.util.function.IntPredicate;

/** Null, and the tests that accept any type. No test is ever null. */
final class TestFunctions {
  static final List<FormulaFunction> ALL =
      List.of(
          new FormulaFunction(
              "Null()",
              "Null, of whichever type is needed.",
              "1 + Null()",
              "null",
              call -> Constant.NULL),
          new FormulaFunction(
              "IsNull(value)",
              "Whether the value is null. Empty text is not.",
              "IsNull('')",
              "false",
              call -> Logic.isNull(call.get(0))),
          new FormulaFunction(
              "IsEmpty(value)",
              "Whether the value is null or empty text. A space is not empty.",
              "IsEmpty('')",
              "true",
              TestFunctions::isEmpty),
          new FormulaFunction(
              "IsNumber(value, [readText])",
              "Whether the value is a number. Text needs `readText`: with 1 it is a number if"
                  + " `ToNumber` can read it, and with 0 it is none.",
              "IsNumber('1.5', 1)",
              "true",
              TestFunctions::isNumber),
          new FormulaFunction(
              "IsInteger(value)",
              "Whether the value is a whole number, or text that spells one.",
              "IsInteger('12')",
              "true",
              call -> isInteger(call.get(0).expression())),
          new FormulaFunction(
              "IsString(value)",
              "Whether the value is text, and not null.",
              "IsString(1)",
              "false",
              call ->
                  call.get(0).type().isText()
                      ? Logic.not(Logic.isNull(call.get(0)))
                      : new Constant(Type.BOOLEAN, false)),
          new FormulaFunction(
              "IsLowerCase(text)",
              "Whether the text has a small letter, and no capital.",
              "IsLowerCase('oak 12')",
              "true",
              call -> hasOnly(call, Character::isLowerCase, Character::isUpperCase)),
          new FormulaFunction(
              "IsUpperCase(text)",
              "Whether the text has a capital, and no small letter.",
              "IsUpperCase('Oak')",
              "false",
              call -> hasOnly(call, Character::isUpperCase, Character::isLowerCase)),
          new FormulaFunction(
              "Between(value, low, high)",
              "Whether the value lies between the bounds, which are included. False if any is"
                  + " null.",
              "Between(10, 1, 10)",
              "true",
              TestFunctions::between));

  private static final Expression FALSE = new Constant(Type.BOOLEAN, false);

  private TestFunctions() {}

  /** Whether a text has a character of the first kind, and none of the second. */
  static Expression hasOnly(Arguments arguments, IntPredicate wanted, IntPredicate unwanted) {
    return Computed.of(Type.BOOLEAN, arguments.text(0))
        .nulls(Computed.Nulls.GIVE_ZERO)
        .by(
            call ->
                call.toBooleans(
                    row -> {
                      String text = call.text(0).text(row);
                      return text.codePoints().anyMatch(wanted)
                          && text.codePoints().noneMatch(unwanted);
                    }));
  }

  private static Computed.Builder test(Expression... operands) {
    return Computed.of(Type.BOOLEAN, operands).nulls(Computed.Nulls.GIVE_ZERO);
  }

  private static Expression isEmpty(Arguments arguments) {
    Operand value = arguments.get(0);
    if (value.type().storage() != Type.Storage.BYTES) {
      return Logic.isNull(value);
    }
    return test(value.expression())
        .nulls(Computed.Nulls.ARE_PASSED)
        .by(
            call -> {
              BytesVector text = call.text(0);
              return call.toBooleans(row -> text.isNull(row) || text.length(row) == 0);
            });
  }

  private static Expression isNumber(Arguments arguments) {
    Operand value = arguments.get(0);
    if (arguments.flag(1, false) && value.type().isText()) {
      return spells(value.expression(), Type.DOUBLE);
    }
    if (value.type().isText() && !(value.expression() instanceof Constant) && !arguments.has(1)) {
      String given = Wording.printable(value.span().text());
      throw arguments.mistake(
          0,
          """
          IsNumber(%s) would always be false, since text is no number; IsNumber(%s, 1) reads the \
          text, and IsNumber(%s, 0) tests only the type\
          """
              .formatted(given, given, given));
    }
    return value.type().isNumber() ? Logic.not(Logic.isNull(value)) : FALSE;
  }

  private static Expression isInteger(Expression value) {
    if (value.type().isText()) {
      return spells(value, Type.decimal(Type.MAX_PRECISION, 0));
    }
    if (value.type().equals(Type.DOUBLE)) {
      return test(value)
          .by(
              call -> {
                double[] numbers = call.doubles(0);
                return call.toBooleans(row -> numbers[row] == Math.rint(numbers[row]));
              });
    }
    return value.type().isNumber() ? test(value).by(TestFunctions::hasNoFraction) : FALSE;
  }

  private static Vector hasNoFraction(Invocation call) {
    ExactValues numbers = call.exact(0);
    long one = ExactValues.powerOfTen(numbers.scale());
    return call.toBooleans(
        row ->
            numbers.unscaled(row) == ExactValues.UNFIT
                ? numbers.get(row).stripTrailingZeros().scale() <= 0
                : numbers.unscaled(row) % one == 0);
  }

  private static Expression spells(Expression text, Type type) {
    Conversion conversion = Conversions.fromText(TypeSpec.of(type));
    return test(text)
        .by(
            call -> {
              Vector read =
                  conversion.convert(call.operand(0), call.rows(), (row, value, reason) -> {});
              return call.toBooleans(row -> !read.isNull(row));
            });
  }

  private static Expression between(Arguments arguments) {
    Ordering.requireMeant(arguments.all());
    Candidates bounds = Candidates.of(arguments.get(0), arguments.all().subList(1, 3));
    return Computed.of(Type.BOOLEAN, bounds.expressions())
        .nulls(Computed.Nulls.GIVE_ZERO)
        .by(
            call -> {
              Vector value = call.operand(0);
              IntBinaryOperator low = bounds.orderings().get(0).between(value, call.operand(1));
              IntBinaryOperator high = bounds.orderings().get(1).between(value, call.operand(2));
              return call.toBooleans(
                  row -> low.applyAsInt(row, row) >= 0 && high.applyAsInt(row, row) <= 0);
            });
  }
}
