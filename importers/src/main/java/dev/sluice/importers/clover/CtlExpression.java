package dev.sluice.importers.clover;

import dev.sluice.importers.clover.CloverType.Kind;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Parses an expression of CTL into a formula. */
final class CtlExpression {
  static final String UNITS = "year|month|week|day|hour|minute|second";

  /** The binary operators, from the loosest to the tightest. */
  private static final List<Set<String>> LEVELS =
      List.of(
          Set.of("||", "or"),
          Set.of("&&", "and"),
          Set.of("==", "!=", "<>", ".eq.", ".ne.", "~=", "?="),
          Set.of("<", "<=", "=<", ">", ">=", "=>", ".lt.", ".le.", ".gt.", ".ge."),
          Set.of("+", "-"),
          Set.of("*", "/", "%"));

  private final CtlTokens tokens;
  private final CtlScope scope;

  CtlExpression(CtlTokens tokens, CtlScope scope) {
    this.tokens = tokens;
    this.scope = scope;
  }

  CtlValue parse() {
    CtlValue value = tokens.nested(() -> binary(0));
    if (!tokens.accept("?")) {
      return value;
    }
    CtlValue then = tokens.nested(this::parse);
    tokens.expect(":");
    return CtlOperators.choose(value, then, tokens.nested(this::parse));
  }

  private CtlValue binary(int level) {
    if (level == LEVELS.size()) {
      return unary();
    }
    CtlValue value = binary(level + 1);
    while (LEVELS.get(level).contains(tokens.peek())) {
      value = CtlOperators.apply(tokens.next(), value, binary(level + 1));
    }
    return value;
  }

  private CtlValue unary() {
    String token = tokens.next();
    return switch (token) {
      case "!", "not" -> CtlOperators.not(tokens.nested(this::unary));
      case "-" ->
          CtlOperators.apply(
              "*", CtlValue.constant("-1", Kind.INTEGER), tokens.nested(this::unary));
      case "(" -> {
        CtlValue inner = parse();
        tokens.expect(")");
        yield inner;
      }
      case "null" -> CtlValue.NULL;
      case "true", "false" -> CtlValue.constant(token, Kind.BOOLEAN);
      case "OK" -> CtlValue.constant("0", Kind.INTEGER);
      case "SKIP" -> CtlProgram.SKIP;
      case "ALL" -> CtlProgram.ALL;
      default -> tokens.accept("(") ? call(token) : operand(token);
    };
  }

  private CtlValue call(String function) {
    List<CtlValue> arguments = new ArrayList<>();
    while (!tokens.accept(")")) {
      if (!arguments.isEmpty()) {
        tokens.expect(",");
      }
      arguments.add(parse());
    }
    return CtlFunctions.call(function, arguments);
  }

  private CtlValue operand(String token) {
    if (token.length() > 1
        && (token.startsWith("\"") || (token.startsWith("'") && !token.contains("\\")))) {
      return CtlValue.text(CtlTokens.unescape(token.substring(1, token.length() - 1)));
    }
    if (token.startsWith("${")) {
      return tokens.parameter(token);
    }
    if (token.matches(UNITS)) {
      return CtlValue.text(token);
    }
    if (token.matches("\\d{4}-.*")) {
      return CtlValue.constant("ToDateTime('" + token + "')", Kind.DATE);
    }
    return Character.isDigit(token.charAt(0)) ? number(token) : scope.get(token);
  }

  /** A leading zero would make it octal. */
  private static CtlValue number(String token) {
    String digits = token.replaceFirst("[LlDd]$", "");
    if (token.matches("(0|[1-9]\\d{0,17})[Ll]?")) {
      boolean isInteger = digits.equals(token) && Long.parseLong(digits) <= Integer.MAX_VALUE;
      return CtlValue.constant(digits, isInteger ? Kind.INTEGER : Kind.LONG);
    }
    if (token.matches("(0|[1-9]\\d{0,15})(\\.\\d{1,16})?[Dd]")) {
      return new CtlValue(
          digits, Kind.DECIMAL, new BigDecimal(digits).scale(), CtlValue.Form.CONSTANT);
    }
    if (token.matches("\\d+\\.\\d+([eE][-+]?\\d{1,2})?")) {
      return CtlValue.constant(token.matches(".*[eE].*") ? token : token + "e0", Kind.NUMBER);
    }
    throw CtlTokens.unexpected(token);
  }
}
