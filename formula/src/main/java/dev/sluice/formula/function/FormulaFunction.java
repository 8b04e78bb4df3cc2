package dev.sluice.formula.function;

import dev.sluice.components.expression.function.CustomFunction;
import dev.sluice.failure.JobMistakes;
import dev.sluice.failure.Wording;
import dev.sluice.formula.bound.Expression;
import dev.sluice.formula.bound.Operand;
import dev.sluice.formula.syntax.Span;
import dev.sluice.formula.syntax.SyntaxNode;
import java.util.List;

/**
 * A function of the formula language.
 *
 * @param signature as in {@code Trim(text, [characters])}, where square brackets mark an optional
 *     argument and {@code ...} any number more
 * @param example a formula that reads no column, or empty for a {@link CustomFunction}
 * @param result what the example gives, with text in quotes
 */
public record FormulaFunction(
    String signature, String summary, String example, String result, Definition definition) {

  /** Checks the types of a call's arguments, and gives the expression for it. */
  interface Definition {
    Expression bind(Arguments arguments);
  }

  /** One that the manual of formulas does not list. */
  FormulaFunction(String signature, Definition definition) {
    this(signature, "", "", "", definition);
  }

  public String name() {
    return signature.substring(0, signature.indexOf('('));
  }

  /** The expression for one call, or else throws {@link JobMistakes}. */
  public Expression bind(List<Operand> arguments, Span span, CallContext context) {
    return definition.bind(new Arguments(name(), arguments, span, context));
  }

  /** Throws a mistake if the call has too few or too many arguments. */
  void requireCount(SyntaxNode call) {
    int count = call.parts().size();
    if (!accepts(count)) {
      throw call.mistake(
          "%s does not take %s; write %s"
              .formatted(name(), Wording.count(count, "argument"), signature));
    }
  }

  boolean accepts(int argumentCount) {
    String listed = signature.substring(name().length() + 1, signature.length() - 1);
    List<String> parameters = listed.isEmpty() ? List.of() : List.of(listed.split(", ", -1));
    long required = parameters.stream().filter(one -> Character.isLetter(one.charAt(0))).count();
    return argumentCount >= required
        && (argumentCount <= parameters.size() || parameters.contains("..."));
  }
}
