package dev.sluice.formula.function;

import dev.sluice.formula.bound.Casts;
import dev.sluice.formula.bound.Computed;
import dev.sluice.formula.bound.Expression;
import dev.sluice.type.Type;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;

/** Functions of several numbers in one row. They work on doubles. */
final class ListFunctions {
  static final List<FormulaFunction> ALL =
      List.of(
          new FormulaFunction(
              "Average(number, other, ...)",
              "The mean of the arguments, where null counts as 0.",
              "Average(1, Null(), 5)",
              "2",
              call -> of(call, Type.DOUBLE, all -> present(all).sum() / all.length)),
          new FormulaFunction(
              "AverageNonNull(number, other, ...)",
              "The mean of the arguments that are not null.",
              "AverageNonNull(1, Null(), 5)",
              "3",
              call -> of(call, Type.DOUBLE, all -> present(all).average().orElse(Double.NaN))),
          new FormulaFunction(
              "Median(number, other, ...)",
              "The middle one of the arguments that are not null, or the mean of the middle two.",
              "Median(9, 1, 4, 2)",
              "3",
              call -> of(call, Type.DOUBLE, ListFunctions::median)),
          new FormulaFunction(
              "MinIDX(number, other, ...)",
              "The index of the first smallest argument. Nulls are skipped.",
              "MinIDX(5, 2, 7)",
              "1",
              call -> of(call, Type.INT64, all -> indexOf(present(all).min(), all))),
          new FormulaFunction(
              "MaxIDX(number, other, ...)",
              "The index of the first largest argument. Nulls are skipped.",
              "MaxIDX(5, 2, 7)",
              "2",
              call -> of(call, Type.INT64, all -> indexOf(present(all).max(), all))),
          new FormulaFunction(
              "CompareEpsilon(a, b, epsilon)",
              "Whether two numbers differ by less than the third.",
              "CompareEpsilon(1.001, 1, 0.01)",
              "true",
              call -> of(call, Type.BOOLEAN, all -> Math.abs(all[0] - all[1]) < all[2] ? 1 : 0)),
          new FormulaFunction(
              "CompareDigits(a, b, digits)",
              "Whether two numbers differ by less than a unit of that digit of the larger one.",
              "CompareDigits(12345, 12444, 3)",
              "true",
              call -> of(call, Type.BOOLEAN, all -> agree(all[0], all[1], all[2]) ? 1 : 0)));

  private ListFunctions() {}

  /** In the function's arguments and its result, NaN stands for null. */
  private static Expression of(Arguments arguments, Type type, ToDoubleFunction<double[]> work) {
    List<Expression> numbers =
        IntStream.range(0, arguments.all().size())
            .mapToObj(index -> Casts.toDouble(arguments.number(index)))
            .toList();
    Expression result =
        Computed.of(Type.DOUBLE, numbers)
            .nulls(Computed.Nulls.ARE_PASSED)
            .canFail()
            .by(
                call ->
                    call.toDoubles(
                        row -> {
                          double[] all = new double[numbers.size()];
                          Arrays.setAll(
                              all,
                              at ->
                                  call.operand(at).isNull(row)
                                      ? Double.NaN
                                      : call.doubles(at)[row]);
                          double value = work.applyAsDouble(all);
                          return Double.isNaN(value) ? call.setNull(row) : value;
                        }));
    return Casts.convert(result, type);
  }

  private static DoubleStream present(double[] values) {
    return Arrays.stream(values).filter(value -> !Double.isNaN(value));
  }

  private static double median(double[] values) {
    double[] sorted = present(values).sorted().toArray();
    int count = sorted.length;
    return count == 0 ? Double.NaN : sorted[(count - 1) / 2] / 2 + sorted[count / 2] / 2;
  }

  private static double indexOf(OptionalDouble value, double[] values) {
    return value.isEmpty() ? Double.NaN : ArrayUtils.indexOf(values, value.getAsDouble());
  }

  private static boolean agree(double first, double second, double digits) {
    double magnitude = Math.floor(StrictMath.log10(Math.max(Math.abs(first), Math.abs(second))));
    return first == second || Math.abs(first - second) < StrictMath.pow(10, magnitude + 1 - digits);
  }
}
