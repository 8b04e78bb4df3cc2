package dev.sluice.query.lowering;

import static java.util.Objects.requireNonNull;

import dev.sluice.components.summarize.Aggregate;
import dev.sluice.components.summarize.AggregateFunction;
import dev.sluice.components.summarize.Summarize;
import dev.sluice.components.window.WindowFunction;
import dev.sluice.formula.syntax.Operator;
import dev.sluice.formula.syntax.Span;
import dev.sluice.formula.syntax.SyntaxNode;
import dev.sluice.option.ColumnName;
import dev.sluice.option.ColumnSelector;
import dev.sluice.option.SortKey;
import dev.sluice.query.front.AggregateOperator;
import dev.sluice.query.front.ScalarSyntax;
import dev.sluice.type.Schema;
import dev.sluice.type.Type;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Lowers {@code GROUP BY} to {@code summarize}, once for each grouping set. */
record Aggregates(Nodes nodes) {
  Relation lower(LogicalAggregate aggregate, Relation input) {
    List<Relation> sets =
        aggregate.getGroupSets().stream().map(set -> lower(aggregate, set, input)).toList();
    return sets.size() == 1 ? sets.get(0) : nodes.append(sets);
  }

  /** The different rows. */
  Relation distinct(Relation rows) {
    return summarize(rows, Relation.numbers(0, rows.width()), List.of(), List.of(), List.of());
  }

  /** One row, with the number of rows. */
  Relation count(Relation rows) {
    return summarize(rows, List.of(), List.of("rows"), List.of(Aggregate.COUNT_OF_ROWS), List.of());
  }

  private Relation lower(LogicalAggregate aggregate, ImmutableBitSet set, Relation given) {
    List<AggregateCall> calls =
        aggregate.getAggCallList().stream()
            .filter(call -> !isGrouping(call) && call.rexList.isEmpty())
            .toList();
    List<RelFieldCollation> order = orderOf(calls);
    // Ties in rows that have no order go by their columns, so only those that matter may be there.
    boolean seesOrder =
        calls.stream()
            .anyMatch(
                call ->
                    call.isDistinct()
                        || of(call, null).function().needs(AggregateFunction.Need.ROW_ORDER));
    SortKeys sorting = SortKeys.of(order, seesOrder ? nodes.narrow(given) : given, nodes);
    Relation input = sorting.relation();
    List<String> names = new ArrayList<>();
    List<Aggregate> values = new ArrayList<>();
    for (AggregateCall call : calls) {
      SyntaxNode argument = argumentOf(call, input);
      if (call.isDistinct()) {
        input =
            new Windows(nodes).numbered(input, Relation.concat(set.asList(), call.getArgList()));
        argument = onlyIfFirst(input, requireNonNull(argument));
      }
      names.add(
          call.getName() == null || call.getName().contains("$")
              ? nodes.labelOf(new SyntaxNode.ColumnAt(spanOf(call), 0))
              : call.getName());
      values.add(of(call, argument));
      if (respectsNulls(call)) {
        names.add("is null");
        values.add(
            of(
                call,
                new SyntaxNode.Call(nodes.whole(), "IsNull", List.of(requireNonNull(argument)))));
      }
    }
    Relation groups = summarize(input, set.asList(), names, values, sorting.keys());
    return nodes.compute(groups, outputs(aggregate, set, given, groups));
  }

  private List<Nodes.Named> outputs(
      LogicalAggregate aggregate, ImmutableBitSet set, Relation input, Relation groups) {
    Expressions fields = nodes.expressions(groups);
    List<Nodes.Named> outputs = new ArrayList<>();
    for (int key : aggregate.getGroupSet()) {
      SyntaxNode value =
          set.get(key)
              ? fields.field(set.indexOf(key))
              : new SyntaxNode.Literal(nodes.whole(), input.type(key), null);
      outputs.add(new Nodes.Named(input.name(key), value));
    }
    int next = set.cardinality();
    for (AggregateCall call : aggregate.getAggCallList()) {
      if (!call.rexList.isEmpty()) {
        // Calcite's LITERAL_AGG, by which it tells a group from an outer join's nulls.
        outputs.add(new Nodes.Named("literal", fields.of(call.rexList.get(0))));
        continue;
      }
      if (isGrouping(call)) {
        long bits =
            call.getArgList().stream()
                .mapToLong(key -> set.get(key) ? 0 : 1)
                .reduce(0, (higher, bit) -> 2 * higher + bit);
        outputs.add(
            new Nodes.Named("grouping", new SyntaxNode.Literal(nodes.whole(), Type.INT64, bits)));
        continue;
      }
      String name = groups.name(next);
      SyntaxNode value = fields.field(next++);
      if (respectsNulls(call)) {
        value =
            new SyntaxNode.If(
                nodes.whole(),
                List.of(fields.field(next++)),
                List.of(ScalarSyntax.untypedNull(nodes.whole()), value));
      }
      outputs.add(new Nodes.Named(name, value));
    }
    return outputs;
  }

