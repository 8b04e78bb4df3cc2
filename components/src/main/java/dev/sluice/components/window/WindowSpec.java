package dev.sluice.components.window;

import static java.util.Objects.requireNonNull;

import dev.sluice.components.join.lookup.Lookup;
import dev.sluice.components.join.pairing.KeyNames;
import dev.sluice.components.summarize.Aggregate;
import dev.sluice.components.summarize.Summarize;
import dev.sluice.failure.Location;
import dev.sluice.option.ColumnName;
import dev.sluice.option.ColumnSelector;
import dev.sluice.option.SortKey;
import dev.sluice.step.BindContext;
import dev.sluice.step.Binding;
import dev.sluice.step.Flow;
import dev.sluice.step.Subgraph;
import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Some window functions that share their partitions and their order. Adding it to a graph gives the
 * rows, in their order if they have one, with a column for each function.
 *
 * <p>An aggregate of a whole partition is a {@code summarize} and a {@code lookup}. The others see
 * the rows sorted: see {@link LogicalWindow}.
 */
public record WindowSpec(
    List<ColumnSelector> groupBy, List<SortKey> orderBy, List<WindowFunction> functions)
    implements Serializable {

  public Flow wire(Subgraph wiring, Flow rows) {
    Map<Boolean, List<WindowFunction>> summarizing =
        functions.stream().collect(Collectors.partitioningBy(WindowFunction::summarizesPartition));
    List<WindowFunction> sorted = requireNonNull(summarizing.get(false));
    List<WindowFunction> whole = requireNonNull(summarizing.get(true));
    Flow result = rows;
    if (!sorted.isEmpty()) {
      boolean positionsBreakTies =
          rows.isOrdered() || sorted.stream().noneMatch(WindowFunction::dependsOnTies);
      WindowSpec window = new WindowSpec(groupBy, orderBy, sorted);
      result = wiring.add(new LogicalWindow(window, positionsBreakTies), rows.direct()).out();
    }
    return whole.isEmpty()
        ? result
        : new WindowSpec(groupBy, orderBy, whole).withTotals(wiring, rows, result);
  }

  private Flow withTotals(Subgraph wiring, Flow summarized, Flow rows) {
    Map<ColumnName, Aggregate> values = new LinkedHashMap<>();
    functions.forEach(function -> values.put(function.name(), function.aggregate()));
    Flow totals = new Summarize(groupBy, values, orderBy).add(wiring, summarized).out();
    return wiring
        .add(this::lookUp, rows.direct(), totals.broadcast())
        .rowByRow()
        .holdingRows()
        .out();
  }

  private Binding lookUp(BindContext context) {
    List<ColumnName> keys =
        context.inputs().get(1).withoutLast(functions.size()).names().stream()
            .map(name -> new ColumnName(name, Location.NOWHERE))
            .toList();
    List<ColumnSelector> added =
        functions.stream().<ColumnSelector>map(WindowFunction::name).toList();
    return Lookup.adding(added, new KeyNames(keys, keys).matchingAllNulls(), context);
  }
}
