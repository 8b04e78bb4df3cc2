package dev.sluice.formula.function;

import static java.util.stream.Collectors.joining;

import dev.sluice.convert.Doubles;
import dev.sluice.formula.bound.Arithmetic;
import dev.sluice.formula.bound.Casts;
import dev.sluice.formula.bound.Computed;
import dev.sluice.formula.bound.Constant;
import dev.sluice.formula.bound.DataError;
import dev.sluice.formula.bound.Expression;
import dev.sluice.type.Type;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;

/** Functions on numbers. They use {@link StrictMath}, so that every machine gives the same bits. */
final class NumberFunctions {
  static final List<FormulaFunction> ALL =
      List.of(
          new FormulaFunction(
              "Abs(number)",
              "The number without its sign.",
              "Abs(-2.50)",
              "2.50",
              call -> Arithmetic.magnitude(call.number(0))),
          new FormulaFunction(
              "Round(number, [multiple])",
              "The nearest multiple, of 1 by default. Halves go away from zero. Two decimals is"
                  + " `0.01`, and a bare `2` is a mistake.",
              "Round(2.675, 0.01)",
              "2.68",
              Rounding.NEAREST::bind),
          new FormulaFunction(
              "Ceil(number, [multiple])",
              "The smallest multiple that is not below the number.",
              "Ceil(-1.5)",
              "-1",
              Rounding.UP::bind),
          new FormulaFunction(
              "Floor(number, [multiple])",
              "The largest multiple that is not above the number.",
              "Floor(47, 10)",
              "40",
              Rounding.DOWN::bind),
          new FormulaFunction(
              "Mod(dividend, divisor)",
              "The remainder of whole numbers, with the dividend's sign. A zero divisor gives"
                  + " null.",
              "Mod(-7, 3)",
              "-1",
              NumberFunctions::remainder),
          new FormulaFunction(
              "Pow(base, exponent)",
              "The base to the power of the exponent.",
              "Pow(2, 10)",
              "1024",
              call -> onDoubles(call, StrictMath::pow)),
          real("Sqrt", "The square root.", "Sqrt(2.25)", "1.5", StrictMath::sqrt),
          real("Exp", "e to the power of the number.", "Exp(0)", "1", StrictMath::exp),
          real("Log", "The natural logarithm.", "Log(Exp(2))", "2", StrictMath::log),
          real("Log10", "The logarithm to base 10.", "Log10(1000)", "3", StrictMath::log10),
          new FormulaFunction(
              "Pi()",
              "The number π.",
              "Pi()",
              "3.141592653589793",
              call -> new Constant(Type.DOUBLE, Math.PI)),
          real("Sin", "The sine of an angle in radians.", "Sin(Pi() / 2)", "1", StrictMath::sin),
          real("Cos", "The cosine of an angle in radians.", "Cos(Pi())", "-1", StrictMath::cos),
          real("Tan", "The tangent of an angle in radians.", "Tan(0)", "0", StrictMath::tan),
          real("ASin", "The arc sine, in radians.", "ASin(1) / Pi()", "0.5", StrictMath::asin),
          real("ACos", "The arc cosine, in radians.", "ACos(-1) / Pi()", "1", StrictMath::acos),
          real("ATan", "The arc tangent, in radians.", "ATan(1) / Pi()", "0.25", StrictMath::atan),
          new FormulaFunction(
              "ATan2(y, x)",
              "The angle of the point (x, y), in radians from -π to π.",
              "ATan2(1, 0) / Pi()",
              "0.5",
              call -> onDoubles(call, StrictMath::atan2)),
          real("SinH", "The hyperbolic sine.", "SinH(0)", "0", StrictMath::sinh),
          real("CosH", "The hyperbolic cosine.", "CosH(0)", "1", StrictMath::cosh),
          real("TanH", "The hyperbolic tangent.", "TanH(0)", "0", StrictMath::tanh),
          real("ToDegrees", "Radians as degrees.", "ToDegrees(Pi())", "180", StrictMath::toDegrees),
          real(
              "ToRadians",
              "Degrees as radians.",
              "ToRadians(90) / Pi()",
              "0.5",
              StrictMath::toRadians),
          real(
              "Factorial",
              "The product of the whole numbers up to this one, as a double.",
              "Factorial(5)",
              "120",
              NumberFunctions::factorial),
          real(
              "SmartRound",
              "The nearest multiple of a step that suits the number's size: half a unit of its"
                  + " second digit.",
              "SmartRound(1234)",
              "1250",
              NumberFunctions::smartRound),
          new FormulaFunction(
              "Rand()",
              "A random double from 0 up to, but not including, 1.",
              "Floor(Rand())",
              "0",
              NumberFunctions::randomFraction),
          new FormulaFunction(
              "RandInt(largest)",
              "A random whole number from 0 up to and including the largest.",
              "RandInt(5) IN (0, 1, 2, 3, 4, 5)",
              "true",
              NumberFunctions::randomInteger));

