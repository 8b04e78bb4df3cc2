package dev.sluice.formula.function;

import static dev.sluice.formula.function.SqlFunctions.calculate;
import static dev.sluice.formula.function.SqlFunctions.nullIfAnyIs;
import static dev.sluice.formula.function.SqlFunctions.renamed;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.sluice.convert.Utf8;
import dev.sluice.formula.bound.Casts;
import dev.sluice.formula.bound.Computed;
import dev.sluice.formula.bound.Constant;
import dev.sluice.formula.bound.DataError;
import dev.sluice.formula.bound.Expression;
import dev.sluice.formula.bound.Invocation;
import dev.sluice.formula.bound.Operand;
import dev.sluice.formula.syntax.Operator;
import dev.sluice.formula.text.Slice;
import dev.sluice.option.Limit;
import dev.sluice.type.Type;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.StringUtils;

/** SQL's functions on text. */
final class SqlTexts {
  static final List<FormulaFunction> ALL =
      List.of(
          new FormulaFunction("CONCAT(value, ...)", SqlTexts::concatenate),
          new FormulaFunction("CONCAT_WS(separator, value, ...)", SqlTexts::separate),
          renamed("UPPER(text)", "Uppercase"),
          renamed("LOWER(text)", "LowerCase"),
          renamed("INITCAP(text)", "TitleCase"),
          renamed("REVERSE(text)", "ReverseString"),
          renamed("CHR(code)", "CharFromInt"),
          renamed("MD5(text)", "MD5_UTF8"),
          new FormulaFunction(
              "SHA1(text)", call -> CodeFunctions.hash(call, DigestUtils::getSha1Digest)),
          new FormulaFunction(
              "SHA512(text)", call -> CodeFunctions.hash(call, DigestUtils::getSha512Digest)),
          onLongs(
              "ASCII(text)",
              text -> text.isEmpty() ? 0 : Utf8.codePointAt(text.bytes(), text.start())),
          onLongs("CHAR_LENGTH(text)", Scan::length),
          onLongs("OCTET_LENGTH(text)", Slice::size),
          new FormulaFunction("SUBSTRING(text, start, [count])", call -> substring(call, false)),
          new FormulaFunction("SUBSTR(text, start, [count])", call -> substring(call, true)),
          new FormulaFunction("LEFT(text, count)", call -> end(call, "Left")),
          new FormulaFunction("RIGHT(text, count)", call -> end(call, "Right")),
          new FormulaFunction("BTRIM(text, [characters])", call -> trim(call, "Trim")),
          new FormulaFunction("LTRIM(text, [characters])", call -> trim(call, "TrimLeft")),
          new FormulaFunction("RTRIM(text, [characters])", call -> trim(call, "TrimRight")),
          new FormulaFunction(
              "INSTR(text, target)", call -> position(call, call.get(0), call.get(1))),
          new FormulaFunction("LOCATE(target, text, [start])", SqlTexts::locate),
          new FormulaFunction("OVERLAY(text, replacement, start, [count])", SqlTexts::overlay),
          new FormulaFunction("LPAD(text, length, [padding])", call -> pad(call, true)),
          new FormulaFunction("RPAD(text, length, [padding])", call -> pad(call, false)),
          new FormulaFunction("REPEAT(text, count)", SqlTexts::repeat),
          new FormulaFunction("TRANSLATE(text, from, to)", SqlTexts::translate),
          new FormulaFunction(
              "SPLIT_INDEX(text, separator, index)", call -> part(call, call.integer(2))),
          new FormulaFunction("SPLIT_PART(text, separator, position)", SqlTexts::numberedPart),
          new FormulaFunction("STARTSWITH(text, start)", call -> hasEnd(call, "StartsWith")),
          new FormulaFunction("ENDSWITH(text, end)", call -> hasEnd(call, "EndsWith")),
          new FormulaFunction("IS_DIGIT(text)", call -> isAll(call, Character::isDigit)),
          new FormulaFunction("IS_ALPHA(text)", call -> isAll(call, Character::isLetter)),
          new FormulaFunction(
              "IS_DECIMAL(text)", call -> call.delegate("IsNumber", call.get(0), call.constant(1))),
          new FormulaFunction("HEX(value)", SqlTexts::hexadecimal),
          new FormulaFunction(
              "TO_BASE64(text)", call -> encode(call, Base64.getEncoder()::encodeToString)));

  private SqlTexts() {}

  private static FormulaFunction onLongs(String signature, ToLongFunction<Slice> work) {
    return new FormulaFunction(
        signature, call -> SearchFunctions.measure(call, Computed.Nulls.GIVE_NULL, work));
  }

  private static List<Expression> asTexts(Arguments arguments) {
    return arguments.all().stream().map(one -> Casts.convert(one.expression(), Type.TEXT)).toList();
  }

