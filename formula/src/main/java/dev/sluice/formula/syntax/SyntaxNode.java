package dev.sluice.formula.syntax;

import dev.sluice.batch.Values;
import dev.sluice.failure.JobMistakes;
import dev.sluice.type.Type;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A part of a formula as it was written. Chains of operators and of {@code ELSEIF} are lists, so
 * the tree is only as deep as the formula's nesting.
 */
public sealed interface SyntaxNode extends Serializable {
  Span span();

  /** A mistake here, for the caller to throw. */
  default JobMistakes mistake(String message) {
    return span().mistake(message);
  }

  default boolean isColumn() {
    return this instanceof ColumnReference || this instanceof ColumnAt;
  }

  /** The parts that {@code AND} joins, or else this alone. */
  default List<SyntaxNode> conjuncts() {
    return this instanceof Logical logical && logical.operator() == Operator.AND
        ? logical.operands().stream().flatMap(part -> part.conjuncts().stream()).toList()
        : List.of(this);
  }

  /** The nodes directly inside this one. */
  default List<SyntaxNode> parts() {
    return List.of();
  }

  /**
   * A number, text, truth value or parameter.
   *
   * @param value an object of the type, in the form that {@link Values} uses
   */
  record Literal(Span span, Type type, @Nullable Object value) implements SyntaxNode {}

  /** A name in square brackets, or a bare one. */
  record ColumnReference(Span span, String name) implements SyntaxNode {
    public boolean isBare() {
      return !span.text().startsWith("[");
    }
  }

  /** A column by its index, in a tree that a step has put together itself. */
  record ColumnAt(Span span, int index) implements SyntaxNode {}

  /** One of SQL's functions, whose meaning may differ from that of a formula's with its name. */
  record SqlCall(Span span, String name, List<SyntaxNode> arguments) implements SyntaxNode {
    @Override
    public List<SyntaxNode> parts() {
      return arguments;
    }
  }

  /** A function and its arguments. The name is as it was typed, and may be unknown. */
  record Call(Span span, String name, List<SyntaxNode> arguments) implements SyntaxNode {
    @Override
    public List<SyntaxNode> parts() {
      return arguments;
    }
  }

  /** {@code -operand}. */
  record Negation(Span span, SyntaxNode operand) implements SyntaxNode {
    @Override
    public List<SyntaxNode> parts() {
      return List.of(operand);
    }
  }

  /** {@code NOT operand}. */
  record Not(Span span, SyntaxNode operand) implements SyntaxNode {
    @Override
    public List<SyntaxNode> parts() {
      return List.of(operand);
    }
  }

  /** Operands with one operator between each two, applied from left to right. */
  record Arithmetic(Span span, List<SyntaxNode> operands, List<Operator> operators)
      implements SyntaxNode {
    @Override
    public List<SyntaxNode> parts() {
      return operands;
    }
  }

  /**
   * {@code left < right} and its like.
   *
   * @param isSql whether letter case counts, and null makes it false whatever the operator
   */
  record Comparison(Span span, SyntaxNode left, Operator operator, SyntaxNode right, boolean isSql)
      implements SyntaxNode {
    @Override
    public List<SyntaxNode> parts() {
      return List.of(left, right);
    }
  }

  /**
   * {@code subject IN (candidates)}.
   *
   * @param isSql whether letter case counts
   */
  record In(Span span, SyntaxNode subject, List<SyntaxNode> candidates, boolean isSql)
      implements SyntaxNode {
    @Override
    public List<SyntaxNode> parts() {
      return Stream.concat(Stream.of(subject), candidates.stream()).toList();
    }
  }

  /** Operands that are all joined by {@code AND}, or all by {@code OR}. */
  record Logical(Span span, Operator operator, List<SyntaxNode> operands) implements SyntaxNode {
    @Override
    public List<SyntaxNode> parts() {
      return operands;
    }
  }

  /** {@code IF}, with a result for each condition and a last one for {@code ELSE}. */
  record If(Span span, List<SyntaxNode> conditions, List<SyntaxNode> results)
      implements SyntaxNode {
    @Override
    public List<SyntaxNode> parts() {
      return Stream.concat(conditions.stream(), results.stream()).toList();
    }
  }
}
