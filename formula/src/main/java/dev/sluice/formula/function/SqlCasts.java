package dev.sluice.formula.function;

import dev.sluice.batch.Batch;
import dev.sluice.batch.BytesVector;
import dev.sluice.batch.Segment;
import dev.sluice.batch.Selection;
import dev.sluice.batch.Values;
import dev.sluice.batch.Vector;
import dev.sluice.convert.Conversion;
import dev.sluice.convert.Conversions;
import dev.sluice.convert.Decimals;
import dev.sluice.formula.bound.Casts;
import dev.sluice.formula.bound.ColumnValue;
import dev.sluice.formula.bound.Comparison;
import dev.sluice.formula.bound.Computed;
import dev.sluice.formula.bound.Constant;
import dev.sluice.formula.bound.DataError;
import dev.sluice.formula.bound.DateReading;
import dev.sluice.formula.bound.Expression;
import dev.sluice.formula.bound.Operand;
import dev.sluice.formula.bound.Overlay;
import dev.sluice.formula.syntax.Operator;
import dev.sluice.step.RowErrors;
import dev.sluice.type.Type;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** SQL's casts, and its functions that choose among their arguments. */
final class SqlCasts {
  /** The second argument of a cast is a null of the type, and the third a length or precision. */
  static final List<FormulaFunction> ALL =
      List.of(
          new FormulaFunction("CAST(value, type, [size])", SqlCasts::cast),
          new FormulaFunction("TRY_CAST(value, type, [size])", SqlCasts::tryCast),
          new FormulaFunction("TRY(value, [otherwise])", SqlCasts::orElse),
          new FormulaFunction("only value(value, rows)", SqlCasts::onlyValue),
          SqlFunctions.renamed("COALESCE(value, ...)", "Coalesce"),
          new FormulaFunction(
              "NULLIF(value, other)",
              call ->
                  ChoiceFunctions.nullIf(
                      call, Comparison.ofSql(call.get(0), Operator.EQUAL, call.get(1)))),
          new FormulaFunction("LEAST(value, ...)", call -> extreme(call, "Min", -1)),
          new FormulaFunction("GREATEST(value, ...)", call -> extreme(call, "Max", 1)),
          new FormulaFunction(
              "JSON_VALUE(text, path)", call -> JsonPath.bind(call, JsonPath.Wanted.SCALARS)),
          new FormulaFunction(
              "JSON_QUERY(text, path)", call -> JsonPath.bind(call, JsonPath.Wanted.STRUCTURES)));

  private static final int MICRO_DIGITS = 6;

  private SqlCasts() {}

  private static Expression orElse(Arguments arguments) {
    return orElse(
        arguments,
        arguments.get(0).expression(),
        arguments.has(1) ? arguments.get(1) : arguments.operand(Constant.NULL));
  }

  private static Expression orElse(Arguments arguments, Expression value, Operand otherwise) {
    List<Expression> both =
        Casts.unify(List.of(arguments.operand(value), otherwise), "a value and its default");
    return new Try(both.get(0), both.get(1));
  }

  /** Errors in the value itself still count. */
  private static Expression tryCast(Arguments arguments) {
    Operand value = arguments.get(0);
    if (value.isUntyped()) {
      return cast(arguments);
    }
    List<Operand> alone = new ArrayList<>(arguments.all());
    alone.set(0, new Operand(new ColumnValue(0, value.type()), value.span()));
    Expression cast =
        orElse(
            arguments,
            cast(new Arguments("TRY_CAST", alone, arguments.span(), arguments.context())),
            arguments.operand(Constant.NULL));
    return Casts.convert(
        value.expression(),
        cast.type(),
        Conversion.neverFailing(
            (values, rows, errors) ->
                cast.evaluate(Batch.of(new Vector[] {values}, 0, Segment.START, 0), rows, errors)));
  }

  private static Expression cast(Arguments arguments) {
    Type to = arguments.get(1).type();
    if (arguments.get(0).isUntyped()) {
      return new Constant(to, null);
    }
    Expression value = convert(arguments, to);
    if (!arguments.has(2)) {
      return value;
    }
    if (to.isText()) {
      return arguments.delegate("Left", arguments.operand(value), arguments.get(2));
    }
    int digits = Math.min(MICRO_DIGITS, arguments.constantInteger(2, 0, 9));
    long unit = Decimals.powerOfTen(MICRO_DIGITS - digits);
    return new DateArgument(value).map(to, moment -> moment - Math.floorMod(moment, unit));
  }

