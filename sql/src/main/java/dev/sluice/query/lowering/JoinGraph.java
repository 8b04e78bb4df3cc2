package dev.sluice.query.lowering;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * Neighbouring inner joins, semi-joins and filters, taken as one set of tables and conditions so
 * that they can be done in any order. All fields of all those tables share one numbering.
 */
final class JoinGraph {
  private final QueryLowering lowering;
  private final List<Leaf> leaves = new ArrayList<>();
  private final List<RexNode> conditions = new ArrayList<>();
  private final List<Existence> tests = new ArrayList<>();
  private int width;

  private record Leaf(Relation relation, int offset) {}

  /** What a row must have in another relation in order to stay. */
  private enum Need {
    MATCH,
    NO_MATCH,
    NO_MATCH_OR_UNKNOWN
  }

  private record Existence(Need need, Leaf other, List<RexNode> conditions) {}

  JoinGraph(QueryLowering lowering) {
    this.lowering = lowering;
  }

  /** Whether a node is the top of such a set. */
  static boolean covers(RelNode node) {
    if (node instanceof LogicalJoin join) {
      return Set.of(JoinRelType.INNER, JoinRelType.SEMI, JoinRelType.ANTI)
          .contains(join.getJoinType());
    }
    return node instanceof LogicalFilter filter
        && (covers(filter.getInput()) || needOf(filter) != null);
  }

  Relation lower(RelNode root) {
    RexBuilder builder = root.getCluster().getRexBuilder();
    List<RexNode> output = take(root);
    Nodes nodes = lowering.nodes();
    Joins joins = new Joins(nodes, builder);
    JoinOrder order = new JoinOrder(nodes, builder, conditions);
    List<Existence> late = new ArrayList<>(tests);
    for (Leaf leaf : leaves) {
      Relation rows = order.filter(placed(leaf));
      for (Existence test : List.copyOf(late)) {
        if (paysEarly(test, rows, order)) {
          rows = apply(test, rows, joins);
          late.remove(test);
        }
      }
      order.add(rows);
    }
    Relation joined = order.join(joins);
    for (Existence test : late) {
      joined = apply(test, joined, joins);
    }
    Expressions fields = nodes.expressions(joined);
    return nodes.compute(
        joined, output.stream().map(field -> new Nodes.Named("mark", fields.of(field))).toList());
  }

  /** A test goes before the joins if it is of one table, and likely to leave few of its rows. */
  private boolean paysEarly(Existence test, Relation rows, JoinOrder order) {
    Relation other = placed(test.other);
    boolean isOwn =
        test.conditions.stream()
            .flatMap(one -> Conditions.fieldsOf(one).asList().stream())
            .allMatch(
                field ->
                    rows.hasAll(ImmutableBitSet.of(field))
                        || other.hasAll(ImmutableBitSet.of(field)));
    return isOwn
        && order.rowsOf(other) < order.rowsOf(rows)
        && (test.need == Need.MATCH || leaves.size() == 1);
  }

  private Relation apply(Existence test, Relation rows, Joins joins) {
    Relation other = placed(test.other);
    return switch (test.need) {
      case MATCH -> joins.semi(rows, other, test.conditions).passing();
      case NO_MATCH -> joins.semi(rows, other, test.conditions).failing();
      case NO_MATCH_OR_UNKNOWN -> joins.neverUnknown(rows, other, test.conditions);
    };
  }

  private Relation placed(Leaf leaf) {
    return leaf.relation.placedAt(leaf.offset, width);
  }

