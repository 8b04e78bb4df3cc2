package dev.sluice.components.match.model;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * Gives a date one spelling, as eight digits. It checks little, since a date with a typo is still
 * worth comparing. Where day and month could be either way round, the {@link Judge} tries both.
 */
final class DateSpellings {
  private static final String MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec ";
  private static final String PART = "(\\d{1,2}|[a-z]{3,9})(?:st|nd|rd|th)?";
  private static final String GAP = "[-/., ]+";

  /** With any other time of day, a value is no date. */
  private static final String TIME = "(?:[t ]0?0:00(?::00[.0]*)?z?)?";

  private static final Pattern YEAR_FIRST =
      Pattern.compile("(\\d{4}|3[2-9]|[4-9]\\d)" + GAP + PART + GAP + PART + TIME);
  private static final Pattern YEAR_LAST =
      Pattern.compile(PART + GAP + PART + GAP + "(\\d{4}|\\d\\d)" + TIME);
  private static final Pattern DIGITS = Pattern.compile("[12]\\d{3}[0-3]\\d[0-3]\\d");

  private DateSpellings() {}

  static boolean isDate(String text) {
    return DIGITS.matcher(digitsOf(text)).matches();
  }

  /** Text that is no date stays as it is. */
  static String digitsOf(String text) {
    Matcher date = YEAR_FIRST.matcher(text);
    if (date.matches()) {
      return year(date.group(1)) + monthAndDay(date.group(2), date.group(3));
    }
    date = YEAR_LAST.matcher(text);
    return date.matches() ? year(date.group(3)) + monthAndDay(date.group(2), date.group(1)) : text;
  }

  /** A wrong century still leaves two dates alike. */
  private static String year(String digits) {
    return digits.length() == 4 ? digits : (digits.charAt(0) < '3' ? "20" : "19") + digits;
  }

  private static String monthAndDay(String month, String day) {
    boolean isSwapped =
        Character.isLetter(day.charAt(0))
            || (!Character.isLetter(month.charAt(0)) && Integer.parseInt(month) > 12);
    return isSwapped ? twoDigits(day) + twoDigits(month) : twoDigits(month) + twoDigits(day);
  }

  private static String twoDigits(String part) {
    int month = part.length() < 3 ? -1 : MONTHS.indexOf(part.substring(0, 3) + " ");
    return StringUtils.leftPad(month < 0 ? part : Integer.toString(month / 4 + 1), 2, '0');
  }
}
