package dev.sluice.formula.function;

import static dev.sluice.formula.function.SqlFunctions.renamed;
import static java.util.Objects.requireNonNull;

import dev.sluice.batch.Values;
import dev.sluice.convert.Dates;
import dev.sluice.convert.Decimals;
import dev.sluice.failure.Wording;
import dev.sluice.formula.bound.Casts;
import dev.sluice.formula.bound.Computed;
import dev.sluice.formula.bound.DataError;
import dev.sluice.formula.bound.Expression;
import dev.sluice.formula.bound.Operand;
import dev.sluice.type.Type;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAccessor;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.function.LongUnaryOperator;
import java.util.stream.Stream;

/** SQL's functions on dates and times. A pattern is Java's, such as {@code yyyy-MM-dd}. */
final class SqlDates {
  static final List<FormulaFunction> ALL =
      List.of(
          new FormulaFunction("DATE_PART(unit, date)", SqlDates::extract),
          part("YEAR", "year"),
          part("QUARTER", "quarter"),
          part("MONTH", "month"),
          part("WEEK", "week"),
          part("DAY", "day"),
          part("DAYOFYEAR", "doy"),
          part("DAYOFWEEK", "dow"),
          part("HOUR", "hour"),
          part("MINUTE", "minute"),
          part("SECOND", "second"),
          new FormulaFunction("DATE_TRUNC(unit, date)", call -> truncate(call, false)),
          new FormulaFunction("DATE_CEIL(unit, date)", call -> truncate(call, true)),
          new FormulaFunction(
              "TIMESTAMPADD(unit, count, date)",
              call -> call.delegate("DateTimeAdd", call.get(2), call.get(1), call.get(0))),
          new FormulaFunction(
              "TIMESTAMPDIFF(unit, earlier, later)",
              call -> call.delegate("DateTimeDiff", call.get(2), call.get(1), call.get(0))),
          new FormulaFunction(
              "LAST_DAY(date)",
              call ->
                  moment(call, 0)
                      .map(
                          Type.DATE,
                          at ->
                              CalendarMath.day(
                                      CalendarMath.startOfMonth(CalendarMath.month(at) + 1))
                                  - 1)),
          new FormulaFunction(
              "DATE_FORMAT(date, pattern)", call -> format(call, moment(call, 0).value())),
          new FormulaFunction(
              "TO_DATE(text, [pattern])",
              call -> new DateArgument(parse(call)).map(Type.DATE, CalendarMath::day)),
          new FormulaFunction("TO_TIMESTAMP(text, [pattern])", SqlDates::parse),
          new FormulaFunction("TO_TIMESTAMP_LTZ(count, [precision])", SqlDates::fromEpoch),
          new FormulaFunction(
              "FROM_UNIXTIME(seconds, [pattern])",
              call -> format(call, call.delegate("DateTimeFromEpoch", call.get(0)))),
          new FormulaFunction(
              "UNIX_TIMESTAMP([text], [pattern])",
              call ->
                  call.delegate(
                      "DateTimeToEpoch", call.operand(call.has(0) ? parse(call) : now(call)))),
          new FormulaFunction("CONVERT_TZ(timestamp, from, to)", SqlDates::convertZone),
          renamed("CURRENT_DATE()", "DateTimeToday"),
          new FormulaFunction("CURRENT_TIMESTAMP([digits])", SqlDates::now),
          new FormulaFunction(
              "LOCALTIMESTAMP([digits])", call -> Casts.convert(now(call), Type.TIMESTAMP)),
          new FormulaFunction(
              "CURRENT_TIME()",
              call ->
                  new DateArgument(call.delegate("DateTimeNow"))
                      .map(Type.TIME, moment -> Math.floorMod(moment, Values.MICROS_PER_DAY))));

  private static final long MICROS_PER_MINUTE = 60 * Values.MICROS_PER_SECOND;

