package dev.sluice.query.lowering;

import dev.sluice.components.join.JoinSpec;
import dev.sluice.components.join.JoinType;
import dev.sluice.components.join.pairing.KeyNames;
import dev.sluice.components.join.pairing.Side;
import dev.sluice.formula.syntax.Operator;
import dev.sluice.formula.syntax.SyntaxNode;
import dev.sluice.step.Node;
import dev.sluice.type.Schema;
import dev.sluice.type.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.jspecify.annotations.Nullable;

/**
 * Lowers one join. Both relations number their fields alike, and each lacks those of the other, so
 * a condition reads the same on either of them and on the result.
 */
record Joins(Nodes nodes, RexBuilder builder) {
  /** The inputs with their keys as columns, and the rest of the condition. */
  private record Prepared(
      Relation left, Relation right, KeyNames keys, @Nullable SyntaxNode where, Relation pairs) {}

  Relation lower(LogicalJoin join, Relation givenLeft, Relation givenRight) {
    int total = givenLeft.width() + givenRight.width();
    Relation left = givenLeft.placedAt(0, total);
    Relation right = givenRight.placedAt(givenLeft.width(), total);
    List<RexNode> conditions = Conditions.conjunctsOf(join.getCondition(), builder);
    return switch (join.getJoinType()) {
      case LEFT -> pair(left, right, conditions, JoinType.LEFT);
      case RIGHT -> pair(left, right, conditions, JoinType.RIGHT);
      case FULL -> pair(left, right, conditions, JoinType.FULL);
      case LEFT_MARK -> mark(left, right, conditions, givenLeft.width());
      default ->
          throw nodes.whole().mistake("this kind of join is not supported; lookup has as-of");
    };
  }

  Relation pair(Relation left, Relation right, List<RexNode> conditions, JoinType type) {
    Prepared join = prepare(left, right, conditions);
    return join.pairs.in(
        add(join, new JoinSpec(join.keys, type, join.where, JoinSpec.Kind.PAIRS)).out());
  }

  /** The left rows that are in some pair, and the others. */
  Nodes.Split semi(Relation left, Relation right, List<RexNode> conditions) {
    Prepared join = prepare(left, conditions.isEmpty() ? firstOf(right) : right, conditions);
    Node node = add(join, JoinSpec.semi(join.keys, join.where));
    Relation matched = join.left.in(node.out());
    return new Nodes.Split(matched, matched.in(node.port(Side.LEFT.port())));
  }

  /** The left rows for which the conditions are false with every right row: those of NOT IN. */
  Relation neverUnknown(Relation left, Relation right, List<RexNode> conditions) {
    return unknown(semi(left, right, conditions).failing(), right, conditions).failing();
  }

  /**
   * The left rows and one more field, as IN gives it: true for a match, else null if one was
   * unknown.
   */
  private Relation mark(Relation left, Relation right, List<RexNode> conditions, int width) {
    Nodes.Split certain = semi(left, right, conditions);
    Nodes.Split doubtful = unknown(certain.failing(), right, conditions);
    List<Relation> parts =
        new ArrayList<>(
            List.of(marked(certain.passing(), true), marked(doubtful.failing(), false)));
    if (!mayBeUnknown(conditions).isEmpty()) {
      parts.add(marked(doubtful.passing(), null));
    }
    return nodes
        .combine(parts)
        .picking(Relation.concat(Relation.numbers(0, width), List.of(left.width())));
  }

  private Relation marked(Relation rows, @Nullable Boolean mark) {
    return nodes.plusUnnamed(
        rows, List.of(new SyntaxNode.Literal(nodes.whole(), Type.BOOLEAN, mark)));
  }

  private static List<RexCall> mayBeUnknown(List<RexNode> conditions) {
    return conditions.stream()
        .filter(one -> one.isA(SqlKind.BINARY_COMPARISON) && !one.isA(SqlKind.IS_NOT_DISTINCT_FROM))
        .map(RexCall.class::cast)
        .toList();
  }

  /**
   * Of rows that match nothing, those for which a comparison is unknown while none is false. That
   * takes a null on one side, so only such rows are tried with all of the other.
   */
  private Nodes.Split unknown(Relation left, Relation right, List<RexNode> conditions) {
    List<RexCall> comparisons = mayBeUnknown(conditions);
    if (comparisons.isEmpty()) {
      return new Nodes.Split(left, left);
    }
    List<RexNode> relaxed = new ArrayList<>(conditions);
    relaxed.removeAll(comparisons);
    if (comparisons.size() > 1) {
      comparisons.forEach(
          one -> relaxed.add(builder.makeCall(SqlStdOperatorTable.IS_NOT_FALSE, one)));
    }
    Nodes.Split own = nodes.split(left, anyNull(left, comparisons, 0));
    Nodes.Split withNull = semi(own.passing(), right, relaxed);
    Nodes.Split without =
        semi(own.failing(), nodes.split(right, anyNull(right, comparisons, 1)).passing(), relaxed);
    return new Nodes.Split(
        nodes.combine(List.of(withNull.passing(), without.passing())),
        nodes.combine(List.of(withNull.failing(), without.failing())));
  }

