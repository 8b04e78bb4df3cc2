package dev.sluice.formula.function;

import dev.sluice.convert.Conversions;
import dev.sluice.failure.JobMistakes;
import dev.sluice.failure.Mistakes;
import dev.sluice.failure.Wording;
import dev.sluice.formula.bound.Casts;
import dev.sluice.formula.bound.Constant;
import dev.sluice.formula.bound.Expression;
import dev.sluice.formula.bound.Operand;
import dev.sluice.formula.syntax.Span;
import dev.sluice.type.Schema;
import dev.sluice.type.Type;
import java.util.List;
import java.util.Map;

/** The arguments of one call. Asking for one as a type that it does not have is a mistake. */
public record Arguments(String function, List<Operand> all, Span span, CallContext context) {
  boolean has(int index) {
    return index < all.size();
  }

  Operand get(int index) {
    return all.get(index);
  }

  Expression text(int index) {
    return get(index).asText(function);
  }

  /** What a formula's function gives for other arguments. Its mistakes name this one. */
  Expression delegate(String name, List<Operand> arguments) {
    return Functions.named(name)
        .orElseThrow()
        .definition()
        .bind(new Arguments(function, arguments, span, context));
  }

  Expression delegate(String name, Operand... arguments) {
    return delegate(name, List.of(arguments));
  }

  /** A value that has been worked out, as an argument for {@link #delegate}. */
  Operand operand(Expression value) {
    return new Operand(value, span);
  }

  Operand constant(long value) {
    return operand(new Constant(Type.INT64, value));
  }

  Operand constant(String value) {
    return operand(new Constant(Type.TEXT, value));
  }

  /** A whole number that must be the same in every row, and within the bounds. */
  int constantInteger(int index, int least, int most) {
    Expression value = integer(index);
    if (!Constant.isWithin(value, least, most)) {
      throw wrong(index, "a fixed number from " + least + " to " + most);
    }
    return ((Long) Constant.valueOf(value).orElseThrow()).intValue();
  }

  /** The first few arguments, which must all be text. */
  List<Expression> texts(int count) {
    return Mistakes.mapAll(all.subList(0, count), argument -> argument.asText(function));
  }

  Expression number(int index) {
    return get(index).asNumber(function);
  }

  /** A number as an int64. One that is not whole is a data error. */
  Expression integer(int index) {
    return Casts.convert(number(index), Type.INT64);
  }

  /** A switch, which is a constant 0, 1, true or false. */
  boolean flag(int index, boolean standard) {
    if (!has(index)) {
      return standard;
    }
    Expression given = get(index).expression();
    return Conversions.between(given.type(), Type.BOOLEAN)
        .flatMap(rule -> Constant.valueOf(Casts.convert(given, Type.BOOLEAN, rule)))
        .map(Boolean.class::cast)
        .orElseThrow(() -> wrong(index, "0 or 1"));
  }

  /** Text that must be the same in every row. */
  String constantText(int index, String needed) {
    return Constant.valueOf(get(index).expression())
        .filter(String.class::isInstance)
        .map(String.class::cast)
        .orElseThrow(() -> wrong(index, needed));
  }

  /** The choice that constant text names, in any letter case. */
  <T> T choice(int index, String kind, Map<String, T> choices) {
    String name = constantText(index, "a " + kind + " in quotes");
    T chosen = choices.get(Schema.looseName(name));
    if (chosen == null) {
      throw mistake(index, Wording.unknown(kind, name, choices.keySet()));
    }
    return chosen;
  }

  JobMistakes wrong(int index, String needed) {
    String given = Wording.quote(get(index).span().text());
    return mistake(index, function + " needs " + needed + " here, not " + given);
  }

  JobMistakes mistake(int index, String message) {
    return get(index).span().mistake(message);
  }
}