  /** The parts that a time of day has too. */
  private static final Map<String, LongUnaryOperator> CLOCK_PARTS =
      Map.of(
          "hour", at -> CalendarMath.secondOfDay(at) / 3600,
          "minute", at -> CalendarMath.secondOfDay(at) / 60 % 60,
          "second", at -> CalendarMath.secondOfDay(at) % 60,
          "millisecond", at -> Math.floorMod(at, MICROS_PER_MINUTE) / Values.MICROS_PER_MILLI,
          "microsecond", at -> Math.floorMod(at, MICROS_PER_MINUTE),
          "epoch", at -> Math.floorDiv(at, Values.MICROS_PER_SECOND));

  private static final Map<String, LongUnaryOperator> CALENDAR_PARTS =
      Map.ofEntries(
          Map.entry("millennium", at -> (CalendarMath.year(at) + 999) / 1000),
          Map.entry("century", at -> (CalendarMath.year(at) + 99) / 100),
          Map.entry("decade", at -> CalendarMath.year(at) / 10),
          Map.entry("year", CalendarMath::year),
          Map.entry("isoyear", at -> CalendarMath.year(CalendarMath.thursday(at))),
          Map.entry("quarter", at -> Math.floorMod(CalendarMath.month(at), 12) / 3 + 1L),
          Map.entry("month", at -> Math.floorMod(CalendarMath.month(at), 12) + 1L),
          Map.entry("week", CalendarMath::isoWeek),
          Map.entry("day", CalendarMath::dayOfMonth),
          Map.entry("doy", CalendarMath::dayOfYear),
          Map.entry("dow", at -> CalendarMath.weekday(at) % 7 + 1),
          Map.entry("isodow", CalendarMath::weekday));

  private SqlDates() {}

  private static DateArgument moment(Arguments arguments, int index) {
    return DateArgument.of(arguments, index, Type.TIMESTAMP);
  }

  private static FormulaFunction part(String name, String unit) {
    return new FormulaFunction(name + "(date)", call -> part(call, 0, unit));
  }

  private static Expression extract(Arguments arguments) {
    Map<String, String> units = new TreeMap<>();
    Stream.of(CLOCK_PARTS, CALENDAR_PARTS)
        .forEach(parts -> parts.keySet().forEach(unit -> units.put(unit, unit)));
    return part(arguments, 1, arguments.choice(0, "unit", units));
  }

  private static Expression part(Arguments arguments, int index, String unit) {
    LongUnaryOperator ofClock = CLOCK_PARTS.get(unit);
    return ofClock != null
        ? DateArgument.orTime(arguments, index, Type.TIMESTAMP).map(Type.INT64, ofClock)
        : moment(arguments, index).map(Type.INT64, requireNonNull(CALENDAR_PARTS.get(unit)));
  }

  /** A week starts on Monday. */
  private static Expression truncate(Arguments arguments, boolean goesUp) {
    DateUnit unit = arguments.choice(0, "unit", DateUnit.byName());
    DateArgument date =
        unit.isDayOrLonger()
            ? moment(arguments, 1)
            : DateArgument.orTime(arguments, 1, Type.TIMESTAMP);
    long perValue = date.unit();
    LongUnaryOperator start =
        at ->
            unit == DateUnit.WEEK
                ? (CalendarMath.day(at) + 1 - CalendarMath.weekday(at)) * Values.MICROS_PER_DAY
                : unit.trim(at);
    Operand down = arguments.operand(date.map(date.type(), at -> start.applyAsLong(at) / perValue));
    if (!goesUp) {
      return down.expression();
    }
    Expression steps = date.map(Type.INT64, at -> start.applyAsLong(at) == at ? 0 : 1);
    return arguments.delegate("DateTimeAdd", down, arguments.operand(steps), arguments.get(0));
  }

  private static Expression now(Arguments arguments) {
    return Casts.convert(
        arguments.delegate("DateTimeNowPrecise", arguments.all()), Type.TIMESTAMPTZ);
  }

  private static Expression fromEpoch(Arguments arguments) {
    int digits = arguments.has(1) ? arguments.constantInteger(1, 0, 6) : 3;
    return Casts.convert(
        DateFunctions.fromEpoch(arguments, arguments.number(0), Decimals.powerOfTen(6 - digits)),
        Type.TIMESTAMPTZ);
  }

