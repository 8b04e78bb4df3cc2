package dev.sluice.formula.function;

import dev.sluice.batch.Values;
import dev.sluice.batch.Vector;
import dev.sluice.convert.Conversion;
import dev.sluice.convert.Conversions;
import dev.sluice.convert.DateFormat;
import dev.sluice.convert.Spelling;
import dev.sluice.convert.TypeSpec;
import dev.sluice.failure.Location;
import dev.sluice.failure.Wording;
import dev.sluice.formula.bound.Casts;
import dev.sluice.formula.bound.Coalesce;
import dev.sluice.formula.bound.Computed;
import dev.sluice.formula.bound.Constant;
import dev.sluice.formula.bound.DataError;
import dev.sluice.formula.bound.ExactValues;
import dev.sluice.formula.bound.Expression;
import dev.sluice.formula.bound.Invocation;
import dev.sluice.type.Type;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.IntFunction;

/** Functions that give a value another type. */
final class ConversionFunctions {
  static final List<FormulaFunction> ALL =
      List.of(
          new FormulaFunction(
              "ToNumber(value, [ignoreErrors], [keepNulls], [decimalMark])",
              "The value as a double. Text that is no number is an error; with `ignoreErrors` 1 it"
                  + " is 0, or null if `keepNulls` is 1 too. Null stays null unless `keepNulls` is"
                  + " given as 0. With a `decimalMark`, marks between thousands are allowed.",
              "ToNumber('1.234,5', 0, 1, ',')",
              "1234.5",
              ConversionFunctions::toNumber),
          new FormulaFunction(
              "ToDecimal(value, precision, scale)",
              "A number or text as an exact decimal. Further decimals are rounded, halves away"
                  + " from zero, and too many digits before the point are an error.",
              "ToDecimal('2.675', 5, 2)",
              "2.68",
              ConversionFunctions::toDecimal),
          new FormulaFunction(
              "ToString(value, [decimals], [thousands], [decimalMark])",
              "The value as text. A number can be rounded to some decimals, halves away from zero."
                  + " `thousands` is 1 for a mark between groups of digits, or the mark itself.",
              "ToString(1234.567, 2, 1)",
              "'1,234.57'",
              ConversionFunctions::toText),
          new FormulaFunction(
              "ToDate(value)",
              "The date of a timestamp, of text, or of a number of days since 1899-12-30.",
              "ToDate('2024-05-17 13:45:30')",
              "2024-05-17",
              call -> moment(call).map(Type.DATE, CalendarMath::day)),
          new FormulaFunction(
              "ToDateTime(value)",
              "As `ToDate`, but a timestamp. A fraction of a day is taken to the nearest second.",
              "ToDateTime(45429.5)",
              "2024-05-17 12:00:00",
              call -> Casts.convert(moment(call).value(), Type.TIMESTAMP)),
          new FormulaFunction(
              "DateTimeParse(text, format, [language])",
              "Reads text by the % codes: a date, or a timestamp if the format has a time too."
                  + " The only language is English.",
              "DateTimeParse('17/05/2024', '%d/%m/%Y')",
              "2024-05-17",
              ConversionFunctions::parseDate),
          new FormulaFunction(
              "DateTimeFormat(date, format, [language])",
              "Writes a date or time by the % codes. The only language is English.",
              "DateTimeFormat('2024-05-17', '%a %d %B')",
              "'Fri 17 May'",
              ConversionFunctions::formatDate));

  private static final Map<String, Character> DECIMAL_MARKS = Map.of(".", '.', ",", ',');
  private static final Set<String> GROUPINGS = Set.of(",", ".", " ", "'");
  private static final Map<String, Locale> LANGUAGES =
      new TreeMap<>(Map.of("english", Locale.ENGLISH, "en", Locale.ENGLISH));

  /** The day from which spreadsheets count. */
  private static final long SERIAL_START = LocalDate.of(1899, 12, 30).toEpochDay();

  private static final long SECONDS_PER_DAY = Values.MICROS_PER_DAY / Values.MICROS_PER_SECOND;

  private ConversionFunctions() {}

  private static char decimalMark(Arguments arguments) {
    return arguments.has(3)
        ? arguments.choice(3, "decimal mark", new TreeMap<>(DECIMAL_MARKS))
        : '.';
  }

  private static char usualGrouping(char decimalMark) {
    return decimalMark == '.' ? ',' : '.';
  }

  private static Expression toNumber(Arguments arguments) {
    Expression value =
        arguments
            .get(0)
            .as(
                type -> type.isText() || type.isNumber() || type.equals(Type.BOOLEAN),
                Type.TEXT,
                "ToNumber needs text, a number or a boolean");
    boolean ignoresErrors = arguments.flag(1, false);
    boolean keepsNulls = arguments.flag(2, false);
    char mark = decimalMark(arguments);
    Expression number;
    if (value.type().isText()) {
      Spelling spelling =
          arguments.has(3)
              ? new Spelling(null, mark, usualGrouping(mark), List.of(" "))
              : Spelling.DEFAULT;
      Conversion reading =
          Conversions.fromText(new TypeSpec(Type.DOUBLE, spelling, Location.NOWHERE));
      number =
          ignoresErrors
              ? ignoringErrors(value, reading, keepsNulls)
              : Casts.convert(value, Type.DOUBLE, reading);
    } else {
      number = value.type().isNumber() ? Casts.toDouble(value) : Casts.convert(value, Type.DOUBLE);
    }
    return arguments.has(2) && !keepsNulls
        ? Coalesce.of(List.of(number, new Constant(Type.DOUBLE, 0.0)))
        : number;
  }

