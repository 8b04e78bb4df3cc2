package dev.sluice.query.front;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexWindow;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * The different values that a subquery's outer fields take. The subquery is worked out for all of
 * them at once, by pushing a cross join with them down to where nothing depends on them, as in
 * Neumann and Kemper's "Unnesting Arbitrary Queries".
 */
final class Domain {
  private final OuterFields outer;
  private final RelBuilder builder;
  private final RelNode values;
  private final int size;

  Domain(RelNode outerRows, OuterFields outer, RelBuilder builder) {
    this.outer = outer;
    this.builder = builder;
    this.values =
        builder
            .push(outerRows)
            .aggregate(builder.groupKey(ImmutableBitSet.of(outer.fields())))
            .build();
    this.size = outer.fields().size();
  }

  /** The node's rows for each value of the domain: its own fields, and then that value's. */
  RelNode pushInto(RelNode node) {
    if (!outer.isUsedIn(node)) {
      return builder.push(node).push(values).join(JoinRelType.INNER).build();
    }
    if (node instanceof Join join) {
      return pushIntoJoin(join);
    }
    List<RelNode> inputs = node.getInputs().stream().map(this::pushInto).toList();
    if (node instanceof SetOp operation) {
      return operation.copy(operation.getTraitSet(), inputs);
    }
    List<RexNode> fields = builder.push(inputs.get(0)).fields();
    if (node instanceof Filter filter) {
      builder.filter(restate(filter.getCondition(), fields, domainOf(fields)));
    } else if (node instanceof Project project) {
      List<RexNode> own =
          project.getProjects().stream()
              .map(value -> restate(value, fields, domainOf(fields)))
              .toList();
      builder.project(concat(own, domainOf(fields)), project.getRowType().getFieldNames(), true);
    } else if (node instanceof Aggregate aggregate) {
      group(aggregate, fields.size());
    } else if (node instanceof Sort sort) {
      limit(sort, fields);
    } else {
      throw new UnsupportedOperationException(node.getRelTypeName() + " in a correlated subquery");
    }
    return builder.build();
  }

  private void group(Aggregate aggregate, int width) {
    ImmutableBitSet domain = ImmutableBitSet.range(width - size, width);
    List<ImmutableBitSet> sets =
        aggregate.getGroupSets().stream().map(set -> set.union(domain)).toList();
    RelNode input = builder.build();
    RelNode groups =
        LogicalAggregate.create(
            input,
            List.of(),
            aggregate.getGroupSet().union(domain),
            ImmutableBitSet.ORDERING.sortedCopy(sets),
            aggregate.getAggCallList());
    int keys = aggregate.getGroupCount();
    int count = groups.getRowType().getFieldCount();
    builder.push(groups);
    if (aggregate.hasEmptyGroup()) {
      // A value with no rows has no group here, but the subquery gives a row for it.
      builder.push(values);
      builder.join(
          JoinRelType.RIGHT,
          same(builder.fields(2, 0).subList(keys, keys + size), builder.fields(2, 1)));
    }
    List<RexNode> fields = builder.fields();
    List<RexNode> own = new ArrayList<>(fields.subList(0, keys));
    for (AggregateCall call : aggregate.getAggCallList()) {
      own.add(orOfNoRows(fields.get(size + own.size()), call));
    }
    builder.project(
        concat(own, fields.size() > count ? domainOf(fields) : fields.subList(keys, keys + size)));
  }

  private RexNode orOfNoRows(RexNode value, AggregateCall call) {
    String name = call.getAggregation().getName();
    boolean isGrouping = name.startsWith("GROUPING");
    return isGrouping || name.contains("COUNT")
        ? either(value, builder.literal(isGrouping ? (1L << call.getArgList().size()) - 1 : 0))
        : value;
  }

