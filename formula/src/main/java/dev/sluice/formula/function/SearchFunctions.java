package dev.sluice.formula.function;

import dev.sluice.convert.Utf8;
import dev.sluice.formula.bound.Computed;
import dev.sluice.formula.bound.Expression;
import dev.sluice.formula.text.Caseless;
import dev.sluice.formula.text.Slice;
import dev.sluice.type.Type;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.ToIntBiFunction;
import java.util.function.ToLongFunction;

/** Functions that measure text or look for something in it. */
final class SearchFunctions {
  static final List<FormulaFunction> ALL =
      List.of(
          new FormulaFunction(
              "Length(text)",
              "The number of characters. It is 0 for null.",
              "Length('naïve')",
              "5",
              call -> measure(call, Computed.Nulls.GIVE_ZERO, Scan::length)),
          new FormulaFunction(
              "CountWords(text)",
              "The number of words that white space separates.",
              "CountWords(' to  the sea ')",
              "3",
              call -> measure(call, Computed.Nulls.GIVE_NULL, SearchFunctions::countWords)),
          new FormulaFunction(
              "Contains(text, target, [ignoreCase])",
              "Whether the target is anywhere in the text. Case is ignored unless `ignoreCase` is"
                  + " 0.",
              "Contains('Oak Lane', 'lane')",
              "true",
              call ->
                  test(
                      call,
                      call.flag(2, true)
                          ? SearchFunctions::containsCaseless
                          : (text, target) -> Scan.find(text, target) != Scan.NOT_FOUND)),
          new FormulaFunction(
              "StartsWith(text, target, [ignoreCase])",
              "As `Contains`, at the start only.",
              "StartsWith('Oak Lane', 'oak', 0)",
              "false",
              call -> testAt(call, (text, target) -> text.start())),
          new FormulaFunction(
              "EndsWith(text, target, [ignoreCase])",
              "As `Contains`, at the end only.",
              "EndsWith('report.CSV', '.csv')",
              "true",
              call -> testAt(call, (text, target) -> Scan.beforeLast(text, Scan.length(target)))),
          new FormulaFunction(
              "EqualStrings(first, second)",
              "Whether two texts are the same, letter case included.",
              "EqualStrings('Oak', 'oak')",
              "false",
              call ->
                  test(
                      call,
                      (first, second) ->
                          first.size() == second.size()
                              && Scan.matchesAt(first, first.start(), second))),
          new FormulaFunction(
              "FindString(text, target)",
              "The position at which the target first stands, or -1. Case counts.",
              "FindString('banana', 'na')",
              "2",
              SearchFunctions::position),
          new FormulaFunction(
              "FindNth(text, target, index)",
              "The position of an occurrence of the target, counted from 0, or -1. Case counts.",
              "FindNth('banana', 'a', 1)",
              "3",
              SearchFunctions::nthPosition),
          new FormulaFunction(
              "STRSPN(text, characters)",
              "How many characters at the start of the text are among the given ones.",
              "STRSPN('3rd', '0123456789')",
              "1",
              call -> span(call, true)),
          new FormulaFunction(
              "STRCSPN(text, characters)",
              "How many characters at the start of the text are not among the given ones.",
              "STRCSPN('Oak 12', '0123456789')",
              "4",
              call -> span(call, false)));

  private SearchFunctions() {}

  static Expression measure(
      Arguments arguments, Computed.Nulls nulls, ToLongFunction<Slice> measure) {
    return Computed.of(Type.INT64, arguments.text(0))
        .nulls(nulls)
        .by(
            call -> {
              Slice text = call.slice(0);
              return call.toLongs(row -> measure.applyAsLong(text.at(row)));
            });
  }

  private static long countWords(Slice text) {
    long count = 0;
    while (!text.startAt(Scan.wordStart(text)).isEmpty()) {
      text.startAt(Scan.wordEnd(text));
      count++;
    }
    return count;
  }

  private static Expression test(Arguments arguments, BiPredicate<Slice, Slice> test) {
    return Computed.of(Type.BOOLEAN, arguments.texts(2))
        .nulls(Computed.Nulls.GIVE_ZERO)
        .by(
            call -> {
              Slice text = call.slice(0);
              Slice target = call.slice(1);
              return call.toBooleans(row -> test.test(text.at(row), target.at(row)));
            });
  }

  private static Expression testAt(Arguments arguments, ToIntBiFunction<Slice, Slice> offset) {
    return test(
        arguments,
        arguments.flag(2, true)
            ? (text, target) -> Caseless.matchesAt(text, offset.applyAsInt(text, target), target)
            : (text, target) -> Scan.matchesAt(text, offset.applyAsInt(text, target), target));
  }

  private static boolean containsCaseless(Slice text, Slice target) {
    if (target.isEmpty()) {
      return true;
    }
    byte[] bytes = text.bytes();
    int first = Caseless.fold(Utf8.codePointAt(target.bytes(), target.start()));
    for (int at = text.start(); at < text.end(); at += Utf8.width(bytes[at])) {
      if (Caseless.fold(Utf8.codePointAt(bytes, at)) == first
          && Caseless.matchesAt(text, at, target)) {
        return true;
      }
    }
    return false;
  }

  private static Expression nthPosition(Arguments arguments) {
    return Computed.of(Type.INT64, arguments.text(0), arguments.text(1), arguments.integer(2))
        .by(
            call -> {
              Slice text = call.slice(0);
              Slice target = call.slice(1);
              return call.toLongs(
                  row -> {
                    int offset = Scan.findNth(text.at(row), target.at(row), call.longs(2)[row]);
                    return offset == Scan.NOT_FOUND ? -1 : Scan.countBefore(text.at(row), offset);
                  });
            });
  }

  private static Expression span(Arguments arguments, boolean inSet) {
    return Computed.of(Type.INT64, arguments.texts(2))
        .by(
            call -> {
              Slice set = call.slice(1);
              return call.toLongs(
                  row ->
                      call.text(0)
                          .text(row)
                          .codePoints()
                          .takeWhile(next -> Scan.isIn(set.at(row), next) == inSet)
                          .count());
            });
  }

  private static Expression position(Arguments arguments) {
    return Computed.of(Type.INT64, arguments.texts(2))
        .by(
            call -> {
              Slice text = call.slice(0);
              Slice target = call.slice(1);
              return call.toLongs(
                  row -> {
                    int offset = Scan.find(text.at(row), target.at(row));
                    return offset == Scan.NOT_FOUND ? -1 : Scan.countBefore(text, offset);
                  });
            });
  }
}