  /** The relation whose fields are the keys, and then the values. */
  private Relation summarize(
      Relation input,
      List<Integer> keys,
      List<String> names,
      List<Aggregate> values,
      List<SortKey> order) {
    List<ColumnSelector> groupBy = nodes.selectors(input, keys);
    Schema taken =
        new Schema(
            keys.stream().map(input.fields()::get).distinct().map(input.schema()::column).toList());
    Map<ColumnName, Aggregate> named = new LinkedHashMap<>();
    for (int index = 0; index < values.size(); index++) {
      taken = taken.plus(names.get(index), Type.TEXT);
      named.put(
          new ColumnName(taken.name(taken.size() - 1), nodes.whole().location()),
          values.get(index));
    }
    if (groupBy.isEmpty() && named.isEmpty()) {
      return count(input).withFields(List.of());
    }
    Relation groups =
        Relation.of(new Summarize(groupBy, named, order).add(nodes.wiring(), input.flow()).out());
    List<Integer> keyColumns =
        keys.stream().map(key -> groupBy.indexOf(nodes.nameOf(input, key))).toList();
    return groups.withFields(
        Relation.concat(keyColumns, Relation.numbers(groupBy.size(), groups.width())));
  }

  /** A count of several values counts the rows in which none is null. */
  private @Nullable SyntaxNode argumentOf(AggregateCall call, Relation input) {
    List<SyntaxNode> operands =
        call.getArgList().stream()
            .<SyntaxNode>map(
                field -> new SyntaxNode.ColumnAt(spanOf(call), input.fields().get(field)))
            .toList();
    if (operands.size() <= 1) {
      return operands.isEmpty() ? null : operands.get(0);
    }
    List<SyntaxNode> nulls =
        operands.stream()
            .<SyntaxNode>map(one -> new SyntaxNode.Call(one.span(), "IsNull", List.of(one)))
            .toList();
    Span span = spanOf(call);
    return new SyntaxNode.If(
        span,
        List.of(new SyntaxNode.Logical(span, Operator.OR, nulls)),
        List.of(ScalarSyntax.untypedNull(span), operands.get(0)));
  }

  /** The value in the rows whose last field is 1, and null in the others. */
  private SyntaxNode onlyIfFirst(Relation numbered, SyntaxNode value) {
    Span span = value.span();
    SyntaxNode number = nodes.expressions(numbered).field(numbered.width() - 1);
    SyntaxNode isFirst =
        new SyntaxNode.Comparison(
            span, number, Operator.EQUAL, new SyntaxNode.Literal(span, Type.INT64, 1L), true);
    return new SyntaxNode.If(
        span, List.of(isFirst), List.of(value, ScalarSyntax.untypedNull(span)));
  }

  private List<RelFieldCollation> orderOf(List<AggregateCall> calls) {
    List<AggregateCall> ordered =
        calls.stream()
            .filter(
                call ->
                    !call.getCollation().getFieldCollations().isEmpty()
                        && of(call, null).function().needs(AggregateFunction.Need.ROW_ORDER))
            .toList();
    for (AggregateCall call : calls) {
      boolean seesOrder = of(call, null).function().needs(AggregateFunction.Need.ROW_ORDER);
      if (seesOrder
          && !ordered.isEmpty()
          && !call.getCollation().equals(ordered.get(0).getCollation())) {
        throw spanOf(call)
            .mistake(
                "the aggregates of one SELECT must share their order; give this one the same ORDER"
                    + " BY, or work it out in a query of its own");
      }
    }
    return ordered.isEmpty() ? List.of() : ordered.get(0).getCollation().getFieldCollations();
  }

  private Span spanOf(AggregateCall call) {
    return nodes.text().spanOf(call.getParserPosition());
  }

  private static Aggregate of(AggregateCall call, @Nullable SyntaxNode argument) {
    return AggregateOperator.of(call.getAggregation()).applyTo(argument);
  }

  private static boolean isGrouping(AggregateCall call) {
    return call.getAggregation().getName().startsWith("GROUPING");
  }

  private static boolean respectsNulls(AggregateCall call) {
    return AggregateOperator.of(call.getAggregation()).windowKind() == WindowFunction.Kind.NTH;
  }
}
