package dev.sluice.formula.function;

import dev.sluice.batch.BytesVectorBuilder;
import dev.sluice.batch.Selection;
import dev.sluice.batch.Vector;
import dev.sluice.convert.Conversion;
import dev.sluice.convert.Conversions;
import dev.sluice.convert.TypeSpec;
import dev.sluice.formula.bound.Casts;
import dev.sluice.formula.bound.Constant;
import dev.sluice.formula.bound.Expression;
import dev.sluice.formula.bound.Overlay;
import dev.sluice.step.RowErrors;
import dev.sluice.type.Type;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.regex.Pattern;

/** Converts to an integer or a decimal, and rounds away further decimals, halves away from zero. */
final class RoundingCast {
  private static final Pattern PLAIN_NUMBER =
      Pattern.compile("\\s*[-+]?(\\d{1,100}\\.?\\d{0,100}|\\.\\d{1,100})([eE][-+]?\\d{1,2})?\\s*");

  private RoundingCast() {}

  /** The value is text or a number. Text that is to be an integer must spell one. */
  static Expression to(Type type, Expression value, Arguments arguments) {
    if (value.type().isText()) {
      Conversion exact = Conversions.fromText(TypeSpec.of(type));
      return Casts.convert(value, type, type.isInteger() ? exact : rounding(exact, type));
    }
    if (!value.type().equals(Type.DOUBLE) && value.type().scale() <= type.scale()) {
      return Casts.convert(value, type);
    }
    int scale = type.scale();
    Expression unit =
        new Constant(Type.decimal(Math.max(1, scale), scale), BigDecimal.valueOf(1, scale));
    return Casts.convert(
        arguments.delegate("Round", arguments.operand(value), arguments.operand(unit)), type);
  }

  /** Reads the texts that have too many decimals a second time, once they are rounded. */
  private static Conversion rounding(Conversion exact, Type type) {
    return (values, rows, errors) -> {
      RowErrors refused = new RowErrors();
      Vector read = exact.convert(values, rows, refused.in(""));
      if (refused.isEmpty()) {
        return read;
      }
      Selection left = refused.rows();
      BytesVectorBuilder rounded = new BytesVectorBuilder(rows.limit(), 0);
      for (int i = 0; i < left.size(); i++) {
        rounded.set(left.slots()[i], round(values.asBytes().text(left.slots()[i]), type.scale()));
      }
      return new Overlay(rows)
          .add(read, rows)
          .add(exact.convert(rounded.build(), left, errors), left)
          .build();
    };
  }

  private static String round(String text, int scale) {
    return PLAIN_NUMBER.matcher(text).matches()
        ? new BigDecimal(text.strip()).setScale(scale, RoundingMode.HALF_UP).toPlainString()
        : text;
  }
}
