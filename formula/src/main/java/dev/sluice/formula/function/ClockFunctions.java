package dev.sluice.formula.function;

import dev.sluice.batch.Values;
import dev.sluice.convert.Decimals;
import dev.sluice.convert.ValueWriters;
import dev.sluice.failure.Wording;
import dev.sluice.formula.bound.Casts;
import dev.sluice.formula.bound.Computed;
import dev.sluice.formula.bound.Constant;
import dev.sluice.formula.bound.DataError;
import dev.sluice.formula.bound.Expression;
import dev.sluice.type.Type;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.TreeSet;
import java.util.function.IntFunction;

/** The time of the run, and time zones. The machine's own zone is never used. */
final class ClockFunctions {
  static final List<FormulaFunction> ALL =
      List.of(
          new FormulaFunction(
              "DateTimeNow([zone])",
              "The second at which the run started, as a timestamp in UTC or in the zone.",
              "DateTimeDiff(DateTimeNow('Asia/Tokyo'), DateTimeNow(), 'hours')",
              "9",
              ClockFunctions::now),
          new FormulaFunction(
              "DateTimeToday([zone])",
              "The date on which the run started, in UTC or in the zone.",
              "DateTimeToday() = ToDate(DateTimeNow())",
              "true",
              call -> new DateArgument(now(call)).map(Type.DATE, CalendarMath::day)),
          new FormulaFunction(
              "DateTimeStart([zone])",
              "The same as `DateTimeNow`.",
              "DateTimeStart() = DateTimeNow()",
              "true",
              ClockFunctions::now),
          new FormulaFunction(
              "DateTimeNowPrecise([digits], [zone])",
              "As `DateTimeNow`, with so many decimals of a second: 3, or up to 6.",
              "DateTimeNowPrecise(0) = DateTimeNow()",
              "true",
              ClockFunctions::preciseNow),
          new FormulaFunction(
              "DateTimeFirstOfMonth([zone])",
              "The start of the month in which the run started.",
              "DateTimeDay(DateTimeFirstOfMonth())",
              "1",
              call -> ofThisMonth(call, "firstofmonth")),
          new FormulaFunction(
              "DateTimeLastOfMonth([zone])",
              "The last second of the month in which the run started.",
              "DateTimeHour(DateTimeLastOfMonth())",
              "23",
              call -> ofThisMonth(call, "lastofmonth")),
          new FormulaFunction(
              "DateTimeToLocal(timestamp, zone)",
              "What clocks in the zone show at a time in UTC.",
              "DateTimeToLocal('2024-07-01 12:00:00', 'Europe/Berlin')",
              "2024-07-01 14:00:00",
              call ->
                  shift(DateArgument.of(call, 0, Type.TIMESTAMPTZ), call, ClockFunctions::toLocal)),
          new FormulaFunction(
              "DateTimeToUTC(timestamp, [zone])",
              "The time in UTC when clocks in the zone show the timestamp. A time that they skip is"
                  + " an error, and one that they repeat is the earlier. Only a `timestamptz` needs"
                  + " no zone.",
              "DateTimeToUTC('2024-01-01 12:00:00', 'America/New_York')",
              "2024-01-01 17:00:00",
              ClockFunctions::toUtc));

  /** Moves a moment by a zone's offset. */
  private interface Shift {
    long apply(long moment, ZoneId zone);
  }

  private ClockFunctions() {}

  private static Expression now(Arguments arguments) {
    Instant start = startOfRun(arguments).truncatedTo(ChronoUnit.SECONDS);
    Expression utc = new Constant(Type.TIMESTAMP, LocalDateTime.ofInstant(start, ZoneOffset.UTC));
    return arguments.has(0)
        ? shift(new DateArgument(utc), arguments, ClockFunctions::toLocal)
        : utc;
  }

  private static Expression preciseNow(Arguments arguments) {
    long unit =
        Decimals.powerOfTen(6 - (arguments.has(0) ? arguments.constantInteger(0, 0, 6) : 3));
    long micros = Values.toLong(Type.TIMESTAMPTZ, startOfRun(arguments));
    Expression utc =
        new Constant(Type.TIMESTAMP, Values.fromLong(Type.TIMESTAMP, micros - micros % unit));
    return arguments.has(1)
        ? shift(new DateArgument(utc), arguments, ClockFunctions::toLocal)
        : utc;
  }

  static Instant startOfRun(Arguments arguments) {
    return arguments.context().step().run().start().truncatedTo(ChronoUnit.MICROS);
  }

  private static Expression ofThisMonth(Arguments arguments, String end) {
    return arguments.delegate(
        "DateTimeTrim", arguments.operand(now(arguments)), arguments.constant(end));
  }

  private static Expression toUtc(Arguments arguments) {
    DateArgument time = DateArgument.of(arguments, 0, Type.TIMESTAMP);
    if (time.type().equals(Type.TIMESTAMPTZ)) {
      return Casts.convert(time.value(), Type.TIMESTAMP);
    }
    if (!arguments.has(1)) {
      throw arguments.mistake(
          0, "DateTimeToUTC needs the zone of this time too, as in DateTimeToUTC(t, 'Asia/Tokyo')");
    }
    return shift(time, arguments, ClockFunctions::fromLocal);
  }

  /** The zone is the last argument. */
  private static Expression shift(DateArgument time, Arguments arguments, Shift shift) {
    Setting<ZoneId> zone = Setting.of(arguments, arguments.all().size() - 1, ClockFunctions::zone);
    return Computed.of(Type.TIMESTAMP, Casts.convert(time.value(), Type.TIMESTAMP), zone.text())
        .canFail()
        .by(
            call -> {
              long[] moments = call.longs(0);
              IntFunction<ZoneId> zones = zone.in(call, 1);
              return call.toLongs(
                  row -> {
                    long shifted = shift.apply(moments[row], zones.apply(row));
                    if (!CalendarMath.isInCalendar(shifted)) {
                      throw new DataError(call.describe(0, row), "would leave the years 1 to 9999");
                    }
                    return shifted;
                  });
            });
  }

  private static long toLocal(long moment, ZoneId zone) {
    Instant instant = (Instant) Values.fromLong(Type.TIMESTAMPTZ, moment);
    return moment + micros(zone.getRules().getOffset(instant));
  }

  private static long fromLocal(long moment, ZoneId zone) {
    LocalDateTime local = (LocalDateTime) Values.fromLong(Type.TIMESTAMP, moment);
    List<ZoneOffset> offsets = zone.getRules().getValidOffsets(local);
    if (offsets.isEmpty()) {
      throw new DataError(
          ValueWriters.text(Type.TIMESTAMP, Values.vectorOf(Type.TIMESTAMP, List.of(local)), 0),
          "is skipped when the clocks change in " + zone);
    }
    return moment - micros(offsets.get(0));
  }

  private static long micros(ZoneOffset offset) {
    return offset.getTotalSeconds() * Values.MICROS_PER_SECOND;
  }

  private static ZoneId zone(String name) {
    try {
      return ZoneId.of(name.strip());
    } catch (DateTimeException e) {
      throw new IllegalArgumentException(
          Wording.unknown("time zone", name, new TreeSet<>(ZoneId.getAvailableZoneIds())), e);
    }
  }
}
