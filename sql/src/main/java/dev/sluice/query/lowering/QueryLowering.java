package dev.sluice.query.lowering;

import static java.util.Objects.requireNonNull;

import dev.sluice.components.order.Sample;
import dev.sluice.components.order.Sort;
import dev.sluice.formula.syntax.Span;
import dev.sluice.formula.syntax.SyntaxNode;
import dev.sluice.option.ColumnName;
import dev.sluice.query.front.Algebra;
import dev.sluice.query.front.ParsedQuery;
import dev.sluice.query.front.QueryText;
import dev.sluice.step.Flow;
import dev.sluice.step.Node;
import dev.sluice.step.Wiring;
import dev.sluice.type.Schema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.calcite.plan.RelDigest;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.logical.LogicalSort;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.Util;

/**
 * Adds the nodes for a query to a step's graph, from the tables up. A part that stands in the
 * algebra twice, as a {@code WITH} may, is worked out once.
 */
public final class QueryLowering {
  private final Nodes nodes;
  private final Map<String, Relation> tables = new HashMap<>();
  private final Map<RelDigest, Integer> uses = new HashMap<>();
  private final Map<RelDigest, Relation> lowered = new HashMap<>();

  private QueryLowering(Map<String, Schema> schemas, QueryText text, Wiring wiring) {
    nodes = new Nodes(wiring, text, new Rejects(wiring, schemas.values()));
    int origin = 0;
    for (Map.Entry<String, Schema> table : schemas.entrySet()) {
      int width = table.getValue().size();
      Flow flow = wiring.inputs().get(tables.size());
      tables.put(
          table.getKey(),
          new Relation(
              flow,
              table.getValue(),
              Relation.numbers(0, width),
              Relation.numbers(origin, origin + width)));
      origin += width;
    }
  }

  /**
   * Wires a query on inputs whose columns are known, and which are its tables of the given names.
   */
  public static void wire(ParsedQuery query, List<String> names, Wiring wiring) {
    Map<String, Schema> schemas = new LinkedHashMap<>();
    for (Flow input : wiring.inputs()) {
      schemas.put(names.get(schemas.size()), input.knownSchema().orElseThrow());
    }
    schemas.values().forEach(schema -> requireInEveryFile(schema, query.text().whole()));
    boolean isOrdered = query.isOrdered();
    Algebra algebra = Algebra.of(query, schemas, wiring);
    QueryLowering lowering = new QueryLowering(schemas, query.text(), wiring);
    lowering.countUses(algebra.root());
    wiring.publish(
        "out",
        lowering.name(lowering.lower(algebra.root()), algebra.names()).ordered(isOrdered).out());
    lowering.nodes.rejects().publish();
  }

  /** Checks each column that the query spells, as any step checks the columns that it names. */
  private static void requireInEveryFile(Schema schema, Span query) {
    schema.columns().stream()
        .filter(column -> column.hints().absence() != null)
        .filter(
            column ->
                Pattern.compile("(?iU)(?<!\\w)" + Pattern.quote(column.name()) + "(?!\\w)")
                    .matcher(query.text())
                    .find())
        .forEach(column -> new ColumnName(column.name(), query.location()).indexIn(schema));
  }

  private Node name(Relation result, List<String> names) {
    return nodes.project(
        result,
        Relation.numbers(0, names.size()).stream()
            .map(field -> new Nodes.Named(names.get(field), nodes.expressions(result).field(field)))
            .toList());
  }

  private void countUses(RelNode node) {
    if (uses.merge(node.getRelDigest(), 1, Integer::sum) == 1) {
      node.getInputs().forEach(this::countUses);
    }
  }

  Nodes nodes() {
    return nodes;
  }

  boolean isShared(RelNode node) {
    return uses.getOrDefault(node.getRelDigest(), 1) > 1;
  }

  Relation lower(RelNode node) {
    Relation relation = lowered.get(node.getRelDigest());
    if (relation == null) {
      relation = lowerAnew(node);
      lowered.put(node.getRelDigest(), relation);
    }
    return relation;
  }

  private Relation lowerAnew(RelNode node) {
    Optional<Relation> constants = new SetOperations(this).constants(node);
    if (constants.isPresent()) {
      return constants.get();
    }
    if (node instanceof TableScan scan) {
      return requireNonNull(tables.get(Util.last(scan.getTable().getQualifiedName())));
    }
    if (JoinGraph.covers(node)) {
      return new JoinGraph(this).lower(node);
    }
    if (node instanceof LogicalFilter filter) {
      List<RexNode> conditions =
          Conditions.conjunctsOf(filter.getCondition(), filter.getCluster().getRexBuilder());
      Relation input =
          filter.getInput() instanceof LogicalProject project
                  && project.containsOver()
                  && !isShared(project)
              ? project(project, Windows.mostRowsNumbered(project, conditions))
              : lower(filter.getInput());
      return nodes.filter(input, conditions);
    }
    if (node instanceof LogicalProject project) {
      return project(project, Long.MAX_VALUE);
    }
    if (node instanceof LogicalJoin join) {
      return new Joins(nodes, join.getCluster().getRexBuilder())
          .lower(join, lower(join.getLeft()), lower(join.getRight()));
    }
    if (node instanceof LogicalAggregate aggregate) {
      return new Aggregates(nodes).lower(aggregate, lower(aggregate.getInput()));
    }
    if (node instanceof LogicalSort sort) {
      return sort(sort, lower(sort.getInput()));
    }
    if (node instanceof SetOp operation) {
      return new SetOperations(this).lower(operation);
    }
    String what =
        node.getRelTypeName()
            .replace("Logical", "")
            .toUpperCase(Locale.ROOT)
            .replace("UNCOLLECT", "UNNEST");
    throw nodes.whole().mistake(what + " is not supported");
  }

  private Relation project(LogicalProject project, long mostRowsNumbered) {
    List<RexNode> values = new ArrayList<>(project.getProjects());
    Relation input = lower(project.getInput());
    if (project.containsOver()) {
      input = new Windows(nodes).lower(input, values, mostRowsNumbered);
    }
    List<Nodes.Named> named = new ArrayList<>();
    for (String name : project.getRowType().getFieldNames()) {
      SyntaxNode value = nodes.expressions(input).of(values.get(named.size()));
      named.add(new Nodes.Named(name.contains("$") ? nodes.labelOf(value) : name, value));
    }
    return nodes.compute(input, named);
  }

  /** Ties in rows that have no order go by the fields, and by nothing else that the flow has. */
  private Relation sort(LogicalSort sort, Relation input) {
    Relation rows = nodes.narrow(input);
    List<RelFieldCollation> keys = sort.getCollation().getFieldCollations();
    if (!keys.isEmpty()) {
      SortKeys order = SortKeys.of(keys, rows, nodes);
      rows =
          order
              .relation()
              .in(new Sort(order.keys()).sorted(nodes.wiring(), order.relation().flow()))
              .withFields(rows.fields());
    }
    long skip = sort.offset == null ? 0 : Algebra.countOf(sort.offset);
    long end = sort.fetch == null ? Long.MAX_VALUE : skip + Algebra.countOf(sort.fetch);
    return skip == 0 && end == Long.MAX_VALUE
        ? rows
        : rows.in(Sample.slice(nodes.wiring(), rows.flow(), skip, end));
  }
}