  private static Expression toDecimal(Arguments arguments) {
    int precision = arguments.constantInteger(1, 1, Type.MAX_PRECISION);
    Expression value =
        arguments
            .get(0)
            .as(
                type -> type.isText() || type.isNumber(),
                Type.TEXT,
                "ToDecimal needs text or a number");
    return RoundingCast.to(
        Type.decimal(precision, arguments.constantInteger(2, 0, precision)), value, arguments);
  }

  private static Expression ignoringErrors(
      Expression text, Conversion reading, boolean keepsNulls) {
    return Computed.of(Type.DOUBLE, text)
        .by(
            call -> {
              Vector read = reading.convert(call.text(0), call.rows(), (row, value, reason) -> {});
              double[] numbers = read.asDoubles().values();
              return call.toDoubles(
                  row -> !read.isNull(row) ? numbers[row] : keepsNulls ? call.setNull(row) : 0);
            });
  }

  private static Expression toText(Arguments arguments) {
    if (!arguments.has(1)) {
      return Casts.convert(arguments.get(0).expression(), Type.TEXT);
    }
    char mark = decimalMark(arguments);
    return new FixedPointText(grouping(arguments, mark), mark)
        .bind(arguments.number(0), arguments.integer(1));
  }

  private static char grouping(Arguments arguments, char decimalMark) {
    Optional<Object> given =
        arguments.has(2) ? Constant.valueOf(arguments.get(2).expression()) : Optional.empty();
    if (!(given.orElse(0) instanceof String mark)) {
      return arguments.flag(2, false) ? usualGrouping(decimalMark) : FixedPointText.NO_GROUPING;
    }
    if (!GROUPINGS.contains(mark) || mark.charAt(0) == decimalMark) {
      throw arguments.wrong(2, "1, or a comma, point, space or ' that is not the decimal mark,");
    }
    return mark.charAt(0);
  }

  private static DateArgument moment(Arguments arguments) {
    if (!arguments.get(0).type().isNumber()) {
      return DateArgument.of(arguments, 0, Type.TIMESTAMPTZ);
    }
    return new DateArgument(
        Computed.of(Type.TIMESTAMP, Casts.toDouble(arguments.number(0)))
            .canFail()
            .by(call -> call.toLongs(row -> fromSerial(call, row))));
  }

  private static long fromSerial(Invocation call, int row) {
    long seconds = Math.round(call.doubles(0)[row] * (double) SECONDS_PER_DAY);
    long moment =
        ExactValues.plus(
            ExactValues.times(seconds, Values.MICROS_PER_SECOND),
            SERIAL_START * Values.MICROS_PER_DAY);
    if (!CalendarMath.isInCalendar(moment)) {
      throw new DataError(
          call.describe(0, row),
          "is not in the years 1 to 9999 when taken as days since 1899-12-30");
    }
    return moment;
  }

  private static Setting<DateFormat> format(
      Arguments arguments, Function<String, DateFormat> compiler) {
    if (arguments.has(2)) {
      arguments.choice(2, "language", LANGUAGES);
    }
    return Setting.of(arguments, 1, compiler.andThen(ConversionFunctions::requireCodes));
  }

  /** A pattern in another language's style, such as yyyy-MM-dd, would only stand for itself. */
  private static DateFormat requireCodes(DateFormat format) {
    if (!format.hasDate() && !format.hasTime()) {
      throw new IllegalArgumentException(
          "the format " + Wording.quote(format.toString()) + " has no % codes, as '%Y-%m-%d' has");
    }
    return format;
  }

  /** The format must be a constant, since it decides the type. */
  private static Expression parseDate(Arguments arguments) {
    DateFormat format = format(arguments, DateFormat::compileForReading).fixed();
    if (format == null) {
      throw arguments.wrong(1, "a format in quotes");
    }
    Conversion reading = Conversions.fromText(TypeSpec.of(format.type(), format.toString()));
    return Casts.convert(arguments.text(0), format.type(), reading);
  }

  private static Expression formatDate(Arguments arguments) {
    DateArgument date = DateArgument.orTime(arguments, 0, Type.TIMESTAMPTZ);
    Setting<DateFormat> format = format(arguments, DateFormat::compile);
    if (date.isTime() && (format.fixed() == null || format.fixed().hasDate())) {
      throw arguments.wrong(1, "a format in quotes with only the codes of a time of day");
    }
    Type type = date.type();
    return Computed.of(Type.TEXT, date.value(), format.text())
        .canFail(format.canFail())
        .by(
            call -> {
              long[] dates = call.longs(0);
              IntFunction<DateFormat> formats = format.in(call, 1);
              return call.toText((row, out) -> formats.apply(row).print(type, dates[row], out));
            });
  }
}
