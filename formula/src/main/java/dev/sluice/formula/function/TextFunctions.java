package dev.sluice.formula.function;

import dev.sluice.batch.ByteSink;
import dev.sluice.convert.Utf8;
import dev.sluice.formula.bound.Computed;
import dev.sluice.formula.bound.Constant;
import dev.sluice.formula.bound.DataError;
import dev.sluice.formula.bound.Expression;
import dev.sluice.formula.similarity.Folding;
import dev.sluice.formula.text.LetterCase;
import dev.sluice.formula.text.Slice;
import dev.sluice.option.Limit;
import dev.sluice.type.Schema;
import dev.sluice.type.Type;
import java.text.Normalizer;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/** Functions that make new text from old. */
final class TextFunctions {
  static final List<FormulaFunction> ALL =
      List.of(
          new FormulaFunction(
              "Uppercase(text)",
              "The text in capitals.",
              "Uppercase('café')",
              "'CAFÉ'",
              call -> inCase(call, LetterCase.UPPER)),
          new FormulaFunction(
              "LowerCase(text)",
              "The text in small letters.",
              "LowerCase('CAFÉ')",
              "'café'",
              call -> inCase(call, LetterCase.LOWER)),
          new FormulaFunction(
              "TitleCase(text)",
              "The text with a capital at the start of each word, and otherwise small letters.",
              "TitleCase('ana LEE')",
              "'Ana Lee'",
              call -> inCase(call, LetterCase.TITLE)),
          new FormulaFunction(
              "PadLeft(text, length, padding)",
              "The text with the first character of the padding put before it until it has that"
                  + " length. Longer text is not cut.",
              "PadLeft('42', 5, '0')",
              "'00042'",
              call -> pad(call, true)),
          new FormulaFunction(
              "PadRight(text, length, padding)",
              "As `PadLeft`, after the text.",
              "PadRight('ab', 4, '.')",
              "'ab..'",
              call -> pad(call, false)),
          new FormulaFunction(
              "Replace(text, target, replacement)",
              "The text with each occurrence of the target replaced. Case counts.",
              "Replace('a-b-c', '-', '+')",
              "'a+b+c'",
              call -> replace(call, (text, from, to, out) -> replace(text, from, to, true, out))),
          new FormulaFunction(
              "ReplaceFirst(text, target, replacement)",
              "As `Replace`, for the first occurrence only.",
              "ReplaceFirst('a-b-c', '-', '+')",
              "'a+b-c'",
              call -> replace(call, (text, from, to, out) -> replace(text, from, to, false, out))),
          new FormulaFunction(
              "ReplaceChar(text, characters, replacement)",
              "The text with each of the characters replaced by the first character of the"
                  + " replacement, or removed if that is empty.",
              "ReplaceChar('(555) 01-23', '() -', '')",
              "'5550123'",
              call -> replace(call, TextFunctions::replaceCharacters)),
          new FormulaFunction(
              "ReverseString(text)",
              "The characters in reverse order.",
              "ReverseString('flow')",
              "'wolf'",
              TextFunctions::reverse),
          new FormulaFunction(
              "DecomposeUnicodeForMatch(text)",
              "The text in small letters, and without the accents and strokes of Latin, Greek and"
                  + " Cyrillic letters.",
              "DecomposeUnicodeForMatch('Crème Brûlée')",
              "'creme brulee'",
              call -> mapStrings(call, Folding::of)),
          new FormulaFunction(
              "UnicodeNormalize(text, form)",
              "The text in the normal form `NFC`, `NFD`, `NFKC` or `NFKD`.",
              "UnicodeNormalize('ﬁ²', 'NFKC')",
              "'fi2'",
              TextFunctions::normalize));

  private interface Replacer {
    void replace(Slice text, Slice target, Slice replacement, ByteSink out);
  }

  private TextFunctions() {}

