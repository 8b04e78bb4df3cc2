package dev.sluice.formula;

import dev.sluice.formula.bound.ColumnValue;
import dev.sluice.formula.bound.Constant;
import dev.sluice.formula.bound.Expression;
import dev.sluice.formula.syntax.Operator;
import dev.sluice.formula.syntax.SyntaxNode;
import dev.sluice.step.Condition;
import dev.sluice.type.Type;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The front end of filter pushdown. It restates a filter's formula as a {@link Condition}, which a
 * source may evaluate itself. Whatever a condition cannot say exactly becomes {@link
 * Condition.Opaque}.
 */
final class ConditionTranslator {
  private final FormulaBinder binder;

  /** The binder's columns must be those of the filter's input. */
  ConditionTranslator(FormulaBinder binder) {
    this.binder = binder;
  }

  /** The node must have been bound without mistakes. */
  Condition translate(SyntaxNode node) {
    return exactly(node).orElseGet(() -> new Condition.Opaque(node.span().text()));
  }

  private Optional<Condition> exactly(SyntaxNode node) {
    if (node instanceof SyntaxNode.Logical logical) {
      List<Condition> parts = logical.operands().stream().map(this::translate).toList();
      return Optional.of(
          logical.operator() == Operator.AND ? new Condition.And(parts) : new Condition.Or(parts));
    }
    if (node instanceof SyntaxNode.Not not) {
      return exactly(not.operand()).map(Condition.Not::new);
    }
    if (node instanceof SyntaxNode.Comparison test) {
      return compare(test.left(), test.operator(), test.right(), test.isSql())
          .or(() -> compare(test.right(), mirrored(test.operator()), test.left(), test.isSql()));
    }
    if (node instanceof SyntaxNode.In in) {
      return all(in.candidates().stream()
              .map(one -> compare(in.subject(), Operator.EQUAL, one, in.isSql())))
          .map(Condition.Or::new);
    }
    if (node instanceof SyntaxNode.Call call) {
      return call(call.name().toLowerCase(Locale.ROOT), call.arguments());
    }
    return column(node)
        .map(
            flag ->
                new Condition.Compare(
                    flag.index(), Condition.Comparison.EQUAL, Type.BOOLEAN, true));
  }

  private Optional<Condition> call(String name, List<SyntaxNode> arguments) {
    return switch (name) {
      case "isnull" -> column(arguments.get(0)).map(value -> new Condition.IsNull(value.index()));
      case "isempty" ->
          column(arguments.get(0))
              .filter(value -> !value.type().equals(Type.BYTES))
              .map(
                  value ->
                      value.type().isText()
                          ? new Condition.IsEmpty(value.index())
                          : new Condition.IsNull(value.index()));
      case "between" ->
          all(Stream.of(
                      compare(arguments.get(0), Operator.GREATER_OR_EQUAL, arguments.get(1)),
                      compare(arguments.get(0), Operator.LESS_OR_EQUAL, arguments.get(2)))
                  .map(bound -> bound.filter(Condition.Compare.class::isInstance)))
              .map(Condition.And::new);
      default -> Optional.empty();
    };
  }

  private Optional<Condition> compare(
      SyntaxNode left, Operator operator, SyntaxNode right, boolean isSql) {
    if (!isSql) {
      return compare(left, operator, right);
    }
    // A condition ignores the case of text.
    Optional<ColumnValue> column = column(left).filter(value -> !value.type().isText());
    if (column.isEmpty() || Constant.valueOf(binder.operand(right).expression()).isEmpty()) {
      return Optional.empty();
    }
    Condition isPresent = new Condition.Not(new Condition.IsNull(column.get().index()));
    return compare(left, operator, right)
        .map(
            test ->
                operator == Operator.NOT_EQUAL
                    ? new Condition.And(List.of(test, isPresent))
                    : test);
  }

  /** The comparison of a column, on the left, with a constant. */
  private Optional<Condition> compare(SyntaxNode left, Operator operator, SyntaxNode right) {
    if (operator == Operator.NOT_EQUAL) {
      return compare(left, Operator.EQUAL, right).map(Condition.Not::new);
    }
    return column(left)
        .flatMap(
            column -> {
              Expression other = binder.operand(right).beside(column.type()).expression();
              return other instanceof Constant
                  ? compare(column, Condition.Comparison.valueOf(operator.name()), other)
                  : Optional.empty();
            });
  }

  private static Optional<Condition> compare(
      ColumnValue column, Condition.Comparison comparison, Expression other) {

    Optional<Object> value = Constant.valueOf(other);
    if (value.isEmpty()) {
      return comparison == Condition.Comparison.EQUAL
          ? Optional.of(new Condition.IsNull(column.index()))
          : Optional.empty();
    }
    // Beside a double, an exact column would be rounded first.
    boolean isPlain =
        other.type().equals(column.type())
            || (other.type().isNumber() && !other.type().equals(Type.DOUBLE));
    return isPlain
        ? Optional.of(new Condition.Compare(column.index(), comparison, other.type(), value.get()))
        : Optional.empty();
  }

  private Optional<ColumnValue> column(SyntaxNode node) {
    return node.isColumn() && binder.operand(node).expression() instanceof ColumnValue column
        ? Optional.of(column)
        : Optional.empty();
  }

  private static Optional<List<Condition>> all(Stream<Optional<Condition>> parts) {
    List<Optional<Condition>> listed = parts.toList();
    return listed.stream().allMatch(Optional::isPresent)
        ? Optional.of(listed.stream().map(Optional::orElseThrow).toList())
        : Optional.empty();
  }

  private static Operator mirrored(Operator operator) {
    return switch (operator) {
      case LESS -> Operator.GREATER;
      case LESS_OR_EQUAL -> Operator.GREATER_OR_EQUAL;
      case GREATER -> Operator.LESS;
      case GREATER_OR_EQUAL -> Operator.LESS_OR_EQUAL;
      default -> operator;
    };
  }
}
