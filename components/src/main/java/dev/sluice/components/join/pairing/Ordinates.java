package dev.sluice.components.join.pairing;

import dev.sluice.batch.Vector;
import dev.sluice.components.summarize.accumulator.OrderedWords;
import dev.sluice.components.summarize.accumulator.ValueCodec;
import dev.sluice.convert.Conversion;
import dev.sluice.formula.bound.Casts;
import dev.sluice.formula.bound.Computed;
import dev.sluice.formula.bound.Expression;
import dev.sluice.formula.bound.Invocation;
import dev.sluice.formula.text.Caseless;
import dev.sluice.type.Type;

/**
 * Two values that are compared, each in a form that an {@link OrdinateAxis} can index: both as
 * longs or both as bytes, in the order of the values themselves.
 */
public record Ordinates(Expression left, Expression right) {
  /** The types must be ones that formulas can compare. */
  public static Ordinates of(Expression left, Expression right, boolean ignoresCase) {
    Type common = Type.common(left.type(), right.type()).orElse(Type.TIMESTAMP);
    return new Ordinates(ordinate(left, common, ignoresCase), ordinate(right, common, ignoresCase));
  }

  private static Expression ordinate(Expression value, Type common, boolean ignoresCase) {
    return switch (common.storage()) {
      case LONG -> Casts.convert(value, common);
      case DOUBLE ->
          Computed.of(Type.INT64, Casts.toDouble(value))
              .by(call -> call.toLongs(row -> OrderedWords.of(call.doubles(0)[row])));
      case WIDE_DECIMAL ->
          Computed.of(Type.BYTES, Casts.convert(value, common)).by(call -> encode(common, call));
      case BYTES ->
          common.isText() && ignoresCase
              ? Casts.convert(
                  value,
                  common,
                  Conversion.neverFailing(
                      (text, rows, errors) -> Caseless.fold(text.asBytes(), rows)))
              : value;
    };
  }

  private static Vector encode(Type type, Invocation call) {
    return ValueCodec.comparable(type)
        .encode(call.operand(0), call.rows())
        .withNulls(call.operand(0).nulls());
  }
}