  private static final int FRACTION_BITS = 53;

  private NumberFunctions() {}

  private static FormulaFunction real(
      String name, String summary, String example, String result, DoubleUnaryOperator function) {
    return new FormulaFunction(
        name + "(number)",
        summary,
        example,
        result,
        call -> onDoubles(call, (number, same) -> function.applyAsDouble(number)));
  }

  /** Applies the function to the first argument and the last, which may be the same one. */
  static Expression onDoubles(Arguments arguments, DoubleBinaryOperator function) {
    int count = arguments.all().size();
    List<Expression> numbers =
        IntStream.range(0, count).mapToObj(arguments::number).map(Casts::toDouble).toList();
    return Computed.of(Type.DOUBLE, numbers)
        .canFail()
        .by(
            call -> {
              double[] first = call.doubles(0);
              double[] last = call.doubles(count - 1);
              return call.toDoubles(
                  row -> function.applyAsDouble(first[row], last[row]),
                  row ->
                      IntStream.range(0, count)
                          .mapToObj(operand -> call.describe(operand, row))
                          .collect(joining(", ", arguments.function() + "(", ")")));
            });
  }

  /** Not a number if there is none, which the caller reports. */
  private static double factorial(double number) {
    double product = number < 0 || number != Math.rint(number) ? Double.NaN : 1;
    for (int factor = 2; factor <= number && Double.isFinite(product); factor++) {
      product *= factor;
    }
    return product;
  }

  private static double smartRound(double number) {
    BigDecimal exact = Doubles.shortest(number);
    BigDecimal step = BigDecimal.valueOf(5, exact.scale() - exact.precision() + 3);
    return exact.divide(step, 0, RoundingMode.HALF_UP).multiply(step).doubleValue();
  }

  private static Expression remainder(Arguments arguments) {
    return Computed.of(Type.INT64, arguments.integer(0), arguments.integer(1))
        .by(
            call -> {
              long[] dividends = call.longs(0);
              long[] divisors = call.longs(1);
              return call.toLongs(
                  row -> divisors[row] == 0 ? call.setNull(row) : dividends[row] % divisors[row]);
            });
  }

  private static Expression randomFraction(Arguments arguments) {
    double unit = Math.scalb(1.0, -FRACTION_BITS);
    return Computed.of(Type.DOUBLE, arguments.context().randomBits(""))
        .by(
            call -> {
              long[] bits = call.longs(0);
              return call.toDoubles(
                  row -> (double) (bits[row] >>> (Long.SIZE - FRACTION_BITS)) * unit);
            });
  }

  private static Expression randomInteger(Arguments arguments) {
    Expression largest = arguments.integer(0);
    return Computed.of(Type.INT64, largest, arguments.context().randomBits(""))
        .canFail(!Constant.isWithin(largest, 0, Long.MAX_VALUE))
        .by(
            call -> {
              long[] bounds = call.longs(0);
              long[] bits = call.longs(1);
              return call.toLongs(
                  row -> {
                    if (bounds[row] < 0) {
                      throw new DataError(
                          call.describe(0, row), "is below 0, where RandInt starts");
                    }
                    return Long.remainderUnsigned(bits[row], bounds[row] + 1);
                  });
            });
  }
}