  /** A sort matters in a subquery only for its limit, which holds for each value. */
  private void limit(Sort sort, List<RexNode> fields) {
    if (sort.offset == null && sort.fetch == null) {
      return;
    }
    List<RexNode> keys = builder.fields(sort.getCollation());
    builder.projectPlus(
        builder
            .aggregateCall(SqlStdOperatorTable.ROW_NUMBER)
            .over()
            .partitionBy(domainOf(fields))
            .orderBy(concat(keys, fields))
            .toRex());
    RexNode number = builder.field(fields.size());
    long skip = sort.offset == null ? 0 : Algebra.countOf(sort.offset);
    builder
        .filter(
            builder.greaterThan(number, builder.literal(skip)),
            builder.lessThanOrEqual(
                number,
                builder.literal(
                    sort.fetch == null ? Long.MAX_VALUE : skip + Algebra.countOf(sort.fetch))))
        .project(fields);
  }

  /** An input needs the domain if it uses it, or if its rows that match nothing are kept. */
  private RelNode pushIntoJoin(Join join) {
    JoinRelType type = join.getJoinType();
    boolean inRight = outer.isUsedIn(join.getRight()) || type.generatesNullsOnLeft();
    boolean inLeft =
        !inRight
            || outer.isUsedIn(join.getLeft())
            || (type != JoinRelType.INNER && type != JoinRelType.RIGHT);
    RelNode left = inLeft ? pushInto(join.getLeft()) : join.getLeft();
    RelNode right = inRight ? pushInto(join.getRight()) : join.getRight();
    List<RexNode> lefts = builder.push(left).push(right).fields(2, 0);
    List<RexNode> rights = builder.fields(2, 1);
    int width = join.getLeft().getRowType().getFieldCount();
    RexNode condition =
        restate(
            join.getCondition(),
            concat(lefts.subList(0, width), rights),
            domainOf(inLeft ? lefts : rights));
    builder.join(
        type,
        concat(
            List.of(condition),
            inLeft && inRight ? same(domainOf(lefts), domainOf(rights)) : List.of()));

    List<RexNode> fields = builder.fields();
    List<RexNode> own =
        concat(fields.subList(0, width), fields.subList(lefts.size(), fields.size()));
    List<RexNode> domain =
        new ArrayList<>(
            inLeft && type != JoinRelType.RIGHT
                ? fields.subList(width, lefts.size())
                : domainOf(fields));
    for (int at = 0; at < size && type == JoinRelType.FULL; at++) {
      domain.set(at, either(domain.get(at), domainOf(fields).get(at)));
    }
    return builder
        .project(concat(own.subList(0, join.getRowType().getFieldCount()), domain))
        .build();
  }

  private RexNode restate(RexNode expression, List<RexNode> fields, List<RexNode> domain) {
    return restate(expression, fields)
        .accept(outer.replacing((field, access) -> domain.get(outer.fields().indexOf(field))))
        .accept(
            new RexShuttle() {
              @Override
              public RexWindow visitWindow(RexWindow window) {
                return builder
                    .getRexBuilder()
                    .makeWindow(
                        concat(window.partitionKeys, domain),
                        window.orderKeys,
                        window.getLowerBound(),
                        window.getUpperBound(),
                        window.isRows(),
                        window.getExclude());
              }
            });
  }

  /** The expression with the given ones in place of its fields. */
  static RexNode restate(RexNode expression, List<RexNode> fields) {
    return expression.accept(
        new RexShuttle() {
          @Override
          public RexNode visitInputRef(RexInputRef field) {
            return fields.get(field.getIndex());
          }
        });
  }

  static RexNode same(RelBuilder builder, RexNode first, RexNode second) {
    return builder.call(SqlStdOperatorTable.IS_NOT_DISTINCT_FROM, first, second);
  }

  private List<RexNode> same(List<RexNode> firsts, List<RexNode> seconds) {
    return IntStream.range(0, size)
        .mapToObj(at -> same(builder, firsts.get(at), seconds.get(at)))
        .toList();
  }

  private RexNode either(RexNode value, RexNode fallback) {
    return builder
        .getRexBuilder()
        .makeCall(value.getType(), new ScalarFunction("COALESCE"), List.of(value, fallback));
  }

  private List<RexNode> domainOf(List<RexNode> fields) {
    return fields.subList(fields.size() - size, fields.size());
  }

  private static List<RexNode> concat(List<RexNode> first, List<RexNode> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
