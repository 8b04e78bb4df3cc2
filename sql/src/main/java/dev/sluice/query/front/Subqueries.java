package dev.sluice.query.front;

import java.util.List;
import org.apache.calcite.rel.RelHomogeneousShuttle;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.tools.RelBuilder;

/** Puts subqueries in the forms that Calcite's rules are right for. */
final class Subqueries extends RelHomogeneousShuttle {
  private final RelBuilder builder;

  Subqueries(RelBuilder builder) {
    this.builder = builder;
  }

  @Override
  public RelNode visit(RelNode node) {
    return super.visit(node)
        .accept(
            new RexShuttle() {
              @Override
              public RexNode visitSubQuery(RexSubQuery given) {
                RexSubQuery query =
                    ((RexSubQuery) super.visitSubQuery(given))
                        .clone(given.rel.accept(Subqueries.this));
                return query.isA(SqlKind.SCALAR_QUERY) && !hasOneRowAtMost(query.rel)
                    ? onlyValue(query)
                    : query;
              }
            });
  }

  private static boolean hasOneRowAtMost(RelNode query) {
    Double most = query.getCluster().getMetadataQuery().getMaxRowCount(query);
    return most != null && most <= 1;
  }

  /**
   * Several rows are an error only for an outer row that asks for them, so that is where they are
   * counted.
   */
  private RexNode onlyValue(RexSubQuery query) {
    RelNode value =
        builder
            .push(query.rel)
            .aggregate(
                builder.groupKey(),
                builder.aggregateCall(AggregateOperator.named("MIN", ""), builder.field(0)))
            .build();
    RelNode rows = builder.push(query.rel).aggregate(builder.groupKey(), builder.count()).build();
    return builder
        .getRexBuilder()
        .makeCall(
            query.getType(),
            new ScalarFunction(ScalarSyntax.ONLY_VALUE),
            List.of(RexSubQuery.scalar(value), RexSubQuery.scalar(rows)));
  }
}
