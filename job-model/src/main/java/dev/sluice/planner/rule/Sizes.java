package dev.sluice.planner.rule;

import dev.sluice.batch.LongVector;
import dev.sluice.plan.Edge;
import dev.sluice.plan.Graph;
import dev.sluice.plan.Outlet;
import dev.sluice.plan.PlanNode;
import dev.sluice.plan.ReadSource;
import dev.sluice.step.Cardinality;
import dev.sluice.step.Conjunct;
import dev.sluice.step.Link;
import dev.sluice.step.LogicalOperator;
import dev.sluice.step.RowEffect;
import dev.sluice.step.SizeEstimate;
import dev.sluice.step.SourceTable;
import dev.sluice.step.ValueRange;
import dev.sluice.type.Schema;
import dev.sluice.type.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * Estimates the size of each stream of a logical graph whose wanted columns are known. A filter
 * keeps its {@link Selectivity}, and a join is taken to follow a foreign key.
 */
public final class Sizes {
  private static final int GUESSED_TEXT_BYTES = 12;

  private final Graph graph;
  private final Map<Outlet, Optional<Rows>> rowsByOutlet = new HashMap<>();

  /** So many rows if there were no filters, and the share that those keep. */
  private record Rows(double unfiltered, double kept) {
    double count() {
      return unfiltered * kept;
    }
  }

  public Sizes(Graph graph) {
    this.graph = graph;
  }

  Optional<SizeEstimate> of(Outlet outlet) {
    return rowsBelowSources(outlet).map(rows -> new SizeEstimate(rows.count(), rowBytes(outlet)));
  }

  /** What can be guessed of a stream whose columns are known, if its sources know their sizes. */
  public Optional<Cardinality> cardinalityOf(Outlet outlet) {
    return rowsBelowSources(outlet)
        .map(
            rows ->
                new Cardinality(
                    rows.count(),
                    rows.unfiltered,
                    column -> Math.min(rows.unfiltered, valuesIn(outlet, column))));
  }

  private double valuesIn(Outlet outlet, int column) {
    return rangeOf(outlet, column).bounds().orElse(null) instanceof LongVector bounds
        ? (double) bounds.values()[1] - (double) bounds.values()[0] + 1
        : Double.POSITIVE_INFINITY;
  }

  private Optional<Rows> rowsBelowSources(Outlet outlet) {
    // From the top down, so that a long job does not recurse deeply.
    for (PlanNode node : graph.upstreamOf(List.of(outlet.node()))) {
      node.inputs().forEach(edge -> rowsAt(edge.from()));
    }
    return rowsAt(outlet);
  }

  private Optional<Rows> rowsAt(Outlet outlet) {
    Optional<Rows> rows = rowsByOutlet.get(outlet);
    if (rows == null) {
      rows = estimate(outlet, graph.node(outlet.node()));
      rowsByOutlet.put(outlet, rows);
    }
    return rows;
  }

  private Optional<Rows> estimate(Outlet outlet, PlanNode node) {
    if (node.source().isPresent()) {
      return node.source().get().knownTable().flatMap(Sizes::rowsOf);
    }
    List<Rows> inputs = new ArrayList<>();
    for (Edge edge : node.inputs()) {
      if (edge.role() == Link.Role.MAIN) {
        Optional<Rows> rows = rowsAt(edge.from());
        if (rows.isEmpty()) {
          return rows;
        }
        inputs.add(rows.get());
      }
    }
    RowEffect effect = graph.effectOf(node);
    if (effect instanceof RowEffect.Joins join) {
      return Optional.of(
          outlet instanceof Outlet.Numbered port && port.port() > 0
              ? inputs.get(port.port() - 1)
              : joined(inputs.get(0), inputs.get(1), join));
    }
    double all = inputs.stream().mapToDouble(Rows::unfiltered).sum();
    double count = inputs.stream().mapToDouble(Rows::count).sum();
    if (effect instanceof RowEffect.Filters filter && outlet instanceof Outlet.Numbered port) {
      count *= selectivity(filter.keeping(port.port()), node.edges().get(0).from());
    } else if (node.operation() instanceof LogicalOperator operator) {
      count = operator.estimateRows(count);
      all = operator.estimateRows(all);
    }
    return Optional.of(new Rows(all, all == 0 ? 1 : count / all));
  }

  private static Rows joined(Rows left, Rows right, RowEffect.Joins join) {
    double kept = join.inputs().get(0).isPadded() ? 1 : left.kept;
    kept *= join.inputs().get(1).isPadded() ? 1 : right.kept;
    double smaller = Math.max(1, Math.min(left.unfiltered, right.unfiltered));
    return switch (join.pairing()) {
      case KEYED -> new Rows(Math.max(left.unfiltered, right.unfiltered), kept);
      case CROSS -> new Rows(left.unfiltered * right.unfiltered, kept);
      case SEMI -> new Rows(left.unfiltered, left.kept * Math.min(1, right.count() / smaller));
    };
  }

  private static Optional<Rows> rowsOf(SourceTable table) {
    OptionalLong rows = table.estimatedRows();
    if (rows.isPresent()) {
      return Optional.of(new Rows(rows.getAsLong(), 1));
    }
    double rowBytes = Long.BYTES * Math.max(1.0, table.schema().size());
    return table.estimatedBytes().stream()
        .mapToObj(bytes -> new Rows(bytes / rowBytes, 1))
        .findFirst();
  }

  private double selectivity(List<Conjunct> tests, Outlet input) {
    Schema schema = graph.schemaOf(input).orElseThrow();
    return new Selectivity(schema, column -> rangeOf(input, column))
        .of(Conjunct.conditionOf(tests));
  }

  /** The source's statistics for a column that has come from it unchanged. */
  private ValueRange rangeOf(Outlet outlet, int column) {
    PlanNode node = graph.node(outlet.node());
    RowEffect effect = graph.effectOf(node);
    if (column == RowEffect.Projects.COMPUTED || outlet instanceof Outlet.Rejects) {
      return ValueRange.UNKNOWN;
    }
    if (effect instanceof RowEffect.Projects projects) {
      return rangeOf(node.edges().get(0).from(), projects.sources().get(column));
    }
    return effect instanceof RowEffect.Filters
        ? rangeOf(node.edges().get(0).from(), column)
        : node.source()
            .flatMap(ReadSource::knownTable)
            .map(table -> table.rangeOf(column))
            .orElse(ValueRange.UNKNOWN);
  }

  private double rowBytes(Outlet outlet) {
    if (outlet instanceof Outlet.Numbered port
        && graph.node(outlet.node()).outputs() instanceof PlanNode.Outputs.Known known) {
      Schema schema = known.schemas().get(port.port());
      return known.wanted().get(port.port()).stream()
          .map(column -> bytesOf(schema.type(column)))
          .sum();
    }
    return 4.0 * bytesOf(Type.TEXT);
  }

  private static int bytesOf(Type type) {
    return switch (type.storage()) {
      case LONG, DOUBLE -> Long.BYTES;
      case WIDE_DECIMAL -> 2 * Long.BYTES;
      case BYTES -> 2 * Integer.BYTES + GUESSED_TEXT_BYTES;
    };
  }
}
