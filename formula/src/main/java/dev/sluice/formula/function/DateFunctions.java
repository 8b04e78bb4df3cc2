package dev.sluice.formula.function;

import dev.sluice.batch.Selection;
import dev.sluice.batch.Values;
import dev.sluice.batch.Vector;
import dev.sluice.convert.Conversion;
import dev.sluice.convert.Digits;
import dev.sluice.formula.bound.Arithmetic;
import dev.sluice.formula.bound.Computed;
import dev.sluice.formula.bound.Constant;
import dev.sluice.formula.bound.DataError;
import dev.sluice.formula.bound.DateReading;
import dev.sluice.formula.bound.Expression;
import dev.sluice.formula.bound.IsoText;
import dev.sluice.formula.bound.Overlay;
import dev.sluice.formula.bound.Scalar;
import dev.sluice.formula.syntax.Operator;
import dev.sluice.formula.text.Slice;
import dev.sluice.type.Type;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongBinaryOperator;
import java.util.function.LongUnaryOperator;

/** Functions that calculate with dates and take them apart. An instant is taken in UTC. */
final class DateFunctions {
  static final List<FormulaFunction> ALL =
      List.of(
          new FormulaFunction(
              "DateTimeAdd(date, count, unit)",
              "The date so many units later. Months stop at the month's end. A date stays a date"
                  + " if the unit is a day or longer.",
              "DateTimeAdd('2024-01-31', 1, 'month')",
              "2024-02-29",
              DateFunctions::add),
          new FormulaFunction(
              "DateTimeDiff(later, earlier, unit)",
              "The first date minus the second, in whole units.",
              "DateTimeDiff('2024-03-01', '2024-02-01', 'days')",
              "29",
              DateFunctions::difference),
          new FormulaFunction(
              "DateTimeTrim(date, unit)",
              "The start of the date's year, quarter, month, day, hour, minute or second."
                  + " `firstofmonth` is `month`, and `lastofmonth` is the month's last second.",
              "DateTimeTrim('2024-02-10', 'lastofmonth')",
              "2024-02-29",
              DateFunctions::trim),
          datePart("Year", "The year.", "2024", CalendarMath::year),
          new FormulaFunction(
              "DateTimeQuarter(date, [firstMonth])",
              "The quarter, from 1 to 4, of a year that starts in January or in the given month.",
              "DateTimeQuarter('2024-05-17')",
              "2",
              DateFunctions::quarter),
          datePart("Month", "The month, from 1 to 12.", "5", DateFunctions::monthOfYear),
          datePart("Day", "The day of the month.", "17", CalendarMath::dayOfMonth),
          datePart(
              "Weekday",
              "The day of the week, from 1 for Monday to 7.",
              "5",
              CalendarMath::weekday),
          datePart("DayOfYear", "The day of the year, from 1.", "138", CalendarMath::dayOfYear),
          datePart("IsoWeek", "The week of ISO 8601, from 1 to 53.", "20", CalendarMath::isoWeek),
          datePart(
              "IsoYear",
              "The year that the ISO week belongs to.",
              "2024",
              moment -> CalendarMath.year(CalendarMath.thursday(moment))),
          new FormulaFunction(
              "DateTimeWorkdays(start, end, [firstDay])",
              "The days from Monday to Friday between two dates, both included. With `firstDay`,"
                  + " from 0 for Sunday to 6, the five days that start on it.",
              "DateTimeWorkdays('2024-05-17', '2024-05-20')",
              "2",
              DateFunctions::workdays),
          new FormulaFunction(
              "DateTimeToEpoch(date)",
              "The whole seconds since the start of 1970 in UTC.",
              "DateTimeToEpoch('1970-01-02')",
              "86400",
              call ->
                  DateArgument.of(call, 0, Type.TIMESTAMPTZ)
                      .map(Type.INT64, moment -> Math.floorDiv(moment, Values.MICROS_PER_SECOND))),
          new FormulaFunction(
              "DateTimeFromEpoch(seconds)",
              "The timestamp in UTC so many seconds after the start of 1970.",
              "DateTimeFromEpoch(90)",
              "1970-01-01 00:01:30",
              call -> fromEpoch(call, call.number(0), Values.MICROS_PER_SECOND)),
          timePart("Hour", "The hour, from 0 to 23.", "13", second -> second / 3600),
          timePart("Minutes", "The minute, from 0 to 59.", "45", second -> second / 60 % 60),
          timePart("Seconds", "The second, from 0 to 59.", "30", second -> second % 60));

