package dev.sluice.formula;

import static java.util.function.Predicate.not;

import dev.sluice.failure.JobMistakes;
import dev.sluice.failure.Location;
import dev.sluice.failure.Mistake;
import dev.sluice.failure.Mistakes;
import dev.sluice.failure.Wording;
import dev.sluice.formula.bound.Arithmetic;
import dev.sluice.formula.bound.Candidates;
import dev.sluice.formula.bound.Choice;
import dev.sluice.formula.bound.ColumnValue;
import dev.sluice.formula.bound.Comparison;
import dev.sluice.formula.bound.Constant;
import dev.sluice.formula.bound.Expression;
import dev.sluice.formula.bound.Logic;
import dev.sluice.formula.bound.Membership;
import dev.sluice.formula.bound.NullOnError;
import dev.sluice.formula.bound.Operand;
import dev.sluice.formula.function.CallContext;
import dev.sluice.formula.function.SqlFunctions;
import dev.sluice.formula.syntax.Operator;
import dev.sluice.formula.syntax.SyntaxNode;
import dev.sluice.step.StepContext;
import dev.sluice.type.ColumnHints;
import dev.sluice.type.Schema;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * The type checker of formulas. It turns syntax trees into typed expressions. It reports the
 * mistakes of all operands together, and says nothing more about whatever is built on a wrong one.
 */
public final class FormulaBinder {
  private final ColumnScope columns;
  private final CallContext calls;

  /**
   * Makes a binder for one formula.
   *
   * @param site tells the formula from the others of its step, so that each has its own random
   *     numbers: usually the name of the column that it gives
   */
  public FormulaBinder(StepContext context, ColumnScope columns, String site) {
    this.columns = columns;
    this.calls = new CallContext(context, site);
  }

  public FormulaBinder(StepContext context, Schema schema, String site) {
    this(context, ColumnScope.of(schema), site);
  }

  /** Binds a formula or any part of one. Its result is null in each row that reports an error. */
  public Expression bind(SyntaxNode node) {
    return whole(expression(node), node);
  }

  /** As {@link #bind}, for a formula that must be true or false. */
  public Expression bindCondition(SyntaxNode node) {
    return whole(operand(node).asBoolean("a condition"), node);
  }

  /**
   * The hints of a formula that has been bound. It has those of its columns if it only trims them,
   * or chooses among them and literals, since numbers that were left as text then still are.
   */
  public ColumnHints hintsOf(SyntaxNode node) {
    return passedOn(node).orElse(ColumnHints.NONE);
  }

  private Optional<ColumnHints> passedOn(SyntaxNode node) {
    if (node instanceof SyntaxNode.Literal) {
      return Optional.of(ColumnHints.NONE);
    }
    if (node.isColumn() && expression(node) instanceof ColumnValue value) {
      return Optional.of(value.column().hints());
    }
    List<Optional<ColumnHints>> parts = possibleResults(node).stream().map(this::passedOn).toList();
    return parts.isEmpty() || parts.contains(Optional.<ColumnHints>empty())
        ? Optional.empty()
        : Optional.of(ColumnHints.combined(parts.stream().flatMap(Optional::stream)));
  }

  private static List<SyntaxNode> possibleResults(SyntaxNode node) {
    if (node instanceof SyntaxNode.Call call) {
      List<SyntaxNode> arguments = call.arguments();
      return switch (call.name().toLowerCase(Locale.ROOT)) {
        case "trim", "trimleft", "trimright" -> arguments.size() == 1 ? arguments : List.of();
        case "coalesce" -> arguments;
        case "iif" -> arguments.subList(1, arguments.size());
        default -> List.of();
      };
    }
    return node instanceof SyntaxNode.If choice ? choice.results() : List.of();
  }

  /** Throws the mistakes that show without knowing any column. */
  public static void checkUnbound(SyntaxNode node, StepContext context) {
    Mistake unknowable = new Mistake(Location.NOWHERE, "the columns are not known yet");
    ColumnScope none =
        reference -> {
          throw new JobMistakes(List.of(unknowable));
        };
    try {
      new FormulaBinder(context, none, "").bind(node);
    } catch (JobMistakes thrown) {
      List<Mistake> real = thrown.mistakes().stream().filter(not(unknowable::equals)).toList();
      if (!real.isEmpty()) {
        throw new JobMistakes(real);
      }
    }
  }

