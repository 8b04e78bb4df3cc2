package dev.sluice.query.lowering;

import static java.util.Objects.requireNonNull;

import dev.sluice.components.order.Sample;
import dev.sluice.components.summarize.Aggregate;
import dev.sluice.components.window.WindowFrame;
import dev.sluice.components.window.WindowFunction;
import dev.sluice.components.window.WindowSpec;
import dev.sluice.formula.FormulaBinder;
import dev.sluice.formula.syntax.Span;
import dev.sluice.formula.syntax.SyntaxNode;
import dev.sluice.option.ColumnName;
import dev.sluice.option.ColumnSelector;
import dev.sluice.query.front.AggregateOperator;
import dev.sluice.step.Flow;
import dev.sluice.type.Schema;
import dev.sluice.type.Type;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexFieldCollation;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexVisitorImpl;
import org.apache.calcite.rex.RexWindow;
import org.apache.calcite.rex.RexWindowBound;
import org.apache.calcite.rex.RexWindowExclusion;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.ImmutableBitSet;

/** Lowers the window functions of a projection: one operator for those that share their order. */
record Windows(Nodes nodes) {
  /** No frame is longer, and sums of offsets and row numbers cannot overflow. */
  private static final long MOST_ROWS = 1L << 60;

  private record Sorting(List<RexNode> partition, List<RexFieldCollation> order) {}

  /**
   * Gives the input with a field for each window function, which then stands for it in the values.
   *
   * @param mostRowsNumbered if there is only a row number, the highest that is of use
   */
  Relation lower(Relation input, List<RexNode> values, long mostRowsNumbered) {
    // Ties in rows that have no order go by their columns, so only those that matter may be there.
    ImmutableBitSet used = RelOptUtil.InputFinder.bits(values, null);
    Relation narrow = nodes.narrow(input.picking(used.asList()));
    Relation relation =
        narrow.withFields(Relation.numbers(0, input.width()).stream().map(used::indexOf).toList());
    Map<RexOver, RexNode> results = new HashMap<>();
    Map<Sorting, List<RexOver>> bySorting =
        callsIn(values).stream()
            .collect(
                Collectors.groupingBy(
                    over -> new Sorting(over.getWindow().partitionKeys, over.getWindow().orderKeys),
                    LinkedHashMap::new,
                    Collectors.toList()));
    for (Map.Entry<Sorting, List<RexOver>> window : bySorting.entrySet()) {
      relation = lower(relation, window.getKey(), window.getValue(), mostRowsNumbered);
      int field = relation.width() - window.getValue().size();
      for (RexOver over : window.getValue()) {
        results.put(over, new RexInputRef(field++, over.getType()));
      }
    }
    values.replaceAll(
        value ->
            value.accept(
                new RexShuttle() {
                  @Override
                  public RexNode visitOver(RexOver over) {
                    return requireNonNull(results.get(over));
                  }
                }));
    return relation;
  }

  /** The relation with one more field, which numbers the rows that agree in some others from 1. */
  Relation numbered(Relation rows, List<Integer> fields) {
    ColumnName name = freeNames(rows, 1).get(0);
    WindowFunction number =
        new WindowFunction(name, WindowFunction.Kind.ROW_NUMBER, List.of(), 0, WindowFrame.WHOLE);
    return rows.extendedIn(
        new WindowSpec(nodes.selectors(rows, fields), List.of(), List.of(number))
            .wire(nodes.wiring(), rows.flow()));
  }

  /**
   * The highest row number that a filter lets pass, if the projection has no other window function.
   */
  static long mostRowsNumbered(LogicalProject project, List<RexNode> conditions) {
    Set<RexOver> calls = callsIn(project.getProjects());
    long most = Long.MAX_VALUE;
    for (RexNode condition : conditions) {
      for (RexNode test : RelOptUtil.conjunctions(RelOptUtil.pushPastProject(condition, project))) {
        if (calls.size() == 1
            && test.isA(Set.of(SqlKind.EQUALS, SqlKind.LESS_THAN, SqlKind.LESS_THAN_OR_EQUAL))
            && ((RexCall) test).getOperands().get(0) instanceof RexOver over
            && over.getAggOperator().getName().equals("ROW_NUMBER")
            && ((RexCall) test).getOperands().get(1) instanceof RexLiteral limit
            && limit.getValue() instanceof BigDecimal number) {
          most = Math.min(most, Math.max(1, number.longValue()));
        }
      }
    }
    return most;
  }