  private DateFunctions() {}

  private static long monthOfYear(long moment) {
    return Math.floorMod(CalendarMath.month(moment), 12) + 1L;
  }

  /** The timestamp so many units after the start of 1970, to the nearest microsecond. */
  static Expression fromEpoch(Arguments arguments, Expression count, long microsPerUnit) {
    Expression micros =
        Arithmetic.of(
            List.of(arguments.operand(count), arguments.constant(microsPerUnit)),
            List.of(Operator.TIMES));
    return arguments.delegate(
        "DateTimeAdd",
        arguments.constant("1970-01-01 00:00:00"),
        arguments.operand(RoundingCast.to(Type.INT64, micros, arguments)),
        arguments.constant("microseconds"));
  }

  private static Expression workdays(Arguments arguments) {
    // The first day of 1970 is a Thursday.
    int shift = 4 - (arguments.has(2) ? arguments.constantInteger(2, 0, 6) : 1);
    LongUnaryOperator before =
        day -> 5 * Math.floorDiv(day + shift, 7) + Math.min(5, Math.floorMod(day + shift, 7));
    return Computed.of(
            Type.INT64,
            DateArgument.of(arguments, 0, Type.TIMESTAMPTZ).map(Type.DATE, CalendarMath::day),
            DateArgument.of(arguments, 1, Type.TIMESTAMPTZ).map(Type.DATE, CalendarMath::day))
        .by(
            call ->
                call.toLongs(
                    row -> {
                      long start = call.longs(0)[row];
                      long end = call.longs(1)[row];
                      long days =
                          before.applyAsLong(Math.max(start, end) + 1)
                              - before.applyAsLong(Math.min(start, end));
                      return end < start ? -days : days;
                    }));
  }

  private static Expression quarter(Arguments arguments) {
    Expression first = arguments.has(1) ? arguments.integer(1) : new Constant(Type.INT64, 1L);
    if (!Constant.isWithin(first, 1, 12)) {
      throw arguments.wrong(1, "a fixed month from 1 to 12");
    }
    long skipped = (Long) Constant.valueOf(first).orElseThrow() - 1;
    return DateArgument.of(arguments, 0, Type.TIMESTAMPTZ)
        .map(Type.INT64, moment -> Math.floorMod(CalendarMath.month(moment) - skipped, 12) / 3 + 1);
  }

  private static FormulaFunction datePart(
      String part, String summary, String result, LongUnaryOperator ofMoment) {
    return new FormulaFunction(
        "DateTime" + part + "(date)",
        summary,
        "DateTime" + part + "('2024-05-17')",
        result,
        call -> DateArgument.of(call, 0, Type.TIMESTAMPTZ).map(Type.INT64, ofMoment));
  }

  private static FormulaFunction timePart(
      String part, String summary, String result, LongUnaryOperator ofSecond) {
    return new FormulaFunction(
        "DateTime" + part + "(time)",
        summary,
        "DateTime" + part + "('2024-05-17 13:45:30')",
        result,
        call ->
            timeOfDay(call)
                .map(Type.INT64, moment -> ofSecond.applyAsLong(CalendarMath.secondOfDay(moment))));
  }

  /** Where only the time of day counts, a column of text may hold times alone. */
  private static DateArgument timeOfDay(Arguments arguments) {
    Expression given = arguments.get(0).expression();
    if (!given.type().isText() || given instanceof Constant) {
      return DateArgument.orTime(arguments, 0, Type.TIMESTAMPTZ);
    }
    Conversion asTime = new DateReading(Type.TIME);
    Conversion asInstant = new DateReading(Type.TIMESTAMPTZ);
    return new DateArgument(
        Computed.of(Type.TIMESTAMPTZ, given)
            .nulls(Computed.Nulls.ARE_PASSED)
            .canFail()
            .by(
                call -> {
                  Selection rows = call.rows();
                  Slice text = call.slice(0);
                  Vector isTime =
                      call.toBooleans(row -> !call.text(0).isNull(row) && isTime(text.at(row)));
                  Selection times = Expression.trueRows(isTime, rows);
                  Selection others = rows.without(times);
                  return new Overlay(rows)
                      .add(asTime.convert(call.text(0), times, call.errors()), times)
                      .add(asInstant.convert(call.text(0), others, call.errors()), others)
                      .build();
                }));
  }

