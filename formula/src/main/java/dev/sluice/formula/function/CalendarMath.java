package dev.sluice.formula.function;

import static dev.sluice.batch.Values.MICROS_PER_DAY;

import dev.sluice.batch.Values;
import dev.sluice.convert.Dates;
import dev.sluice.formula.bound.ExactValues;

/**
 * Calendar arithmetic on moments, which are microseconds since 1970. Months are counted from
 * January of the year 0. The calendar repeats every 400 years, which covers any year at all.
 */
final class CalendarMath {
  private static final int CYCLE_DAYS = 146_097;
  private static final int CYCLE_MONTHS = 400 * 12;
  private static final int MONTHS_OF_YEAR_0 = 12;

  /** Far beyond the last valid year, and far within what a moment can hold. */
  private static final long MOST_MONTHS = 20_000 * 12;

  private CalendarMath() {}

  /** Whether the moment lies in the years 1 to 9999. */
  static boolean isInCalendar(long moment) {
    return Dates.isInCalendar(day(moment));
  }

  static long day(long moment) {
    return Math.floorDiv(moment, MICROS_PER_DAY);
  }

  static long secondOfDay(long moment) {
    return Math.floorMod(moment, MICROS_PER_DAY) / Values.MICROS_PER_SECOND;
  }

  static int dayOfMonth(long moment) {
    return inFirstCycle(day(moment)) % 100;
  }

  static long year(long moment) {
    return Math.floorDiv(month(moment), 12);
  }

  static long dayOfYear(long moment) {
    return day(moment) - day(startOfMonth(12 * year(moment))) + 1;
  }

  /** From 1 for Monday to 7. */
  static long weekday(long moment) {
    return Math.floorMod(day(moment) + 3, 7) + 1L;
  }

  /** The Thursday of the moment's ISO week, which decides that week's year and number. */
  static long thursday(long moment) {
    return moment + (4 - weekday(moment)) * MICROS_PER_DAY;
  }

  static long isoWeek(long moment) {
    return (dayOfYear(thursday(moment)) + 6) / 7;
  }

  static long month(long moment) {
    long day = day(moment);
    int yearMonth = inFirstCycle(day) / 100;
    long cycles = Math.floorDiv(day - Dates.FIRST_DAY, CYCLE_DAYS);
    return cycles * CYCLE_MONTHS + yearMonth / 100 * 12L + yearMonth % 100 - 1;
  }

  static long startOfMonth(long month) {
    long cycles = Math.floorDiv(month - MONTHS_OF_YEAR_0, CYCLE_MONTHS);
    int inCycle = (int) (month - cycles * CYCLE_MONTHS);
    return (Dates.day(inCycle / 12, inCycle % 12 + 1, 1) + cycles * CYCLE_DAYS) * MICROS_PER_DAY;
  }

  /**
   * Stops at the last day of a shorter month. Too large a count gives {@link ExactValues#UNFIT}.
   */
  static long plusMonths(long moment, long count) {
    if (count < -MOST_MONTHS || count > MOST_MONTHS) {
      return ExactValues.UNFIT;
    }
    long target = month(moment) + count;
    long sameDay = startOfMonth(target) + (dayOfMonth(moment) - 1) * MICROS_PER_DAY;
    long lastDay = startOfMonth(target + 1) - MICROS_PER_DAY;
    return Math.min(sameDay, lastDay) + Math.floorMod(moment, MICROS_PER_DAY);
  }

  /** A month is complete once the same day and time have come round. */
  static long monthsBetween(long later, long earlier) {
    if (later < earlier) {
      return -monthsBetween(earlier, later);
    }
    long laterMonth = month(later);
    long earlierMonth = month(earlier);
    boolean isShort = later - startOfMonth(laterMonth) < earlier - startOfMonth(earlierMonth);
    return laterMonth - earlierMonth - (isShort ? 1 : 0);
  }

  private static int inFirstCycle(long day) {
    return Dates.yearMonthDay(Dates.FIRST_DAY + Math.floorMod(day - Dates.FIRST_DAY, CYCLE_DAYS));
  }
}