  /** A part of a formula, as an operator takes it. */
  public Operand operand(SyntaxNode node) {
    return new Operand(expression(node), node.span());
  }

  private static Expression whole(Expression expression, SyntaxNode node) {
    return expression.canFail() ? new NullOnError(expression, node.span().text()) : expression;
  }

  private Expression expression(SyntaxNode node) {
    if (node instanceof SyntaxNode.Literal literal) {
      return new Constant(literal.type(), literal.value());
    }
    if (node instanceof SyntaxNode.ColumnReference reference) {
      return columns.resolve(reference);
    }
    if (node instanceof SyntaxNode.ColumnAt column) {
      return columns.at(column.index());
    }
    if (node instanceof SyntaxNode.Call call) {
      return call(call);
    }
    if (node instanceof SyntaxNode.SqlCall call) {
      return SqlFunctions.bind(call, operands(call.arguments()), calls);
    }
    if (node instanceof SyntaxNode.Negation negation) {
      return Arithmetic.negation(operand(negation.operand()).asNumber("-"));
    }
    if (node instanceof SyntaxNode.Not not) {
      return Logic.not(operand(not.operand()).asBoolean("NOT"));
    }
    if (node instanceof SyntaxNode.Arithmetic chain) {
      return Arithmetic.of(operands(chain.operands()), chain.operators());
    }
    if (node instanceof SyntaxNode.Comparison comparison) {
      refuseQuotedNames(node);
      List<Operand> sides = operands(node.parts());
      return comparison.isSql()
          ? Comparison.ofSql(sides.get(0), comparison.operator(), sides.get(1))
          : Comparison.of(sides.get(0), comparison.operator(), sides.get(1));
    }
    if (node instanceof SyntaxNode.In in) {
      refuseQuotedNames(node);
      List<Operand> all = operands(node.parts());
      Candidates candidates = Candidates.of(all.get(0), all.subList(1, all.size()));
      return Membership.of(in.isSql() ? candidates.respectingCase() : candidates);
    }
    if (node instanceof SyntaxNode.Logical logical) {
      String name = logical.operator().toString();
      List<Expression> parts =
          Mistakes.mapAll(logical.operands(), part -> operand(part).asBoolean(name));
      return logical.operator() == Operator.AND ? Logic.and(parts) : Logic.or(parts);
    }
    SyntaxNode.If choice = (SyntaxNode.If) node;
    List<Operand> all = operands(choice.parts());
    int count = choice.conditions().size();
    return Choice.byConditions("IF", all.subList(0, count), all.subList(count, all.size()));
  }

  /**
   * SQL puts names in double quotes. Here those make text, so a test of nothing else would have one
   * answer for every row.
   */
  private void refuseQuotedNames(SyntaxNode test) {
    if (test.parts().stream().allMatch(SyntaxNode.Literal.class::isInstance)
        && !test.span().text().contains("${")
        && !test.parts().isEmpty()) {
      refuseQuotedName(test.parts().get(0));
    }
  }

  /** Throws a mistake if this is a column's name in double quotes, where a constant is no use. */
  public void refuseQuotedName(SyntaxNode node) {
    if (node instanceof SyntaxNode.Literal literal
        && literal.value() instanceof String name
        && node.span().text().startsWith("\"")
        && new Mistakes()
            .attempt(() -> columns.resolve(new SyntaxNode.ColumnReference(node.span(), name)))
            .isPresent()) {
      throw node.mistake(
          "double quotes make text; for the column write [" + Wording.printable(name) + "]");
    }
  }

  private Expression call(SyntaxNode.Call call) {
    if (call.name().equalsIgnoreCase("IsNull") || call.name().equalsIgnoreCase("IsEmpty")) {
      refuseQuotedNames(call);
    }
    return Mistakes.combine(
        () -> calls.find(call),
        () -> operands(call.arguments()),
        (function, arguments) -> function.bind(arguments, call.span(), calls));
  }

  private List<Operand> operands(List<SyntaxNode> nodes) {
    return Mistakes.mapAll(nodes, this::operand);
  }
}