  private static boolean isTime(Slice text) {
    int hoursEnd = Digits.skip(text.bytes(), Scan.wordStart(text), text.end());
    return hoursEnd < text.end() && text.bytes()[hoursEnd] == ':';
  }

  private static DateUnit unit(Arguments arguments, int index, DateArgument date) {
    DateUnit unit = arguments.choice(index, "unit", DateUnit.byName());
    if (date.isTime() && unit.isDayOrLonger()) {
      throw arguments.wrong(index, "hours or a shorter unit for a time of day");
    }
    return unit;
  }

  private static Expression add(Arguments arguments) {
    DateArgument date = DateArgument.orTime(arguments, 0, Type.TIMESTAMP);
    DateUnit unit = unit(arguments, 2, date);
    boolean isDate = date.type().equals(Type.DATE);
    boolean staysDate = isDate && unit.isDayOrLonger();
    boolean isTime = date.isTime();
    long factor = date.unit();
    Type type = isDate && !staysDate ? Type.TIMESTAMP : date.type();
    LongBinaryOperator add =
        (from, count) -> {
          long sum = unit.add(from * factor, count);
          if (isTime ? CalendarMath.day(sum) != 0 : !CalendarMath.isInCalendar(sum)) {
            return Scalar.UNKNOWN;
          }
          return staysDate ? CalendarMath.day(sum) : sum;
        };
    Expression later =
        Computed.of(type, date.value(), arguments.integer(1))
            .canFail()
            .by(
                call -> {
                  long[] dates = call.longs(0);
                  long[] counts = call.longs(1);
                  return call.toLongs(
                      row -> {
                        long sum = add.applyAsLong(dates[row], counts[row]);
                        if (sum == Scalar.UNKNOWN) {
                          throw new DataError(
                              call.describe(0, row),
                              isTime ? "would pass midnight" : "would leave the years 1 to 9999");
                        }
                        return sum;
                      });
                },
                add);
    return unit.isDayOrLonger() ? keepingDates(arguments, later) : later;
  }

  /** A first argument that is a column of text was read as timestamps, but may hold dates. */
  private static Expression keepingDates(Arguments arguments, Expression result) {
    Expression given = arguments.get(0).expression();
    return given.type().isText() && !(given instanceof Constant)
        ? IsoText.of(given, result)
        : result;
  }

  private static Expression difference(Arguments arguments) {
    DateArgument later = DateArgument.orTime(arguments, 0, Type.TIMESTAMPTZ);
    DateArgument earlier = DateArgument.orTime(arguments, 1, Type.TIMESTAMPTZ);
    if (later.isTime() != earlier.isTime()) {
      throw arguments.wrong(1, later.isTime() ? "another time of day" : "a date or timestamp");
    }
    DateUnit unit = unit(arguments, 2, later);
    long laterFactor = later.unit();
    long earlierFactor = earlier.unit();
    return Computed.of(Type.INT64, later.value(), earlier.value())
        .by(
            call -> {
              long[] ends = call.longs(0);
              long[] starts = call.longs(1);
              return call.toLongs(
                  row -> unit.between(ends[row] * laterFactor, starts[row] * earlierFactor));
            });
  }

  private static Expression trim(Arguments arguments) {
    DateArgument date = DateArgument.of(arguments, 0, Type.TIMESTAMP);
    Map<String, LongUnaryOperator> ways = new LinkedHashMap<>();
    ways.put("firstofmonth", DateUnit.MONTH::trim);
    ways.put(
        "lastofmonth",
        moment ->
            CalendarMath.startOfMonth(CalendarMath.month(moment) + 1) - Values.MICROS_PER_SECOND);
    DateUnit.byName().forEach((name, unit) -> ways.put(name, unit::trim));
    // Countries differ on the day that starts a week.
    ways.keySet().removeAll(List.of("week", "weeks"));
    LongUnaryOperator way = arguments.choice(1, "unit", ways);
    return keepingDates(
        arguments,
        date.map(
            date.type(), date.type().equals(Type.DATE) ? way.andThen(CalendarMath::day) : way));
  }
}