  /** Text gives text, as in Flink. */
  private static Expression convertZone(Arguments arguments) {
    Expression utc = arguments.delegate("DateTimeToUTC", arguments.get(0), arguments.get(1));
    Expression local =
        arguments.delegate("DateTimeToLocal", arguments.operand(utc), arguments.get(2));
    return arguments.get(0).type().isText() ? Casts.convert(local, Type.TEXT) : local;
  }

  private static DateTimeFormatter compile(String pattern) {
    if (pattern.contains("%")
        || pattern.contains("YY")
        || (pattern.contains("DD") && !pattern.contains("DDD"))) {
      throw new IllegalArgumentException(
          "the pattern %s is not in Java's letters, as 'yyyy-MM-dd HH:mm:ss' is"
              .formatted(Wording.quote(pattern)));
    }
    return new DateTimeFormatterBuilder()
        .parseCaseInsensitive()
        .appendPattern(pattern)
        .parseDefaulting(ChronoField.ERA, 1)
        .toFormatter(Locale.US)
        .withResolverStyle(ResolverStyle.STRICT);
  }

  private static Expression format(Arguments arguments, Expression moment) {
    if (!arguments.has(1)) {
      return Casts.convert(moment, Type.TEXT);
    }
    Setting<DateTimeFormatter> pattern = Setting.of(arguments, 1, SqlDates::compile);
    long unit = new DateArgument(moment).unit();
    return Computed.of(Type.TEXT, moment, pattern.text())
        .canFail(pattern.canFail())
        .by(
            call -> {
              IntFunction<DateTimeFormatter> patterns = pattern.in(call, 1);
              return call.toStrings(
                  row -> {
                    Instant instant =
                        (Instant) Values.fromLong(Type.TIMESTAMPTZ, call.longs(0)[row] * unit);
                    return patterns.apply(row).format(instant.atZone(ZoneId.of("UTC")));
                  });
            });
  }

  private static Expression parse(Arguments arguments) {
    if (!arguments.has(1)) {
      return Casts.convert(moment(arguments, 0).value(), Type.TIMESTAMP);
    }
    Setting<DateTimeFormatter> pattern = Setting.of(arguments, 1, SqlDates::compile);
    return Computed.of(Type.TIMESTAMP, arguments.text(0), pattern.text())
        .canFail()
        .by(
            call -> {
              IntFunction<DateTimeFormatter> patterns = pattern.in(call, 1);
              return call.toLongs(row -> parse(call.text(0).text(row), patterns.apply(row)));
            });
  }

  private static boolean hasClockPart(TemporalAccessor parsed) {
    return Stream.of(ChronoField.values())
        .anyMatch(field -> field.isTimeBased() && parsed.isSupported(field));
  }

  /** A time with an offset is taken to UTC. */
  private static long parse(String text, DateTimeFormatter pattern) {
    try {
      TemporalAccessor best =
          pattern.parseBest(
              text, Instant::from, LocalDateTime::from, LocalDate::from, YearMonth::from);
      if ((best instanceof LocalDate || best instanceof YearMonth)
          && hasClockPart(pattern.parse(text))) {
        throw new DataError(
            text, "has a time that the pattern leaves open; HH is the hour of 24, and hh needs a");
      }
      TemporalAccessor day = best instanceof YearMonth month ? month.atDay(1) : best;
      TemporalAccessor moment = day instanceof LocalDate date ? date.atStartOfDay() : day;
      Instant instant =
          moment instanceof LocalDateTime local
              ? local.toInstant(ZoneOffset.UTC)
              : (Instant) moment;
      if (Dates.isInCalendar(Math.floorDiv(instant.getEpochSecond(), 86_400L))) {
        return Values.toLong(Type.TIMESTAMPTZ, instant.truncatedTo(ChronoUnit.MICROS));
      }
    } catch (DateTimeException e) {
      // It is reported below.
    }
    throw new DataError(text, "is no date that fits the pattern");
  }
}
