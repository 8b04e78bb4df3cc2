package dev.sluice.query.front;

import java.util.Arrays;
import java.util.List;
import org.apache.calcite.plan.RelOptCostImpl;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelRule;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.rules.CoreRules;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.tools.RelBuilderFactory;

/** Turns subqueries into joins, and moves filters towards the tables. */
record Decorrelation(RelBuilderFactory builders) {
  RelNode apply(RelNode query) {
    RelBuilder builder = builders.create(query.getCluster(), null);
    RelNode joined =
        rewrite(
            query.accept(new Subqueries(builder)),
            CoreRules.FILTER_SUB_QUERY_TO_MARK_CORRELATE,
            CoreRules.PROJECT_SUB_QUERY_TO_MARK_CORRELATE,
            CoreRules.JOIN_SUB_QUERY_TO_CORRELATE);
    // A subquery is worked out only for the outer rows that the other conditions leave.
    return pushFilters(pushFilters(joined).accept(new Unnesting(builder)));
  }

  private RelNode pushFilters(RelNode query) {
    return rewrite(
        query,
        CoreRules.FILTER_CORRELATE,
        CoreRules.FILTER_MERGE,
        CoreRules.FILTER_PROJECT_TRANSPOSE,
        CoreRules.FILTER_INTO_JOIN,
        CoreRules.JOIN_CONDITION_PUSH,
        CoreRules.FILTER_AGGREGATE_TRANSPOSE,
        CoreRules.FILTER_SET_OP_TRANSPOSE);
  }

  private RelNode rewrite(RelNode query, RelRule<?>... rules) {
    List<RelOptRule> plain =
        Arrays.stream(rules)
            .map(rule -> rule.config.withRelBuilderFactory(builders).toRule())
            .toList();
    HepPlanner planner =
        new HepPlanner(
            HepProgram.builder().addRuleCollection(plain).build(),
            null,
            true,
            null,
            RelOptCostImpl.FACTORY);
    planner.setRoot(query);
    return planner.findBestExp();
  }
}