  private static Expression concatenate(Arguments arguments) {
    return join(asTexts(arguments));
  }

  private static Expression join(List<Expression> texts) {
    return Computed.of(Type.TEXT, texts)
        .by(
            call -> {
              List<Slice> parts = IntStream.range(0, texts.size()).mapToObj(call::slice).toList();
              return call.toText((row, out) -> parts.forEach(part -> part.at(row).copyTo(out)));
            });
  }

  /** Null values are left out. */
  private static Expression separate(Arguments arguments) {
    return Computed.of(Type.TEXT, asTexts(arguments))
        .nulls(Computed.Nulls.ARE_PASSED)
        .by(
            call ->
                call.toStrings(
                    row -> {
                      if (call.text(0).isNull(row)) {
                        return Integer.toString(call.setNull(row));
                      }
                      return IntStream.range(1, arguments.all().size())
                          .filter(part -> !call.text(part).isNull(row))
                          .mapToObj(part -> call.text(part).text(row))
                          .collect(joining(call.text(0).text(row)));
                    }));
  }

  /** In the standard, the count includes any positions before the first. */
  private static Expression substring(Arguments arguments, boolean countsFromEnd) {
    Expression count =
        arguments.has(2) ? arguments.integer(2) : new Constant(Type.INT64, Long.MAX_VALUE);
    Expression checked =
        Constant.isWithin(count, 0, Long.MAX_VALUE) ? count : notNegative(count, Long.MAX_VALUE);
    return Computed.of(Type.TEXT, arguments.text(0), arguments.integer(1), checked)
        .by(
            call -> {
              long[] starts = call.longs(1);
              long[] counts = call.longs(2);
              return call.toSlices(
                  (row, text) -> {
                    long start = Math.max(starts[row], Integer.MIN_VALUE);
                    if (countsFromEnd && start <= 0) {
                      start = start == 0 ? 1 : start + Scan.length(text) + 1;
                    }
                    text.startAt(Scan.afterFirst(text, start - 1));
                    text.endAt(Scan.afterFirst(text, counts[row] + Math.min(0, start - 1)));
                  });
            });
  }

  private static Expression notNegative(Expression count, long most) {
    return Computed.of(Type.INT64, count)
        .canFail()
        .by(
            call ->
                call.toLongs(
                    row -> {
                      long value = call.longs(0)[row];
                      if (value < 0 || value > most) {
                        throw new DataError(
                            call.describe(0, row),
                            value < 0
                                ? "is a negative length"
                                : "is too long a length: " + Limit.RECORD_BYTES);
                      }
                      return value;
                    }));
  }

  /** A negative count gives empty text. */
  private static Expression end(Arguments arguments, String formulaName) {
    Expression count =
        arguments.delegate(
            "Bound",
            arguments.operand(arguments.integer(1)),
            arguments.constant(0),
            arguments.constant(Long.MAX_VALUE));
    return arguments.delegate(formulaName, arguments.get(0), arguments.operand(count));
  }

  private static Expression trim(Arguments arguments, String formulaName) {
    return arguments.delegate(
        formulaName,
        arguments.get(0),
        arguments.has(1) ? arguments.get(1) : arguments.constant(" "));
  }

  private static Expression position(Arguments arguments, Operand text, Operand target) {
    Operand fromZero = arguments.operand(arguments.delegate("FindString", text, target));
    return calculate(fromZero, Operator.PLUS, arguments.constant(1)).expression();
  }

  private static Expression locate(Arguments arguments) {
    if (!arguments.has(2)) {
      return position(arguments, arguments.get(1), arguments.get(0));
    }
    return Computed.of(Type.INT64, arguments.text(0), arguments.text(1), arguments.integer(2))
        .by(
            call -> {
              Slice target = call.slice(0);
              Slice text = call.slice(1);
              return call.toLongs(
                  row -> {
                    text.at(row)
                        .startAt(Scan.afterFirst(text, Math.max(1, call.longs(2)[row]) - 1));
                    int found = Scan.find(text, target.at(row));
                    return found == Scan.NOT_FOUND ? 0 : Scan.countBefore(text.at(row), found) + 1L;
                  });
            });
  }

  private static Expression overlay(Arguments arguments) {
    Operand text = arguments.get(0);
    Operand before = calculate(arguments.get(2), Operator.MINUS, arguments.constant(1));
    Operand count =
        arguments.has(3)
            ? arguments.get(3)
            : arguments.operand(arguments.delegate("Length", arguments.get(1)));
    Expression kept = notNegative(Casts.convert(before.expression(), Type.INT64), Long.MAX_VALUE);
    return join(
        List.of(
            arguments.delegate("Left", text, arguments.operand(kept)),
            arguments.text(1),
            arguments.delegate("Substring", text, calculate(before, Operator.PLUS, count))));
  }

