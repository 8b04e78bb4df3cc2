package dev.sluice.components.order;

import dev.sluice.option.Default;
import dev.sluice.option.Doc;
import dev.sluice.option.Main;
import dev.sluice.option.SortKey;
import dev.sluice.step.Flow;
import dev.sluice.step.Step;
import dev.sluice.step.Subgraph;
import dev.sluice.step.Wiring;
import java.util.List;

@Doc(
    "Sorts the rows. Rows with equal keys keep their order, or, if the input has none, are ordered"
        + " by their other columns.")
public record Sort(
    @Main(takesMapping = true)
        @Doc(
            "The sort keys, each `column` or `{column: desc}`. Nulls come first ascending and last"
                + " descending. Text compares by code point.")
        List<SortKey> by,
    @Default("false")
        @Doc(
            "Whether text compares as in a dictionary: case and accents only break ties, and digits"
                + " count as numbers, so `a2` comes before `A10`.")
        boolean dictionary)
    implements Step {

  public Sort(List<SortKey> by) {
    this(by, false);
  }

  public Sort {
    requireKeys(by);
  }

  static void requireKeys(List<SortKey> by) {
    if (by.isEmpty()) {
      throw new IllegalArgumentException("by needs at least one column");
    }
  }

  @Override
  public void wire(Wiring wiring) {
    wiring.publish(
        "out", dictionary ? DictionaryOrder.sorted(wiring, by) : sorted(wiring, wiring.input()));
  }

  /** Adds the operator, for a step that sorts on its way. */
  public Flow sorted(Subgraph wiring, Flow rows) {
    return sorted(wiring, rows, rows.isOrdered());
  }

  /** As {@link #sorted}, where no ties need to be broken by the other columns. */
  public Flow sortedByUniqueKeys(Subgraph wiring, Flow rows) {
    return sorted(wiring, rows, true);
  }

  private Flow sorted(Subgraph wiring, Flow rows, boolean positionsBreakTies) {
    JobOrder order = new JobOrder(List.of(), by, positionsBreakTies, false);
    return wiring.add(new LogicalSort(order), rows.direct()).ordered(true).out();
  }
}
