package dev.sluice.importers.datacleaner;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A date mask of Joda-Time, with which DataCleaner reads dates.
 *
 * @param shape a pattern for the texts that both read alike, which have years of four digits
 * @param format the mask in Sluice's codes
 * @param doubtful a pattern for other texts that DataCleaner may read with it
 * @param isPacked whether it has no separators
 */
record AnalysisDateMask(String shape, String format, String doubtful, boolean isPacked) {
  private static final Pattern SUPPORTED =
      Pattern.compile(
          "yyyyMMdd|ddMMyyyy|MMddyyyy|(?:yyyy_MM?_dd?|dd?_MM?_yyyy|MM?_dd?_yyyy)"
                  .replace("_", "[-./ ]")
              + "(?:(?: |'T')HH?:mm(?::ss(?:\\.S{1,3})?)?)?");
  private static final Pattern PART = Pattern.compile("([a-zA-Z])\\1*|[^']");
  private static final String SHORT = "\\d\\d?";
  private static final String ODD_YEAR = "([-+]\\d+|\\d{1,3}|\\d{5,}|0\\d{3})";

  static AnalysisDateMask of(String mask) {
    if (!SUPPORTED.matcher(mask).matches()) {
      throw AnalysisProperties.unsupported("Date masks", mask);
    }
    boolean isPacked = mask.matches("\\w+");
    StringBuilder shape = new StringBuilder();
    StringBuilder format = new StringBuilder();
    for (Matcher parts = PART.matcher(mask); parts.find(); ) {
      String part = parts.group();
      char letter = part.charAt(0);
      shape.append(
          switch (letter) {
            case 'y' -> "[1-9]\\d{3}";
            case 'M' -> isPacked ? "(0[1-9]|1[0-2])" : "(0?[1-9]|1[0-2])";
            case 'd', 'H', 'm', 's' -> isPacked ? "\\d\\d" : SHORT;
            case 'S' -> "\\d{1," + part.length() + "}";
            case '.' -> "\\.";
            default -> part;
          });
      int code = "yMdHmsS".indexOf(letter);
      format.append(code < 0 ? part : "%" + "YmdHMSf".charAt(code));
    }
    String doubtful =
        mask.startsWith("y")
            ? String.join("\\D", ODD_YEAR, SHORT, SHORT)
            : String.join("\\D", SHORT, SHORT, ODD_YEAR);
    return new AnalysisDateMask(
        shape.toString(), format.toString(), doubtful + "(\\D.*)?", isPacked);
  }
}