  private Relation lower(
      Relation given, Sorting sorting, List<RexOver> calls, long mostRowsNumbered) {
    Expressions expressions = nodes.expressions(given);
    List<RexNode> keys =
        Relation.concat(
            sorting.partition, sorting.order.stream().map(RexFieldCollation::getKey).toList());
    Relation keyed = nodes.plusUnnamed(given, keys.stream().map(expressions::of).toList());
    int firstOrderKey = given.width() + sorting.partition.size();
    List<RelFieldCollation> order = new ArrayList<>();
    for (RexFieldCollation key : sorting.order) {
      order.add(
          new RelFieldCollation(
              firstOrderKey + order.size(), key.getDirection(), key.getNullDirection()));
    }
    SortKeys sortKeys = SortKeys.of(order, keyed, nodes);
    List<ColumnSelector> groupBy =
        nodes.selectors(keyed, Relation.numbers(given.width(), firstOrderKey));
    Arguments arguments = new Arguments(sortKeys.relation(), order);
    List<Function<ColumnName, WindowFunction>> functions =
        calls.stream().map(arguments::functionOf).toList();
    Relation rows = arguments.relation;
    List<ColumnName> names = freeNames(rows, calls.size());
    Flow flow =
        mostRowsNumbered == Long.MAX_VALUE || order.isEmpty()
            ? rows.flow()
            : Sample.top(nodes.wiring(), rows.flow(), mostRowsNumbered, groupBy, sortKeys.keys());
    WindowSpec window =
        new WindowSpec(
            groupBy,
            sortKeys.keys(),
            IntStream.range(0, calls.size())
                .mapToObj(at -> functions.get(at).apply(names.get(at)))
                .toList());
    Relation result = rows.extendedIn(window.wire(nodes.wiring(), flow));
    return result.withFields(
        Relation.concat(
            given.fields(), names.stream().map(name -> name.indexIn(result.schema())).toList()));
  }

  private List<ColumnName> freeNames(Relation rows, int count) {
    Schema taken = rows.schema();
    for (int index = 0; index < count; index++) {
      taken = taken.plus("window", Type.TEXT);
    }
    return taken.names().stream()
        .skip(rows.schema().size())
        .map(name -> new ColumnName(name, nodes.whole().location()))
        .toList();
  }

  private static Set<RexOver> callsIn(List<RexNode> values) {
    Set<RexOver> calls = new LinkedHashSet<>();
    new RexVisitorImpl<Void>(true) {
      @Override
      public Void visitOver(RexOver over) {
        calls.add(over);
        return null;
      }
    }.visitEach(values);
    return calls;
  }

  /** Adds to a relation the columns that functions read. */
  private final class Arguments {
    private final List<RelFieldCollation> order;
    private Relation relation;

    Arguments(Relation relation, List<RelFieldCollation> order) {
      this.relation = relation;
      this.order = order;
    }