  /** Longer text is cut to the length, and the padding repeats whole. */
  private static Expression pad(Arguments arguments, boolean atStart) {
    Expression length = notNegative(arguments.integer(1), Limit.RECORD_BYTES.value());
    Expression padding = arguments.has(2) ? arguments.text(2) : new Constant(Type.TEXT, " ");
    return Computed.of(Type.TEXT, arguments.text(0), length, padding)
        .by(
            call -> {
              Slice text = call.slice(0);
              Slice filler = call.slice(2);
              return call.toText(
                  (row, out) -> {
                    text.at(row).endAt(Scan.afterFirst(text, call.longs(1)[row]));
                    long missing = call.longs(1)[row] - Scan.length(text);
                    if (!atStart) {
                      text.copyTo(out);
                    }
                    for (;
                        missing > 0 && !filler.at(row).isEmpty();
                        missing -= Scan.length(filler)) {
                      filler.endAt(Scan.afterFirst(filler, missing)).copyTo(out);
                    }
                    if (atStart) {
                      text.copyTo(out);
                    }
                  });
            });
  }

  private static Expression repeat(Arguments arguments) {
    int longest = Limit.RECORD_BYTES.value();
    return Computed.of(Type.TEXT, arguments.text(0), arguments.integer(1))
        .canFail()
        .by(
            call ->
                call.toStrings(
                    row -> {
                      long count = call.text(0).length(row) == 0 ? 0 : call.longs(1)[row];
                      if ((double) count * call.text(0).length(row) > longest) {
                        throw new DataError(
                            call.describe(1, row), "is too often: " + Limit.RECORD_BYTES);
                      }
                      return call.text(0).text(row).repeat((int) Math.max(0, count));
                    }));
  }

  private static Expression translate(Arguments arguments) {
    return Computed.of(Type.TEXT, arguments.texts(3))
        .by(
            call ->
                call.toText(
                    (row, out) -> {
                      int[] from = call.text(1).text(row).codePoints().toArray();
                      int[] to = call.text(2).text(row).codePoints().toArray();
                      for (int next : call.text(0).text(row).codePoints().toArray()) {
                        int index = ArrayUtils.indexOf(from, next);
                        if (index < to.length) {
                          Utf8.add(index < 0 ? next : to[index], out);
                        }
                      }
                    }));
  }

  /** A part that is missing is empty here. A negative position counts from the end. */
  private static Expression numberedPart(Arguments arguments) {
    return Computed.of(Type.TEXT, arguments.text(0), arguments.text(1), arguments.integer(2))
        .by(
            call ->
                call.toStrings(
                    row -> {
                      String[] parts = split(call, row);
                      long position = call.longs(2)[row];
                      long index = position < 0 ? parts.length + position : position - 1;
                      return index < 0 || index >= parts.length ? "" : parts[(int) index];
                    }));
  }

  private static String[] split(Invocation call, int row) {
    String text = call.text(0).text(row);
    return call.text(1).length(row) == 0
        ? new String[] {text}
        : StringUtils.splitByWholeSeparatorPreserveAllTokens(text, call.text(1).text(row));
  }

  /** A part that is missing is null. */
  private static Expression part(Arguments arguments, Expression index) {
    return Computed.of(Type.TEXT, arguments.text(0), arguments.text(1), index)
        .by(
            call ->
                call.toText(
                    (row, out) -> {
                      String[] parts = split(call, row);
                      long wanted = call.longs(2)[row];
                      if (wanted < 0 || wanted >= parts.length) {
                        call.setNull(row);
                      } else {
                        out.add(parts[(int) wanted].getBytes(UTF_8));
                      }
                    }));
  }

  private static Expression hasEnd(Arguments arguments, String formulaName) {
    return nullIfAnyIs(
        arguments,
        arguments.delegate(formulaName, arguments.get(0), arguments.get(1), arguments.constant(0)));
  }

  private static Expression isAll(Arguments arguments, IntPredicate kind) {
    return TestFunctions.hasOnly(arguments, kind, kind.negate());
  }

  private static Expression hexadecimal(Arguments arguments) {
    return arguments.get(0).type().isNumber()
        ? arguments.delegate(
            "Uppercase", arguments.operand(arguments.delegate("IntToHex", arguments.all())))
        : encode(arguments, HexFormat.of().withUpperCase()::formatHex);
  }

  private static Expression encode(Arguments arguments, Function<byte[], String> encoder) {
    Expression value =
        arguments
            .get(0)
            .as(
                type -> type.storage() == Type.Storage.BYTES,
                Type.TEXT,
                arguments.function() + " needs text or bytes");
    return Computed.of(Type.TEXT, value)
        .by(call -> call.toStrings(row -> encoder.apply(call.text(0).copyBytes(row))));
  }
}
