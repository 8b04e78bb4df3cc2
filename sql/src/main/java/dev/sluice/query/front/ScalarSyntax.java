package dev.sluice.query.front;

import static java.util.Objects.requireNonNull;

import dev.sluice.formula.function.Functions;
import dev.sluice.formula.function.SqlFunctions;
import dev.sluice.formula.syntax.Operator;
import dev.sluice.formula.syntax.Span;
import dev.sluice.formula.syntax.SyntaxNode;
import dev.sluice.type.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * SQL's expressions in the syntax of formulas.
 *
 * <p>A formula's conditions have two values, and SQL's have three. So each condition is stated as
 * two tests, that it is true and that it is false, and a filter takes just the first. As a value it
 * is a choice among true, false and null, which {@link #is} takes apart again.
 */
public record ScalarSyntax(QueryText text) {
  public static final String CASE = "CASE";
  public static final String SAME = "IS NOT DISTINCT FROM";
  public static final String ONLY_VALUE = "only value";
  static final String CONSTANT = "constant";
  static final String IN = "IN";
  static final String BETWEEN = "BETWEEN";
  static final String BETWEEN_EITHER = "BETWEEN SYMMETRIC";

  private static final Map<String, Operator> COMPARISONS =
      Map.of(
          "=", Operator.EQUAL,
          "<>", Operator.NOT_EQUAL,
          "<", Operator.LESS,
          "<=", Operator.LESS_OR_EQUAL,
          ">", Operator.GREATER,
          ">=", Operator.GREATER_OR_EQUAL);

  public static SyntaxNode untypedNull(Span span) {
    return new SyntaxNode.Call(span, "Null", List.of());
  }

  /** The operator or function with a name in capitals, or else a mistake. */
  public SyntaxNode call(String name, Span span, List<SyntaxNode> operands) {
    Operator comparison = COMPARISONS.get(name);
    if (comparison != null) {
      return compare(span, operands.get(0), comparison, operands.get(1));
    }
    return switch (name) {
      case CONSTANT ->
          text.constant(
              ((Number) requireNonNull(((SyntaxNode.Literal) operands.get(0)).value())).intValue(),
              span);
      case "AND" -> junction(Operator.AND, span, operands);
      case "OR" -> junction(Operator.OR, span, operands);
      case "NOT" -> condition(span, is(false, operands.get(0)), is(true, operands.get(0)));
      case "IS NULL", "IS UNKNOWN" -> certain(isNull(operands.get(0)));
      case "IS TRUE" -> certain(is(true, operands.get(0)));
      case "IS FALSE" -> certain(is(false, operands.get(0)));
      case "IS NOT NULL", "IS NOT UNKNOWN", "IS NOT TRUE", "IS NOT FALSE" ->
          call("NOT", span, List.of(call(name.replace(" NOT", ""), span, operands)));
      case "IS DISTINCT FROM" -> call("NOT", span, List.of(call(SAME, span, operands)));
      case SAME -> certain(same(span, operands.get(0), operands.get(1)));
      case BETWEEN -> between(span, operands.get(0), operands.get(1), operands.get(2));
      case BETWEEN_EITHER ->
          junction(
              Operator.OR,
              span,
              List.of(
                  between(span, operands.get(0), operands.get(1), operands.get(2)),
                  between(span, operands.get(0), operands.get(2), operands.get(1))));
      case IN -> in(span, operands.get(0), operands.subList(1, operands.size()));
      case CASE -> choice(span, operands);
      default -> function(name, span, operands);
    };
  }

  /** The test that a boolean is true, or that it is false. Null passes neither. */
  public static SyntaxNode is(boolean wanted, SyntaxNode value) {
    if (value instanceof SyntaxNode.If choice && isCondition(choice)) {
      List<SyntaxNode> tests = choice.conditions();
      return wanted
          ? tests.get(0)
          : tests.size() == 2 ? tests.get(1) : new SyntaxNode.Not(value.span(), tests.get(0));
    }
    return wanted
        ? value
        : new SyntaxNode.Comparison(
            value.span(), value, Operator.EQUAL, truth(value.span(), false), true);
  }

  private static boolean isCondition(SyntaxNode.If choice) {
    List<SyntaxNode> results = choice.results();
    List<@Nullable Boolean> expected = Arrays.asList(true, false, null);
    return results.size() <= expected.size()
        && IntStream.range(0, results.size())
            .allMatch(at -> results.get(at).equals(truth(choice.span(), expected.get(at))));
  }

  private static SyntaxNode condition(Span span, SyntaxNode isTrue, SyntaxNode isFalse) {
    return new SyntaxNode.If(
        span,
        List.of(isTrue, isFalse),
        List.of(truth(span, true), truth(span, false), truth(span, null)));
  }

  /** A condition that is never null. */
  private static SyntaxNode certain(SyntaxNode isTrue) {
    Span span = isTrue.span();
    return new SyntaxNode.If(span, List.of(isTrue), List.of(truth(span, true), truth(span, false)));
  }

  private static SyntaxNode truth(Span span, @Nullable Boolean value) {
    return new SyntaxNode.Literal(span, Type.BOOLEAN, value);
  }

  private static SyntaxNode isNull(SyntaxNode value) {
    return new SyntaxNode.Call(value.span(), "IsNull", List.of(value));
  }

  private static SyntaxNode compare(
      Span span, SyntaxNode left, Operator operator, SyntaxNode right) {
    return condition(
        span,
        new SyntaxNode.Comparison(span, left, operator, right, true),
        new SyntaxNode.Comparison(span, left, opposite(operator), right, true));
  }

  private static Operator opposite(Operator comparison) {
    return switch (comparison) {
      case EQUAL -> Operator.NOT_EQUAL;
      case NOT_EQUAL -> Operator.EQUAL;
      case LESS -> Operator.GREATER_OR_EQUAL;
      case LESS_OR_EQUAL -> Operator.GREATER;
      case GREATER -> Operator.LESS_OR_EQUAL;
      default -> Operator.LESS;
    };
  }

  private static SyntaxNode same(Span span, SyntaxNode left, SyntaxNode right) {
    return new SyntaxNode.Logical(
        span,
        Operator.OR,
        List.of(
            new SyntaxNode.Comparison(span, left, Operator.EQUAL, right, true),
            new SyntaxNode.Logical(span, Operator.AND, List.of(isNull(left), isNull(right)))));
  }

  private static SyntaxNode between(Span span, SyntaxNode value, SyntaxNode low, SyntaxNode high) {
    return junction(
        Operator.AND,
        span,
        List.of(
            compare(span, value, Operator.GREATER_OR_EQUAL, low),
            compare(span, value, Operator.LESS_OR_EQUAL, high)));
  }

  private static SyntaxNode junction(Operator operator, Span span, List<SyntaxNode> parts) {
    if (parts.size() == 1) {
      return parts.get(0);
    }
    return condition(
        span,
        new SyntaxNode.Logical(span, operator, parts.stream().map(part -> is(true, part)).toList()),
        new SyntaxNode.Logical(
            span,
            operator == Operator.AND ? Operator.OR : Operator.AND,
            parts.stream().map(part -> is(false, part)).toList()));
  }

  /** The plain constants are searched as one list. */
  private static SyntaxNode in(Span span, SyntaxNode value, List<SyntaxNode> candidates) {
    List<SyntaxNode> listed = new ArrayList<>();
    List<SyntaxNode> parts = new ArrayList<>();
    for (SyntaxNode candidate : candidates) {
      if (candidate instanceof SyntaxNode.Literal literal && literal.value() != null) {
        listed.add(candidate);
      } else {
        parts.add(compare(span, value, Operator.EQUAL, candidate));
      }
    }
    if (!listed.isEmpty()) {
      SyntaxNode found = new SyntaxNode.In(span, value, listed, true);
      SyntaxNode isMissing =
          new SyntaxNode.Not(
              span, new SyntaxNode.Logical(span, Operator.OR, List.of(found, isNull(value))));
      parts.add(0, condition(span, found, isMissing));
    }
    return junction(Operator.OR, span, parts);
  }

  /** Conditions and results take turns, and the last operand is the result of ELSE. */
  private static SyntaxNode choice(Span span, List<SyntaxNode> operands) {
    List<SyntaxNode> conditions = new ArrayList<>();
    List<SyntaxNode> results = new ArrayList<>();
    for (int at = 0; at + 1 < operands.size(); at += 2) {
      conditions.add(is(true, operands.get(at)));
      results.add(operands.get(at + 1));
    }
    results.add(operands.get(operands.size() - 1));
    return new SyntaxNode.If(span, conditions, results);
  }

  private static SyntaxNode function(String name, Span span, List<SyntaxNode> operands) {
    if (SqlFunctions.has(name)) {
      return new SyntaxNode.SqlCall(span, name, operands);
    }
    if (Functions.named(name).isEmpty()) {
      throw span.mistake(name + " is not supported");
    }
    return new SyntaxNode.Call(span, name, operands);
  }
}