  private SyntaxNode anyNull(Relation side, List<RexCall> comparisons, int operand) {
    List<RexNode> tests =
        comparisons.stream()
            .map(
                one ->
                    builder.makeCall(SqlStdOperatorTable.IS_NULL, one.getOperands().get(operand)))
            .toList();
    return nodes.expressions(side).allTrue(List.of(RexUtil.composeDisjunction(builder, tests)));
  }

  /** One row if there is any, which is all that a join with no condition needs to know. */
  private Relation firstOf(Relation rows) {
    Relation count = new Aggregates(nodes).count(rows);
    SyntaxNode zero = new SyntaxNode.Literal(nodes.whole(), Type.INT64, 0L);
    SyntaxNode any =
        new SyntaxNode.Comparison(
            nodes.whole(), nodes.expressions(count).field(0), Operator.GREATER, zero, true);
    return nodes
        .split(count, any)
        .passing()
        .withFields(Collections.nCopies(rows.width(), Relation.ABSENT));
  }

  private Node add(Prepared join, JoinSpec spec) {
    Node node = spec.wire(nodes.wiring(), join.left.flow(), join.right.flow());
    nodes.rejects().note(node, join.pairs, join.where == null ? List.of() : List.of(join.where));
    return node;
  }

  private Prepared prepare(Relation givenLeft, Relation givenRight, List<RexNode> conditions) {
    List<SyntaxNode> leftKeys = new ArrayList<>();
    List<SyntaxNode> rightKeys = new ArrayList<>();
    Set<Integer> matchingNulls = new HashSet<>();
    List<RexNode> rest = new ArrayList<>();
    for (RexNode given : conditions) {
      RexNode condition =
          given.isA(SqlKind.IS_TRUE) ? ((RexCall) given).getOperands().get(0) : given;
      Optional<List<SyntaxNode>> key = keyIn(condition, givenLeft, givenRight);
      if (key.isEmpty()) {
        rest.add(condition);
        continue;
      }
      if (condition.isA(SqlKind.IS_NOT_DISTINCT_FROM)) {
        matchingNulls.add(leftKeys.size());
      }
      leftKeys.add(key.get().get(0));
      rightKeys.add(key.get().get(1));
    }
    int width = givenLeft.width();
    Relation left = nodes.plusUnnamed(givenLeft, leftKeys);
    Relation right = nodes.apartFrom(left, nodes.plusUnnamed(givenRight, rightKeys));
    List<Integer> keyFields = Relation.numbers(width, left.width());
    KeyNames keys =
        new KeyNames(
            keyFields.stream().map(field -> nodes.nameOf(left, field)).toList(),
            keyFields.stream().map(field -> nodes.nameOf(right, field)).toList(),
            Set.copyOf(matchingNulls));
    Relation pairs = paired(left, right, width);
    return new Prepared(
        left.withFields(givenLeft.fields()),
        right,
        keys,
        rest.isEmpty() ? null : nodes.expressions(pairs).allTrue(rest),
        pairs);
  }

  /** The left and the right value of an equality that has one side of the join on each hand. */
  private Optional<List<SyntaxNode>> keyIn(RexNode condition, Relation left, Relation right) {
    if (!condition.isA(Set.of(SqlKind.EQUALS, SqlKind.IS_NOT_DISTINCT_FROM))
        || !RexUtil.isDeterministic(condition)) {
      return Optional.empty();
    }
    List<RexNode> hands = ((RexCall) condition).getOperands();
    for (int own = 0; own < 2; own++) {
      if (left.hasAll(Conditions.fieldsOf(hands.get(own)))
          && right.hasAll(Conditions.fieldsOf(hands.get(1 - own)))) {
        SyntaxNode first = nodes.expressions(left).of(hands.get(own));
        SyntaxNode second = nodes.expressions(right).of(hands.get(1 - own));
        return Type.common(nodes.bind(left, first).type(), nodes.bind(right, second).type())
            .map(type -> List.of(first, second));
      }
    }
    return Optional.empty();
  }

  /** The columns of a pair. Its flow is yet to be given. */
  private static Relation paired(Relation left, Relation right, int width) {
    List<Integer> fields = new ArrayList<>(left.fields().subList(0, width));
    for (int field = 0; field < width; field++) {
      if (right.fields().get(field) != Relation.ABSENT) {
        fields.set(field, left.schema().size() + right.fields().get(field));
      }
    }
    return new Relation(
        left.flow(),
        new Schema(Relation.concat(left.schema().columns(), right.schema().columns())),
        fields,
        Relation.concat(left.origins(), right.origins()));
  }
}
