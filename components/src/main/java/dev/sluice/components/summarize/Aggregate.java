package dev.sluice.components.summarize;

import dev.sluice.components.summarize.AggregateFunction.Need;
import dev.sluice.failure.JobMistakes;
import dev.sluice.failure.Wording;
import dev.sluice.formula.Formula;
import dev.sluice.formula.FormulaBinder;
import dev.sluice.formula.bound.Expression;
import dev.sluice.formula.bound.Operand;
import dev.sluice.formula.function.SqlFunctions;
import dev.sluice.formula.syntax.SyntaxNode;
import dev.sluice.option.Syntax;
import dev.sluice.option.TextOrder;
import dev.sluice.option.Value;
import dev.sluice.step.BindContext;
import dev.sluice.step.StepContext;
import dev.sluice.type.Column;
import dev.sluice.type.ColumnHints;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An aggregate as a job spells it, such as {@code Sum(price * quantity)}.
 *
 * @param argument the formula that gives its values, or null if it counts rows
 * @param setting its percent or separator, if it has one
 */
public record Aggregate(AggregateFunction function, @Nullable SyntaxNode argument, String setting)
    implements Serializable {
  /** The setting of a deviation or variance that divides by n, and not by n − 1. */
  public static final String OF_POPULATION = "of the population";

  public static final Aggregate COUNT_OF_ROWS = new Aggregate(AggregateFunction.COUNT, null, "");

  private static final String DEFAULT_SEPARATOR = ",";
  private static final BigDecimal HUNDRED = BigDecimal.valueOf(100);

  @Syntax("aggregate")
  public static Aggregate parse(Value value) {
    return of(root(value));
  }

  /** The aggregate that a formula spells, or else a mistake. */
  public static Aggregate of(SyntaxNode root) {
    if (!(root instanceof SyntaxNode.Call call) || wrapsAnAggregate(call)) {
      throw root.mistake(
          "expected one aggregate, as in Sum(amount), not "
              + Wording.quote(root.span().text())
              + "; to calculate with aggregates, add a formula step below");
    }
    AggregateFunction function =
        AggregateFunction.named(call.name())
            .orElseThrow(
                () ->
                    call.mistake(
                        Wording.unknown("aggregate", call.name(), AggregateFunction.names())));
    List<SyntaxNode> arguments = call.arguments();
    boolean needsTwo = function.needs(Need.PERCENT) || function.needs(Need.PAIRS);
    int fewest = function == AggregateFunction.COUNT ? 0 : needsTwo ? 2 : 1;
    int most = needsTwo || function.needs(Need.SEPARATOR) ? 2 : 1;
    if (arguments.size() < fewest || arguments.size() > most) {
      throw call.mistake(
          String.format(
              "%s cannot take %s; write it as in %s",
              function, Wording.count(arguments.size(), "argument"), example(function)));
    }
    if (function.needs(Need.PAIRS)) {
      return new Aggregate(
          function, new SyntaxNode.SqlCall(call.span(), SqlFunctions.PAIR, arguments), "");
    }
    return new Aggregate(
        function,
        arguments.isEmpty() ? null : arguments.get(0),
        arguments.size() < 2 ? DEFAULT_SEPARATOR : setting(function, arguments.get(1)));
  }

  /** Binds the formula, if there is one. */
  public @Nullable Expression bind(BindContext context, String name) {
    return bind(new FormulaBinder(context, context.input(), name));
  }

  public @Nullable Expression bind(FormulaBinder binder) {
    if (argument == null) {
      return null;
    }
    binder.refuseQuotedName(argument);
    Expression values = binder.bind(argument);
    if (function.needs(Need.NUMBERS) && !values.type().isNumber()) {
      String fix =
          values.type().isText()
              ? "give the column a type with types or auto-field, or use ToNumber"
              : "turn it into one, as with IIF(x, 1, 0) or DateTimeDiff";
      throw argument.mistake(
          String.format(
              "%s needs a number, but %s is %s; %s",
              function, Wording.quote(argument.span().text()), values.type(), fix));
    }
    if (function.needs(Need.TEXT)) {
      return new Operand(values, argument.span()).asText(function.toString());
    }
    if (function == AggregateFunction.MIN || function == AggregateFunction.MAX) {
      TextOrder.requireMeant(
          new Column(argument.span().text(), values.type(), binder.hintsOf(argument)),
          argument.span().location());
    }
    return values;
  }

  /** The hints of its result, once it is bound. */
  ColumnHints hints(BindContext context) {
    return argument != null
            && (function == AggregateFunction.FIRST || function == AggregateFunction.LAST)
        ? new FormulaBinder(context, context.input(), "").hintsOf(argument)
        : ColumnHints.NONE;
  }

  public void checkUnbound(StepContext context) {
    if (argument != null) {
      FormulaBinder.checkUnbound(argument, context);
    }
  }

  /** A name for its result, such as {@code Sum(amount)}. */
  String label() {
    return function + "(" + (argument == null ? "" : argument.span().text()) + ")";
  }

  public static SyntaxNode root(Value value) {
    try {
      return new Formula(value).root();
    } catch (JobMistakes thrown) {
      if (value instanceof Value.Scalar scalar && mayBeCutAtComma(scalar)) {
        throw value.mistake(
            thrown.mistakes().get(0).message()
                + " (inside braces a comma ends a value, so put quotes around an aggregate that"
                + " holds one)");
      }
      if (value instanceof Value.Scalar scalar && scalar.source().contains("(*)")) {
        throw value.mistake("to count rows, write Count()");
      }
      throw thrown;
    }
  }

  /** Whether this is a function of a formula around an aggregate, as in Round(Avg(x), 1). */
  private static boolean wrapsAnAggregate(SyntaxNode.Call call) {
    return AggregateFunction.named(call.name()).isEmpty()
        && call.arguments().stream()
            .anyMatch(
                argument ->
                    argument instanceof SyntaxNode.Call inner
                        && AggregateFunction.named(inner.name()).isPresent());
  }

  private static boolean mayBeCutAtComma(Value.Scalar scalar) {
    String text = scalar.source();
    return !scalar.quoted()
        && text.chars().filter(sign -> sign == '(').count()
            > text.chars().filter(sign -> sign == ')').count();
  }

  private static String setting(AggregateFunction function, SyntaxNode node) {
    if (node instanceof SyntaxNode.Literal literal && literal.value() != null) {
      String text = literal.value().toString();
      boolean fits =
          function.needs(Need.PERCENT)
              ? literal.type().isNumber() && isPercent(new BigDecimal(text))
              : literal.type().isText();
      if (fits) {
        return text;
      }
    }
    throw node.mistake(
        String.format(
            "expected %s, as in %s, not %s",
            function.needs(Need.PERCENT) ? "a number from 0 to 100" : "text in quotes",
            example(function),
            Wording.quote(node.span().text())));
  }

  private static boolean isPercent(BigDecimal number) {
    return number.signum() >= 0 && number.compareTo(HUNDRED) <= 0;
  }

  private static String example(AggregateFunction function) {
    if (function.needs(Need.PAIRS)) {
      return function + "(x, y)";
    }
    if (function.needs(Need.PERCENT)) {
      return function + "(x, 90)";
    }
    return function + (function.needs(Need.SEPARATOR) ? "(x, \", \")" : "(x)");
  }
}
