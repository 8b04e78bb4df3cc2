package dev.sluice.importers.alteryx.field;

import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** The type that Text Input gives a column, which a workflow seldom saves. */
public final class TypeInference {
  private static final Pattern WHOLE = Pattern.compile("0|-?[1-9]\\d*");
  private static final Pattern FRACTION =
      Pattern.compile("-?(?:0|[1-9]\\d*|(?=\\.\\d))(?:\\.\\d*)?(?:[eE][-+]\\d{1,2})?");
  private static final Pattern TRUTH = Pattern.compile("(?i)true|false");
  private static final String DAY = "\\d{4}-\\d\\d-\\d\\d";
  private static final String CLOCK = "(?:[01]\\d|2[0-3]):[0-5]\\d:[0-5]\\d";

  private TypeInference() {}

  /** The narrowest type for the values that are not null. */
  public static AlteryxType of(List<String> values) {
    List<String> filled = values.stream().filter(value -> !value.isEmpty()).toList();
    if (filled.isEmpty()) {
      return values.isEmpty() ? AlteryxType.BOOL : AlteryxType.TEXT;
    }
    AlteryxType text =
        AlteryxType.text(filled.stream().mapToInt(String::length).max().orElseThrow());
    if (filled.stream().allMatch(WHOLE.asMatchPredicate())) {
      return whole(filled.stream().map(BigInteger::new).toList()).orElse(text);
    }
    if (filled.stream().allMatch(FRACTION.asMatchPredicate())) {
      return AlteryxType.DOUBLE;
    }
    if (filled.stream().allMatch(TRUTH.asMatchPredicate())) {
      return AlteryxType.BOOL;
    }
    if (filled.stream().allMatch(value -> value.matches(CLOCK))) {
      return AlteryxType.TIME;
    }
    if (filled.stream().allMatch(value -> value.matches(DAY) && exists(value))) {
      return AlteryxType.DATE;
    }
    return filled.stream().allMatch(value -> value.matches(DAY + " " + CLOCK) && exists(value))
        ? AlteryxType.DATETIME
        : text;
  }

  private static Optional<AlteryxType> whole(List<BigInteger> numbers) {
    int bits = numbers.stream().mapToInt(BigInteger::bitLength).max().orElseThrow();
    if (bits <= Byte.SIZE && numbers.stream().allMatch(number -> number.signum() >= 0)) {
      return Optional.of(AlteryxType.named("Byte"));
    }
    return Stream.of(Short.SIZE, Integer.SIZE, Long.SIZE)
        .filter(size -> bits < size)
        .findFirst()
        .map(size -> AlteryxType.named("Int" + size));
  }

  private static boolean exists(String day) {
    try {
      return LocalDate.parse(StringUtils.substringBefore(day, " ")).getYear() >= 1400;
    } catch (DateTimeException e) {
      return false;
    }
  }
}