  private static Expression convert(Arguments arguments, Type to) {
    Expression value = arguments.get(0).expression();
    Type from = value.type();
    if (to.isNumber() && (from.isNumber() || from.isText())) {
      if (to.equals(Type.DOUBLE)) {
        return from.isText() ? Casts.convert(value, to) : Casts.toDouble(value);
      }
      return RoundingCast.to(to, value, arguments);
    }
    boolean isMoment = from.isTemporal() && !from.equals(Type.TIME);
    if (to.equals(Type.DATE) && isMoment) {
      return new DateArgument(value).map(to, CalendarMath::day);
    }
    if (to.equals(Type.DATE) && from.isText()) {
      return new DateArgument(Casts.convert(value, Type.TIMESTAMP, new DateReading(Type.TIMESTAMP)))
          .map(to, CalendarMath::day);
    }
    if (to.equals(Type.TIMESTAMPTZ) && from.isText()) {
      return Casts.convert(value, to, new DateReading(to));
    }
    if (to.equals(Type.TIME) && isMoment) {
      return new DateArgument(value)
          .map(to, moment -> Math.floorMod(moment, Values.MICROS_PER_DAY));
    }
    if (to.equals(Type.BYTES) && from.isText()) {
      return Computed.of(to, value).by(call -> call.operand(0));
    }
    if (to.equals(Type.BOOLEAN) && from.isNumber()) {
      return SqlFunctions.nullIfAnyIs(
          new Arguments("CAST", List.of(arguments.get(0)), arguments.span(), arguments.context()),
          Comparison.ofSql(arguments.get(0), Operator.NOT_EQUAL, arguments.constant(0)));
    }
    if (Conversions.between(from, to).isEmpty()) {
      throw arguments.mistake(0, "there is no cast from " + from + " to " + to);
    }
    return Casts.convert(value, to);
  }

  /** The value of a subquery that may have had any number of rows. */
  private static Expression onlyValue(Arguments arguments) {
    return Computed.of(arguments.get(0).type(), arguments.get(0).expression(), arguments.integer(1))
        .nulls(Computed.Nulls.ARE_PASSED)
        .canFail()
        .by(
            call -> {
              call.toLongs(
                  row -> {
                    if (!call.operand(1).isNull(row) && call.longs(1)[row] > 1) {
                      throw new DataError(
                          null,
                          "a subquery that stands for one value gives "
                              + call.describe(1, row)
                              + " rows");
                    }
                    return 0;
                  });
              return call.operand(0);
            });
  }

  private static Expression extreme(Arguments arguments, String formulaName, int direction) {
    Expression caseless = arguments.delegate(formulaName, arguments.all());
    if (!caseless.type().isText()) {
      return SqlFunctions.nullIfAnyIs(arguments, caseless);
    }
    int count = arguments.all().size();
    return Computed.of(Type.TEXT, arguments.texts(count))
        .by(
            call ->
                call.toText(
                    (row, out) -> {
                      BytesVector best = call.text(0);
                      for (int other = 1; other < count; other++) {
                        boolean wins = call.text(other).compare(row, best, row) * direction > 0;
                        best = wins ? call.text(other) : best;
                      }
                      out.addSlice(best.data(), best.starts()[row], best.ends()[row]);
                    }));
  }

  /** A value, or another one where it has an error, which it keeps to itself. */
  private static final class Try extends Expression {
    private final Expression inner;
    private final Expression otherwise;

    Try(Expression value, Expression otherwise) {
      super(value.type(), List.of(otherwise), false);
      this.inner = value;
      this.otherwise = otherwise;
    }

    @Override
    public BitSet columns() {
      BitSet columns = super.columns();
      columns.or(inner.columns());
      return columns;
    }

    @Override
    public boolean isRandom() {
      return inner.isRandom() || super.isRandom();
    }

    @Override
    public Vector evaluate(Batch batch, Selection rows, RowErrors.Reporter errors) {
      boolean[] hasFailed = new boolean[rows.limit()];
      Vector values = inner.evaluate(batch, rows, (row, value, reason) -> hasFailed[row] = true);
      Selection failed = rows.where(hasFailed, true);
      return failed.isEmpty()
          ? values
          : new Overlay(rows)
              .add(values, rows.without(failed))
              .add(otherwise.evaluate(batch, failed, errors), failed)
              .build();
    }
  }
}