  /** A rare function of one text, which is easier to write on Strings. */
  static Expression mapStrings(Arguments arguments, UnaryOperator<String> function) {
    return Computed.of(Type.TEXT, arguments.text(0))
        .by(call -> call.toStrings(row -> function.apply(call.text(0).text(row))));
  }

  private static Expression normalize(Arguments arguments) {
    Map<String, Normalizer.Form> forms = new TreeMap<>();
    for (Normalizer.Form form : Normalizer.Form.values()) {
      forms.put(Schema.looseName(form.name()), form);
    }
    Normalizer.Form form = arguments.choice(1, "form", forms);
    return mapStrings(arguments, text -> Normalizer.normalize(text, form));
  }

  private static Expression inCase(Arguments arguments, LetterCase letterCase) {
    return Computed.of(Type.TEXT, arguments.text(0))
        .nulls(Computed.Nulls.ARE_PASSED)
        .by(call -> letterCase.apply(call.text(0), call.rows()));
  }

  private static Expression pad(Arguments arguments, boolean atStart) {
    Expression length = arguments.integer(1);
    int longest = Limit.RECORD_BYTES.value();
    return Computed.of(Type.TEXT, arguments.text(0), length, arguments.text(2))
        .canFail(!Constant.isWithin(length, Long.MIN_VALUE, longest))
        .by(
            call -> {
              Slice text = call.slice(0);
              long[] lengths = call.longs(1);
              Slice padding = call.slice(2);
              return call.toText(
                  (row, out) -> {
                    if (lengths[row] > longest) {
                      throw new DataError(
                          call.describe(1, row), "is too long a length: " + Limit.RECORD_BYTES);
                    }
                    pad(text.at(row), lengths[row], first(padding.at(row)), atStart, out);
                  });
            });
  }

  private static void pad(Slice text, long length, Slice padding, boolean atStart, ByteSink out) {
    if (!atStart) {
      text.copyTo(out);
    }
    for (int filled = Scan.length(text); filled < length; filled++) {
      padding.copyTo(out);
    }
    if (atStart) {
      text.copyTo(out);
    }
  }

  private static Slice first(Slice text) {
    return text.endAt(Scan.afterFirst(text, 1));
  }

  private static Expression replace(Arguments arguments, Replacer replacer) {
    return Computed.of(Type.TEXT, arguments.texts(3))
        .by(
            call -> {
              Slice text = call.slice(0);
              Slice target = call.slice(1);
              Slice replacement = call.slice(2);
              return call.toText(
                  (row, out) ->
                      replacer.replace(text.at(row), target.at(row), replacement.at(row), out));
            });
  }

  private static void replace(
      Slice text, Slice target, Slice replacement, boolean everywhere, ByteSink out) {
    int found = target.isEmpty() ? Scan.NOT_FOUND : Scan.find(text, target);
    while (found != Scan.NOT_FOUND) {
      out.addSlice(text.bytes(), text.start(), found);
      replacement.copyTo(out);
      text.startAt(found + target.size());
      found = everywhere ? Scan.find(text, target) : Scan.NOT_FOUND;
    }
    text.copyTo(out);
  }

  private static void replaceCharacters(Slice text, Slice set, Slice replacement, ByteSink out) {
    for (int at = Scan.findAny(text, set); at != Scan.NOT_FOUND; at = Scan.findAny(text, set)) {
      out.addSlice(text.bytes(), text.start(), at);
      first(replacement).copyTo(out);
      text.startAt(at + Utf8.width(text.bytes()[at]));
    }
    text.copyTo(out);
  }

  private static Expression reverse(Arguments arguments) {
    return Computed.of(Type.TEXT, arguments.text(0))
        .by(
            call -> {
              Slice text = call.slice(0);
              return call.toText(
                  (row, out) -> {
                    for (text.at(row); !text.isEmpty(); text.endAt(Scan.beforeLast(text, 1))) {
                      out.addSlice(text.bytes(), Scan.beforeLast(text, 1), text.end());
                    }
                  });
            });
  }
}
