package dev.sluice.formula.function;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.convert.Utf8;
import dev.sluice.formula.bound.Computed;
import dev.sluice.formula.bound.Expression;
import dev.sluice.formula.text.Slice;
import dev.sluice.type.Type;
import java.nio.charset.Charset;
import java.security.MessageDigest;
import java.text.Normalizer;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.codec.language.Soundex;
import org.apache.commons.lang3.StringUtils;

/** Character codes, hashes and identifiers. */
final class CodeFunctions {
  static final List<FormulaFunction> ALL =
      List.of(
          new FormulaFunction(
              "CharFromInt(code)",
              "The character with that Unicode number. It is null for 0 and where there is none.",
              "CharFromInt(8364)",
              "'€'",
              CodeFunctions::character),
          new FormulaFunction(
              "CharToInt(text)",
              "The Unicode number of the first character, or null for empty text.",
              "CharToInt('A')",
              "65",
              CodeFunctions::code),
          new FormulaFunction(
              "Soundex(text)",
              "The Soundex code of the Latin letters in the text, which is empty if there are"
                  + " none.",
              "Soundex('Robert')",
              "'R163'",
              call -> TextFunctions.mapStrings(call, CodeFunctions::soundex)),
          new FormulaFunction(
              "Soundex_Digits(text)",
              "The first four digits in the text, or its `Soundex` if it has none.",
              "Soundex_Digits('No. 12-345')",
              "'1234'",
              call -> TextFunctions.mapStrings(call, CodeFunctions::digitsOrSoundex)),
          new FormulaFunction(
              "MD5_UTF8(text)",
              "The MD5 hash of the text's UTF-8 bytes, in hexadecimal.",
              "MD5_UTF8('abc')",
              "'900150983cd24fb0d6963f7d28e17f72'",
              call -> hash(call, DigestUtils::getMd5Digest)),
          new FormulaFunction(
              "MD5_ASCII(text)",
              "As `MD5_UTF8`, of its bytes in Latin-1, with `?` for any other character.",
              "Left(MD5_ASCII('é'), 8)",
              "'34068776'",
              call -> md5(call, ISO_8859_1)),
          new FormulaFunction(
              "MD5_UNICODE(text)",
              "As `MD5_UTF8`, of its bytes in UTF-16LE.",
              "Left(MD5_UNICODE('abc'), 8)",
              "'ce1473cf'",
              call -> md5(call, UTF_16LE)),
          new FormulaFunction(
              "SHA256(text)",
              "The SHA-256 hash of the text's UTF-8 bytes, in hexadecimal.",
              "Left(SHA256('abc'), 16)",
              "'ba7816bf8f01cfea'",
              call -> hash(call, DigestUtils::getSha256Digest)),
          new FormulaFunction(
              "UuidCreate()",
              "A version 4 UUID that is new for each row and each run, even with a `seed`. It is"
                  + " unique but not secret.",
              "Length(UuidCreate())",
              "36",
              call -> uuid(call.context())));

  private static final Pattern NOT_LATIN = Pattern.compile("[^a-z]+");
  private static final long VERSION_BITS = 0xF000L;
  private static final long VERSION_4 = 0x4000L;

  private CodeFunctions() {}

  private static Expression character(Arguments arguments) {
    return Computed.of(Type.TEXT, arguments.integer(0))
        .by(
            call -> {
              long[] codes = call.longs(0);
              return call.toText(
                  (row, out) -> {
                    if (isCharacter(codes[row])) {
                      out.add(Character.toString((int) codes[row]).getBytes(UTF_8));
                    } else {
                      call.setNull(row);
                    }
                  });
            });
  }

  private static boolean isCharacter(long code) {
    return code > 0
        && code <= Character.MAX_CODE_POINT
        && Character.getType((int) code) != Character.SURROGATE;
  }

  private static Expression code(Arguments arguments) {
    return Computed.of(Type.INT64, arguments.text(0))
        .by(
            call -> {
              Slice text = call.slice(0);
              return call.toLongs(
                  row ->
                      text.at(row).isEmpty()
                          ? call.setNull(row)
                          : Utf8.codePointAt(text.bytes(), text.start()));
            });
  }

  private static String soundex(String text) {
    String letters =
        NOT_LATIN
            .matcher(Normalizer.normalize(text, Normalizer.Form.NFKD).toLowerCase(Locale.ROOT))
            .replaceAll("");
    return Soundex.US_ENGLISH.soundex(letters);
  }

  private static String digitsOrSoundex(String text) {
    String digits = StringUtils.getDigits(text);
    return digits.isEmpty() ? soundex(text) : StringUtils.left(digits, 4);
  }

  private static Expression md5(Arguments arguments, Charset encoding) {
    return TextFunctions.mapStrings(arguments, text -> DigestUtils.md5Hex(text.getBytes(encoding)));
  }

  static Expression hash(Arguments arguments, Supplier<MessageDigest> algorithm) {
    return Computed.of(Type.TEXT, arguments.text(0))
        .by(
            call -> {
              MessageDigest digest = algorithm.get();
              Slice text = call.slice(0);
              return call.toText(
                  (row, out) -> {
                    digest.update(text.at(row).bytes(), text.start(), text.size());
                    for (byte part : digest.digest()) {
                      out.add(HexFormat.of().toHighHexDigit(part));
                      out.add(HexFormat.of().toLowHexDigit(part));
                    }
                  });
            });
  }

  /** The run's id makes each run differ, while a second read in one run gives the same again. */
  private static Expression uuid(CallContext context) {
    String run = context.step().run().id();
    return Computed.of(Type.TEXT, context.randomBits(run), context.randomBits(run))
        .by(call -> call.toStrings(row -> uuid(call.longs(0)[row], call.longs(1)[row])));
  }

  private static String uuid(long high, long low) {
    return new UUID((high & ~VERSION_BITS) | VERSION_4, (low >>> 2) | Long.MIN_VALUE).toString();
  }
}
