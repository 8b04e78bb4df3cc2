package dev.sluice.importers.clover;

import dev.sluice.importers.Untranslatable;
import dev.sluice.importers.clover.CloverType.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A function of CTL that has only assignments, conditions and returns. It is run once, on formulas
 * in place of values, which tells for each port what rows get there and what they hold.
 */
final class CtlProgram {
  static final CtlValue ALL = CtlValue.constant(String.valueOf(Integer.MAX_VALUE), Kind.INTEGER);
  static final CtlValue SKIP = CtlValue.constant("-1", Kind.INTEGER);

  /**
   * A {@code return}.
   *
   * @param condition whether a row takes it, unless it took an earlier one
   */
  private record Exit(CtlValue condition, CtlValue port, Map<String, CtlValue> values) {
    boolean leadsTo(int number) {
      return port.equals(ALL) || port.formula().equals(String.valueOf(number));
    }
  }

  private final CtlTokens tokens;
  private final CtlScope scope;
  private final CtlExpression expressions;
  private final List<Exit> exits = new ArrayList<>();

  CtlProgram(CtlTokens tokens, String function, CtlScope scope) {
    this.tokens = tokens;
    this.scope = scope;
    expressions = new CtlExpression(tokens, scope);
    if (!tokens.accept("function") || !tokens.accept("integer") || !tokens.accept(function)) {
      throw new Untranslatable("its CTL has more than the function " + function);
    }
    tokens.expect("(", ")");
    if (statement(CtlValue.TRUE)) {
      throw new Untranslatable("its CTL may end without a return");
    }
    tokens.accept(";");
    if (!tokens.accept(CtlTokens.END)) {
      throw new Untranslatable("its CTL has more than the function " + function);
    }
  }

  /** Whether a row goes to a port. */
  CtlValue reaches(int port) {
    return firstOf(exits, exit -> exit.leadsTo(port) ? CtlValue.TRUE : CtlValue.FALSE);
  }

  /** The fields of a port, in the rows that go there. */
  Map<String, CtlValue> valuesAt(int port) {
    List<Exit> taken = exits.stream().filter(exit -> exit.leadsTo(port)).toList();
    String prefix = port + ".";
    return taken.stream()
        .flatMap(exit -> exit.values.keySet().stream())
        .filter(key -> key.startsWith(prefix))
        .distinct()
        .collect(
            Collectors.toMap(
                key -> key.substring(prefix.length()),
                key -> firstOf(taken, exit -> exit.values.getOrDefault(key, CtlValue.NULL))));
  }

  /** What the first exit that a row takes gives. It takes the last if it takes no other. */
  private static CtlValue firstOf(List<Exit> exits, Function<Exit, CtlValue> result) {
    CtlValue value = result.apply(exits.get(exits.size() - 1));
    for (int index = exits.size() - 2; index >= 0; index--) {
      value =
          CtlOperators.choose(exits.get(index).condition, result.apply(exits.get(index)), value);
    }
    return value;
  }

  /** Runs a statement for the rows that meet a condition, and says whether any may go on. */
  private boolean statement(CtlValue path) {
    String token = tokens.next();
    return switch (token) {
      case "{" -> block(path);
      case "if" -> choice(path);
      case ";" -> true;
      case "return" -> {
        exit(path);
        yield false;
      }
      default -> {
        assignment(token);
        yield true;
      }
    };
  }

  private boolean block(CtlValue path) {
    boolean goesOn = true;
    while (goesOn && !tokens.peek().equals("}")) {
      goesOn = tokens.nested(() -> statement(path));
    }
    tokens.expect("}");
    return goesOn;
  }

  private void exit(CtlValue path) {
    CtlValue port = expressions.parse();
    if (!port.equals(SKIP) && !(port.kind() == Kind.INTEGER && port.formula().matches("\\d+"))) {
      throw new Untranslatable("its CTL returns an error, or a port that it works out");
    }
    exits.add(new Exit(path, port, scope.snapshot()));
    tokens.expect(";");
  }

  private boolean choice(CtlValue path) {
    tokens.expect("(");
    CtlValue condition = expressions.parse();
    tokens.expect(")");
    Map<String, CtlValue> before = scope.snapshot();
    boolean thenGoesOn = tokens.nested(() -> statement(CtlOperators.and(path, condition)));
    Map<String, CtlValue> then = scope.snapshot();
    scope.restore(before);
    CtlValue otherPath = thenGoesOn ? CtlOperators.and(path, CtlOperators.not(condition)) : path;
    boolean elseGoesOn = !tokens.accept("else") || tokens.nested(() -> statement(otherPath));
    if (thenGoesOn) {
      scope.restore(elseGoesOn ? merged(condition, then, scope.snapshot()) : then);
    }
    return thenGoesOn || elseGoesOn;
  }

  private static Map<String, CtlValue> merged(
      CtlValue condition, Map<String, CtlValue> then, Map<String, CtlValue> otherwise) {
    return Stream.concat(then.keySet().stream(), otherwise.keySet().stream())
        .distinct()
        .collect(
            Collectors.toMap(
                key -> key,
                key ->
                    CtlOperators.choose(
                        condition,
                        then.getOrDefault(key, CtlValue.NULL),
                        otherwise.getOrDefault(key, CtlValue.NULL))));
  }

  private void assignment(String first) {
    Optional<Kind> declared = Kind.named(first);
    String target = declared.isPresent() ? tokens.next() : first;
    if (!tokens.accept("=")) {
      throw CtlTokens.unexpected(target);
    }
    if (declared.isPresent()) {
      scope.declare(target, declared.get(), expressions.parse());
    } else if (target.endsWith("*")) {
      scope.copyByName(target, tokens.next());
    } else {
      scope.set(target, expressions.parse());
    }
    tokens.expect(";");
  }
}
