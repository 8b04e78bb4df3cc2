package dev.sluice.formula.function;

import dev.sluice.formula.bound.Computed;
import dev.sluice.formula.bound.Constant;
import dev.sluice.formula.bound.DataError;
import dev.sluice.formula.bound.Expression;
import dev.sluice.type.Type;
import java.util.List;
import java.util.function.LongBinaryOperator;
import java.util.stream.IntStream;

/** Functions on the 64 bits of a whole number. */
final class BitFunctions {
  static final List<FormulaFunction> ALL =
      List.of(
          combining("BinaryAnd", "all", "8", (first, second) -> first & second),
          combining("BinaryOr", "any", "14", (first, second) -> first | second),
          combining("BinaryXOr", "an odd number", "6", (first, second) -> first ^ second),
          new FormulaFunction(
              "BinaryNot(number)",
              "The number with every bit flipped.",
              "BinaryNot(6)",
              "-7",
              call ->
                  combine(
                      call.integer(0), new Constant(Type.INT64, -1L), (bits, all) -> bits ^ all)),
          new FormulaFunction(
              "ShiftLeft(number, places)",
              "The bits moved up. Those that leave the 64 are lost.",
              "ShiftLeft(5, 2)",
              "20",
              call -> shift(call, (bits, places) -> places < Long.SIZE ? bits << places : 0)),
          new FormulaFunction(
              "ShiftRight(number, places)",
              "The bits moved down. The sign stays.",
              "ShiftRight(21, 2)",
              "5",
              call -> shift(call, (bits, places) -> bits >> Math.min(places, Long.SIZE - 1))),
          new FormulaFunction(
              "IntToBin(number)",
              "The number in base 2. A negative one has all 64 bits.",
              "IntToBin(5)",
              "'101'",
              call -> print(call, 2)),
          new FormulaFunction(
              "IntToHex(number)",
              "As `IntToBin`, in base 16.",
              "IntToHex(255)",
              "'ff'",
              call -> print(call, 16)),
          new FormulaFunction(
              "BinToInt(text)",
              "The reverse of `IntToBin`. Other text is an error.",
              "BinToInt('101')",
              "5",
              call -> parse(call, 2)),
          new FormulaFunction(
              "HexToNumber(text)",
              "The reverse of `IntToHex`. Other text is an error.",
              "HexToNumber('FF')",
              "255",
              call -> parse(call, 16)));

  private BitFunctions() {}

  private static FormulaFunction combining(
      String name, String howMany, String result, LongBinaryOperator operator) {
    return new FormulaFunction(
        name + "(number, other, ...)",
        "The bits that are set in " + howMany + " of the numbers.",
        name + "(12, 10)",
        result,
        call ->
            IntStream.range(0, call.all().size())
                .mapToObj(call::integer)
                .reduce((first, second) -> combine(first, second, operator))
                .orElseThrow());
  }

  private static Expression combine(Expression first, Expression second, LongBinaryOperator bits) {
    return Computed.of(Type.INT64, first, second)
        .by(call -> call.toLongs(row -> bits.applyAsLong(call.longs(0)[row], call.longs(1)[row])));
  }

  private static Expression shift(Arguments arguments, LongBinaryOperator shift) {
    Expression places = arguments.integer(1);
    return Computed.of(Type.INT64, arguments.integer(0), places)
        .canFail(!Constant.isWithin(places, 0, Long.MAX_VALUE))
        .by(
            call ->
                call.toLongs(
                    row -> {
                      if (call.longs(1)[row] < 0) {
                        throw new DataError(call.describe(1, row), "is no number of places");
                      }
                      return shift.applyAsLong(call.longs(0)[row], call.longs(1)[row]);
                    }));
  }

  private static Expression print(Arguments arguments, int base) {
    return Computed.of(Type.TEXT, arguments.integer(0))
        .by(call -> call.toStrings(row -> Long.toUnsignedString(call.longs(0)[row], base)));
  }

  private static Expression parse(Arguments arguments, int base) {
    return Computed.of(Type.INT64, arguments.text(0))
        .canFail()
        .by(call -> call.toLongs(row -> parse(call.text(0).text(row), base)));
  }

  private static long parse(String text, int base) {
    try {
      return Long.parseUnsignedLong(text.strip(), base);
    } catch (NumberFormatException e) {
      throw new DataError(text, "is no number of up to 64 bits in base " + base);
    }
  }
}
