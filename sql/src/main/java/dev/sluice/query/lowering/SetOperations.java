package dev.sluice.query.lowering;

import dev.sluice.formula.syntax.SyntaxNode;
import dev.sluice.query.front.CalciteTypes;
import dev.sluice.step.Wiring;
import dev.sluice.type.Column;
import dev.sluice.type.Schema;
import dev.sluice.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.logical.LogicalUnion;
import org.apache.calcite.rel.logical.LogicalValues;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeName;

/**
 * Lowers {@code UNION}, {@code INTERSECT}, {@code EXCEPT} and {@code VALUES}. Null equals null in
 * all.
 */
record SetOperations(QueryLowering lowering) {
  Relation lower(SetOp operation) {
    Nodes nodes = lowering.nodes();
    List<Relation> inputs = typed(operation);
    if (operation.kind == SqlKind.UNION) {
      Relation all = nodes.append(inputs);
      return operation.all ? all : new Aggregates(nodes).distinct(all);
    }
    int width = inputs.get(0).width();
    Relation result = inputs.get(0);
    for (Relation other : inputs.subList(1, inputs.size())) {
      Nodes.Split split =
          operation.all
              ? match(numbered(result), numbered(other), operation)
              : match(result, other, operation);
      result =
          (operation.kind == SqlKind.INTERSECT ? split.passing() : split.failing())
              .picking(Relation.numbers(0, width));
    }
    return operation.all ? result : new Aggregates(nodes).distinct(result);
  }

  /** A node that reads no table, as one node of rows, if their values are all constants. */
  Optional<Relation> constants(RelNode node) {
    Wiring wiring = lowering.nodes().wiring();
    List<String> names = node.getRowType().getFieldNames();
    return rowsOf(node)
        .flatMap(
            rows ->
                rows.isEmpty()
                    ? Optional.of(Constants.none(schemaOf(node)))
                    : Constants.of(names, rows, wiring))
        .map(constants -> Relation.of(wiring.add(constants).out()));
  }

  private Optional<List<List<SyntaxNode>>> rowsOf(RelNode node) {
    Expressions expressions = new Expressions(lowering.nodes().text(), List.of());
    if (node instanceof LogicalValues values) {
      return Optional.of(
          values.getTuples().stream()
              .map(row -> row.stream().map(expressions::of).toList())
              .toList());
    }
    if (node instanceof LogicalProject project
        && project.getInput() instanceof LogicalValues one
        && one.getTuples().size() == 1
        && !project.containsOver()
        && RelOptUtil.InputFinder.bits(project.getProjects(), null).isEmpty()) {
      return Optional.of(List.of(project.getProjects().stream().map(expressions::of).toList()));
    }
    if (!(node instanceof LogicalUnion union) || !union.all) {
      return Optional.empty();
    }
    List<Optional<List<List<SyntaxNode>>>> parts =
        union.getInputs().stream().map(this::rowsOf).toList();
    return parts.stream().allMatch(Optional::isPresent)
        ? Optional.of(parts.stream().flatMap(part -> part.orElseThrow().stream()).toList())
        : Optional.empty();
  }

  private static Schema schemaOf(RelNode node) {
    return new Schema(
        node.getRowType().getFieldList().stream()
            .map(
                field ->
                    new Column(
                        field.getName(), CalciteTypes.typeOf(field.getType()).orElse(Type.TEXT)))
            .toList());
  }

  /** The inputs, where a bare NULL has the type that the others give its column. */
  private List<Relation> typed(SetOp operation) {
    Nodes nodes = lowering.nodes();
    List<Relation> inputs = operation.getInputs().stream().map(lowering::lower).toList();
    List<Type> types =
        Relation.numbers(0, inputs.get(0).width()).stream()
            .map(field -> typeOf(field, operation, inputs))
            .toList();
    List<Relation> typed = new ArrayList<>();
    for (Relation input : inputs) {
      RelNode node = operation.getInput(typed.size());
      List<Nodes.Named> values = new ArrayList<>();
      for (int field = 0; field < types.size(); field++) {
        SyntaxNode value =
            isUntyped(node, field)
                ? new SyntaxNode.Literal(nodes.whole(), types.get(field), null)
                : nodes.expressions(input).field(field);
        values.add(new Nodes.Named(input.name(field), value));
      }
      typed.add(nodes.compute(input, values));
    }
    return typed;
  }

  private Type typeOf(int field, SetOp operation, List<Relation> inputs) {
    return IntStream.range(0, inputs.size())
        .filter(input -> !isUntyped(operation.getInput(input), field))
        .mapToObj(input -> inputs.get(input).type(field))
        .reduce(
            (first, second) ->
                Type.common(first, second)
                    .orElseThrow(
                        () ->
                            lowering
                                .nodes()
                                .whole()
                                .mistake(
                                    "column %d is %s on one side of %s and %s on the other; CAST one of them"
                                        .formatted(field + 1, first, operation.kind, second))))
        .orElse(Type.TEXT);
  }

  private static boolean isUntyped(RelNode node, int field) {
    return node.getRowType().getFieldList().get(field).getType().getSqlTypeName()
        == SqlTypeName.NULL;
  }

  /** With ALL, the nth of some equal rows goes with the nth on the other side. */
  private Relation numbered(Relation rows) {
    Relation narrow = lowering.nodes().narrow(rows);
    return new Windows(lowering.nodes()).numbered(narrow, narrow.fields());
  }

  private Nodes.Split match(Relation left, Relation right, SetOp operation) {
    RexBuilder builder = operation.getCluster().getRexBuilder();
    RelDataType any = builder.getTypeFactory().createSqlType(SqlTypeName.ANY);
    int width = left.width();
    List<RexNode> conditions =
        Relation.numbers(0, width).stream()
            .map(
                field ->
                    builder.makeCall(
                        SqlStdOperatorTable.IS_NOT_DISTINCT_FROM,
                        new RexInputRef(field, any),
                        new RexInputRef(width + field, any)))
            .toList();
    return new Joins(lowering.nodes(), builder)
        .semi(left.placedAt(0, 2 * width), right.placedAt(width, 2 * width), conditions);
  }
}