  /** Takes in a node, and gives its fields in the shared numbering. */
  private List<RexNode> take(RelNode node) {
    if (node instanceof LogicalProject project) {
      List<RexNode> input = visit(project.getInput());
      return project.getProjects().stream().map(field -> restate(field, input)).toList();
    }
    if (node instanceof LogicalJoin join) {
      List<RexNode> left = visit(join.getLeft());
      if (join.getJoinType() != JoinRelType.INNER) {
        addTest(join, left, join.getJoinType() == JoinRelType.SEMI ? Need.MATCH : Need.NO_MATCH);
        return left;
      }
      List<RexNode> fields = Relation.concat(left, visit(join.getRight()));
      conditions.addAll(conjuncts(join.getCondition(), fields, join));
      return fields;
    }
    LogicalFilter filter = (LogicalFilter) node;
    Need need = needOf(filter);
    List<RexNode> fields;
    if (need == null || lowering.isShared(filter.getInput())) {
      fields = visit(filter.getInput());
    } else {
      LogicalJoin marking = (LogicalJoin) filter.getInput();
      List<RexNode> left = visit(marking.getLeft());
      addTest(marking, left, need);
      fields =
          Relation.concat(
              left, List.of(node.getCluster().getRexBuilder().makeLiteral(need == Need.MATCH)));
    }
    conjuncts(filter.getCondition(), fields, filter).stream()
        .filter(one -> !one.isAlwaysTrue())
        .forEach(conditions::add);
    return fields;
  }

  private List<RexNode> visit(RelNode node) {
    if (!lowering.isShared(node) && (covers(node) || onlyPicksFromSet(node))) {
      return take(node);
    }
    Leaf leaf = leafOf(node);
    leaves.add(leaf);
    return fieldsOf(leaf, node);
  }

  private static boolean onlyPicksFromSet(RelNode node) {
    return node instanceof LogicalProject project
        && project.getProjects().stream()
            .allMatch(field -> RexUtil.removeCast(field) instanceof RexInputRef)
        && (covers(project.getInput()) || onlyPicksFromSet(project.getInput()));
  }

  private void addTest(LogicalJoin join, List<RexNode> left, Need need) {
    Leaf other = leafOf(join.getRight());
    tests.add(
        new Existence(
            need,
            other,
            conjuncts(
                join.getCondition(),
                Relation.concat(left, fieldsOf(other, join.getRight())),
                join)));
  }

  /** What a filter demands of the mark of the join below it, if it is one and that is plain. */
  private static @Nullable Need needOf(LogicalFilter filter) {
    if (!(filter.getInput() instanceof LogicalJoin join)
        || join.getJoinType() != JoinRelType.LEFT_MARK) {
      return null;
    }
    int mark = join.getRowType().getFieldCount() - 1;
    for (RexNode condition : RelOptUtil.conjunctions(filter.getCondition())) {
      boolean isNegated = condition.isA(SqlKind.NOT);
      RexNode tested =
          RexUtil.removeCast(isNegated ? ((RexCall) condition).getOperands().get(0) : condition);
      if (tested instanceof RexInputRef field && field.getIndex() == mark) {
        return isNegated ? Need.NO_MATCH_OR_UNKNOWN : Need.MATCH;
      }
    }
    return null;
  }

  private Leaf leafOf(RelNode node) {
    Leaf leaf = new Leaf(lowering.lower(node), width);
    width += leaf.relation.width();
    return leaf;
  }

  private static List<RexNode> fieldsOf(Leaf leaf, RelNode node) {
    return node.getRowType().getFieldList().stream()
        .<RexNode>map(field -> new RexInputRef(leaf.offset + field.getIndex(), field.getType()))
        .toList();
  }

  private static List<RexNode> conjuncts(RexNode condition, List<RexNode> fields, RelNode node) {
    return Conditions.conjunctsOf(condition, node.getCluster().getRexBuilder()).stream()
        .map(one -> restate(one, fields))
        .toList();
  }

  private static RexNode restate(RexNode expression, List<RexNode> fields) {
    return expression.accept(
        new RexShuttle() {
          @Override
          public RexNode visitInputRef(RexInputRef field) {
            return fields.get(field.getIndex());
          }

          @Override
          public RexNode visitCall(RexCall call) {
            return call.isA(SqlKind.CAST)
                ? call.getOperands().get(0).accept(this)
                : super.visitCall(call);
          }
        });
  }
}
