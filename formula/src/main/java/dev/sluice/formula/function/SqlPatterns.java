package dev.sluice.formula.function;

import dev.sluice.formula.bound.Computed;
import dev.sluice.formula.bound.Expression;
import dev.sluice.formula.bound.Operand;
import dev.sluice.formula.text.Slice;
import dev.sluice.type.Type;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** SQL's functions that match text against a pattern. Only {@code ILIKE} ignores case. */
final class SqlPatterns {
  static final List<FormulaFunction> ALL =
      List.of(
          new FormulaFunction("LIKE(text, pattern, [escape])", call -> like(call, false)),
          new FormulaFunction("ILIKE(text, pattern, [escape])", call -> like(call, true)),
          new FormulaFunction("SIMILAR TO(text, pattern, [escape])", SqlPatterns::similar),
          new FormulaFunction(
              "REGEXP(text, pattern)", call -> test(call, UnaryOperator.identity(), Matcher::find)),
          new FormulaFunction(
              "REGEXP_COUNT(text, pattern)",
              call ->
                  call.delegate("REGEX_CountMatches", call.get(0), call.get(1), call.constant(0))),
          new FormulaFunction("REGEXP_REPLACE(text, pattern, replacement)", SqlPatterns::replace),
          new FormulaFunction("REGEXP_EXTRACT(text, pattern, [group])", SqlPatterns::extract));

  private SqlPatterns() {}

  private static String escape(Arguments arguments) {
    String escape = arguments.has(2) ? arguments.constantText(2, "one character in quotes") : "";
    if (escape.codePointCount(0, escape.length()) > 1) {
      throw arguments.wrong(2, "one character");
    }
    return escape;
  }

  private static Expression like(Arguments given, boolean ignoresCase) {
    Arguments arguments = ignoresCase ? inLowerCase(given) : given;
    String escape = escape(arguments);
    Setting<LikePattern> pattern = Setting.of(arguments, 1, text -> new LikePattern(text, escape));
    return Computed.of(Type.BOOLEAN, arguments.text(0), pattern.text())
        .canFail(pattern.canFail() && !escape.isEmpty())
        .by(
            call -> {
              IntFunction<LikePattern> patterns = pattern.in(call, 1);
              Slice text = call.slice(0);
              return call.toBooleans(row -> patterns.apply(row).matches(text.at(row)));
            });
  }

  private static Arguments inLowerCase(Arguments arguments) {
    List<Operand> lower =
        arguments.all().stream()
            .map(one -> new Operand(arguments.delegate("LowerCase", one), one.span()))
            .toList();
    return new Arguments(arguments.function(), lower, arguments.span(), arguments.context());
  }

  private static Expression similar(Arguments arguments) {
    String escape = escape(arguments);
    return test(arguments, pattern -> asRegex(pattern, escape), Matcher::matches);
  }

  /** SIMILAR TO has the wildcards of LIKE, and the operators of a regular expression. */
  private static String asRegex(String pattern, String escape) {
    String escaped = escape.isEmpty() ? "" : Pattern.quote(escape) + "(?<literal>.)|";
    Matcher tokens =
        Pattern.compile(escaped + "\\[(?:\\[:\\w+:]|[^]])*]|[%_.^$\\\\]").matcher(pattern);
    StringBuilder regex = new StringBuilder("(?s)");
    while (tokens.find()) {
      String literal = escape.isEmpty() ? null : tokens.group("literal");
      String token = tokens.group();
      String meant =
          switch (literal == null ? token : "") {
            case "%" -> ".*";
            case "_" -> ".";
            case "" -> Pattern.quote(literal);
            default -> token.length() > 1 ? token : "\\" + token;
          };
      tokens.appendReplacement(regex, Matcher.quoteReplacement(meant));
    }
    return tokens.appendTail(regex).toString();
  }

  private static Setting<BoundedRegex> regex(Arguments arguments, UnaryOperator<String> asRegex) {
    arguments.context().step().declareCostly();
    return Setting.of(arguments, 1, source -> new BoundedRegex(asRegex.apply(source), false));
  }

  private static Expression test(
      Arguments arguments, UnaryOperator<String> asRegex, Function<Matcher, Boolean> test) {
    Setting<BoundedRegex> pattern = regex(arguments, asRegex);
    return Computed.of(Type.BOOLEAN, arguments.text(0), pattern.text())
        .canFail()
        .by(
            call -> {
              IntFunction<RegexSearch> searches = RegexFunctions.searches(pattern, call);
              return call.toBooleans(row -> searches.apply(row).apply(test));
            });
  }

  private static Expression replace(Arguments arguments) {
    arguments.context().step().declareCostly();
    return arguments.delegate(
        "REGEX_Replace",
        arguments.get(0),
        arguments.get(1),
        arguments.get(2),
        arguments.constant(0));
  }

  private static Expression extract(Arguments arguments) {
    Setting<BoundedRegex> pattern = regex(arguments, UnaryOperator.identity());
    BoundedRegex fixed = pattern.fixed();
    int most = fixed == null ? Integer.MAX_VALUE : fixed.groupCount();
    int group = arguments.has(2) ? arguments.constantInteger(2, 0, most) : 0;
    return Computed.of(Type.TEXT, arguments.text(0), pattern.text())
        .canFail()
        .by(
            call -> {
              IntFunction<RegexSearch> searches = RegexFunctions.searches(pattern, call);
              return call.toText(
                  (row, out) -> {
                    RegexSearch search = searches.apply(row);
                    if (group <= search.apply(Matcher::groupCount)
                        && search.find()
                        && search.has(group)) {
                      out.addSlice(call.text(0).data(), search.start(group), search.end(group));
                    } else {
                      call.setNull(row);
                    }
                  });
            });
  }
}
