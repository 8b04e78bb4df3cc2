package dev.sluice.query.front;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelHomogeneousShuttle;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Correlate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.tools.RelBuilder;

/**
 * Turns each correlated subquery into a join, the innermost first. Calcite's top-down decorrelator
 * gives wrong rows for some queries, and gives up on others.
 */
final class Unnesting extends RelHomogeneousShuttle {
  private final RelBuilder builder;

  Unnesting(RelBuilder builder) {
    this.builder = builder;
  }

  @Override
  public RelNode visit(RelNode given) {
    RelNode node = super.visit(given);
    if (!(node instanceof Correlate correlate)) {
      return node;
    }
    OuterFields outer = OuterFields.in(correlate.getRight(), correlate.getCorrelationId());
    if (outer.fields().isEmpty()) {
      return join(correlate, correlate.getRight(), List.of(correlate.getCondition()));
    }
    return byCondition(correlate, outer).orElseGet(() -> byDomain(correlate, outer));
  }

  /**
   * The usual EXISTS or IN has the outer row only in its WHERE, which can be the join's condition.
   */
  private Optional<RelNode> byCondition(Correlate correlate, OuterFields outer) {
    RelNode body = correlate.getRight();
    List<RexNode> selected = builder.push(body).fields();
    builder.build();
    while (body instanceof Project project && !project.containsOver()) {
      selected = RelOptUtil.pushPastProject(selected, project);
      body = project.getInput();
    }
    if (correlate.getJoinType() != JoinRelType.LEFT_MARK
        || !(body instanceof Filter filter)
        || outer.isUsedIn(filter.getInput())
        || selected.stream().anyMatch(RexUtil::containsCorrelation)) {
      return Optional.empty();
    }
    RelNode left = correlate.getLeft();
    int width = left.getRowType().getFieldCount();
    List<RexNode> fields =
        new ArrayList<>(builder.getRexBuilder().identityProjects(left.getRowType()));
    RexShuttle outerFields = outer.replacing((field, access) -> fields.get(field));
    fields.addAll(RexUtil.shift(selected, width));
    List<RexNode> conditions =
        new ArrayList<>(List.of(Domain.restate(correlate.getCondition(), fields)));
    List<RexNode> own = new ArrayList<>();
    for (RexNode test : RelOptUtil.conjunctions(filter.getCondition())) {
      if (RexUtil.containsCorrelation(test)) {
        // Only the comparison of an IN can make its mark unknown.
        conditions.add(
            builder.call(
                SqlStdOperatorTable.IS_TRUE, RexUtil.shift(test, width).accept(outerFields)));
      } else {
        own.add(test);
      }
    }
    return Optional.of(
        join(correlate, builder.push(filter.getInput()).filter(own).build(), conditions));
  }

  private RelNode byDomain(Correlate correlate, OuterFields outer) {
    RelNode left = correlate.getLeft();
    RelNode right = new Domain(left, outer, builder).pushInto(correlate.getRight());
    builder.push(left).push(right);
    List<RexNode> conditions = new ArrayList<>(List.of(correlate.getCondition()));
    int next = correlate.getRight().getRowType().getFieldCount();
    for (int field : outer.fields()) {
      conditions.add(Domain.same(builder, builder.field(2, 0, field), builder.field(2, 1, next++)));
    }
    builder.build();
    builder.build();
    RelNode joined = join(correlate, right, conditions);
    return builder
        .push(joined)
        .project(builder.fields().subList(0, correlate.getRowType().getFieldCount()))
        .build();
  }

  private RelNode join(Correlate correlate, RelNode right, List<RexNode> conditions) {
    RexNode condition = RexUtil.composeConjunction(builder.getRexBuilder(), conditions);
    return LogicalJoin.create(
        correlate.getLeft(), right, List.of(), condition, Set.of(), correlate.getJoinType());
  }
}