    /** The function, once its result has a name. */
    Function<ColumnName, WindowFunction> functionOf(RexOver over) {
      AggregateOperator operator = AggregateOperator.of(over.getAggOperator());
      RexWindow window = over.getWindow();
      Span span = nodes.text().spanOf(over.getParserPosition());
      if (window.getExclude() != RexWindowExclusion.EXCLUDE_NO_OTHER) {
        throw span.mistake("a frame with EXCLUDE is not supported");
      }
      WindowFunction.Kind kind = operator.windowKind();
      List<SyntaxNode> operands =
          over.getOperands().stream().map(nodes.expressions(relation)::of).toList();
      List<ColumnName> columns =
          add(operands.size() == 2 ? alike(operands.get(0), operands.get(1)) : operands);
      if (kind != WindowFunction.Kind.AGGREGATE && kind != WindowFunction.Kind.NTH) {
        return name -> new WindowFunction(name, kind, columns, operator.count(), WindowFrame.WHOLE);
      }
      WindowFrame frame =
          new WindowFrame(
              edgeOf(window.getLowerBound(), window, span),
              edgeOf(window.getUpperBound(), window, span));
      if (kind == WindowFunction.Kind.NTH) {
        return name -> new WindowFunction(name, kind, columns, operator.count(), frame);
      }
      Aggregate aggregate = operator.applyTo(operands.isEmpty() ? null : operands.get(0));
      aggregate.bind(new FormulaBinder(nodes.wiring(), relation.schema(), ""));
      return name ->
          WindowFunction.aggregating(
              name, aggregate.function(), aggregate.setting(), columns, frame);
    }

    private WindowFrame.Edge edgeOf(RexWindowBound bound, RexWindow window, Span span) {
      if (bound.isUnbounded() || (order.isEmpty() && !window.isRows())) {
        return new WindowFrame.Unbounded();
      }
      if (bound.isCurrentRow()) {
        return window.isRows() ? new WindowFrame.Offset(0) : new WindowFrame.Peers();
      }
      RexLiteral offset = (RexLiteral) requireNonNull(bound.getOffset());
      if (window.isRows()) {
        long rows =
            requireNonNull(offset.getValueAs(BigDecimal.class))
                .min(BigDecimal.valueOf(MOST_ROWS))
                .longValue();
        return new WindowFrame.Offset(bound.isPreceding() ? -rows : rows);
      }
      RelFieldCollation key = order.get(0);
      boolean isDescending = key.getDirection().isDescending();
      SyntaxNode value = nodes.expressions(relation).field(key.getFieldIndex());
      List<ColumnName> both =
          add(
              alike(
                  value,
                  moved(value, bound.isPreceding() == isDescending ? "+" : "-", offset, span)));
      return new WindowFrame.Reach(
          both.get(0), both.get(1), isDescending, SortKeys.hasNullsFirst(key));
    }

    /** Calcite gives an interval in months or in milliseconds. */
    private SyntaxNode moved(SyntaxNode value, String sign, RexLiteral offset, Span span) {
      SyntaxNode amount = Expressions.literal(offset, span);
      if (!SqlTypeUtil.isInterval(offset.getType())) {
        return new SyntaxNode.SqlCall(span, sign, List.of(value, amount));
      }
      String unit = offset.getTypeName().isYearMonth() ? "months" : "milliseconds";
      SyntaxNode count = new SyntaxNode.SqlCall(span, sign, List.of(amount));
      return new SyntaxNode.Call(
          span,
          "DateTimeAdd",
          List.of(value, count, new SyntaxNode.Literal(span, Type.TEXT, unit)));
    }

    /** Two values in one type. A date beside a timestamp becomes one. */
    private List<SyntaxNode> alike(SyntaxNode first, SyntaxNode second) {
      Span span = second.span();
      if (nodes.bind(relation, first).type().equals(Type.DATE)
          && nodes.bind(relation, second).type().equals(Type.TIMESTAMP)) {
        return List.of(new SyntaxNode.Call(span, "ToDateTime", List.of(first)), second);
      }
      return Stream.of(true, false)
          .<SyntaxNode>map(
              isFirst ->
                  new SyntaxNode.If(
                      span,
                      List.of(new SyntaxNode.Literal(span, Type.BOOLEAN, isFirst)),
                      List.of(first, second)))
          .toList();
    }

    private List<ColumnName> add(List<SyntaxNode> values) {
      int first = relation.width();
      relation = nodes.plusUnnamed(relation, values);
      return Relation.numbers(first, relation.width()).stream()
          .map(field -> nodes.nameOf(relation, field))
          .toList();
    }
  }
}
