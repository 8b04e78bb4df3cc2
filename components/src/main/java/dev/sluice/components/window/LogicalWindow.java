package dev.sluice.components.window;

import dev.sluice.batch.Batch;
import dev.sluice.components.order.JobOrder;
import dev.sluice.runtime.encoding.KeyColumn;
import dev.sluice.runtime.rowid.JoinBack;
import dev.sluice.runtime.rowid.RowIds;
import dev.sluice.runtime.sort.RangeShuffle;
import dev.sluice.runtime.sort.RowOrder;
import dev.sluice.step.BindContext;
import dev.sluice.step.Binding;
import dev.sluice.step.ColumnUse;
import dev.sluice.step.Flow;
import dev.sluice.step.Link;
import dev.sluice.step.LogicalOperator;
import dev.sluice.step.Lowering;
import dev.sluice.step.Node;
import dev.sluice.step.OrderNeed;
import dev.sluice.type.Schema;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;

/**
 * The logical operator of window functions that need their rows sorted.
 *
 * <p>If each needs only a few rows around its own, and counts or totals of the rest, a partition
 * may be spread over the subtasks, which tell each other what lies at their {@link PartitionSeam}s.
 * Otherwise it stays in one.
 */
record LogicalWindow(WindowSpec window, boolean positionsBreakTies) implements LogicalOperator {
  @Override
  public Binding bind(BindContext context) {
    Schema schema = context.input();
    return Binding.logical(List.of(withResults(schema)))
        .using(ColumnUse.passingThrough(read(schema).stream().toArray()));
  }

  @Override
  public OrderNeed needs(int input, OrderNeed below) {
    boolean needsPositions =
        positionsBreakTies && window.functions().stream().anyMatch(WindowFunction::dependsOnTies);
    return needsPositions ? below.or(OrderNeed.POSITIONS) : below;
  }

  @Override
  public void lower(Lowering lowering) {
    Flow rows = lowering.input();
    boolean isSpread = lowering.parallelism() > 1 && reach() <= Batch.MAX_ROWS;
    lowering.note(
        isSpread
            ? "sorts, and may spread a group over the subtasks"
            : "sorts each group in one subtask");
    if (!rows.isOrdered() || lowering.orderNeed(0) != OrderNeed.SEQUENCE) {
      lowering.provide(0, compute(lowering, rows, isSpread));
      return;
    }
    RowIds ids = RowIds.assign(lowering, rows);
    lowering.provide(
        0, JoinBack.columns(lowering, ids.rows(), compute(lowering, ids.copies(), isSpread)));
  }

  private Flow compute(Lowering lowering, Flow rows, boolean isSpread) {
    RangeShuffle shuffle =
        new RangeShuffle(lowering, schema -> sortOrder(schema, isSpread), lowering.input());
    Flow sorted =
        (isSpread || !window.groupBy().isEmpty() ? shuffle : shuffle.inOneSubtask()).arrange(rows);
    Node marking =
        lowering.add(context -> Boundaries.bind(this, isSpread, context), sorted.direct());
    List<Link> links = new ArrayList<>(List.of(marking.out().direct()));
    if (isSpread) {
      links.add(marking.port(Boundaries.SEAM).broadcast());
    }
    return lowering.add(this::evaluate, links).holdingRows().out();
  }

  private Binding evaluate(BindContext context) {
    Schema marked = context.input();
    Schema rows = marked.withoutLast(1);
    BitSet read = argumentsIn(rows);
    read.set(rows.size());
    return Binding.of(withResults(rows), task -> new Windowing(window, marked, task))
        .using(
            (input, schema, wanted) -> {
              BitSet needed = input == 0 ? wanted.get(0).get(0, rows.size()) : schema.all();
              needed.or(input == 0 ? read : new BitSet());
              return needed;
            });
  }

  /** How many rows of the subtasks beside its own a row may need. */
  long reach() {
    return window.functions().stream().mapToLong(WindowFunction::reach).max().orElseThrow();
  }

  /** The partitions, and the order within them without any ties broken. */
  RowOrder givenOrder(Schema schema) {
    return new JobOrder(window.groupBy(), window.orderBy(), true, false).bind(schema);
  }

  /** Peers stay together even where partitions do not. */
  private RowOrder sortOrder(Schema schema, boolean isSpread) {
    RowOrder whole =
        new JobOrder(window.groupBy(), window.orderBy(), positionsBreakTies, false).bind(schema);
    if (!isSpread) {
      return whole;
    }
    List<KeyColumn> all = Stream.concat(whole.groups().stream(), whole.keys().stream()).toList();
    int peers =
        window.orderBy().isEmpty() ? 0 : whole.groups().size() + givenOrder(schema).keys().size();
    return RowOrder.grouped(all.subList(0, peers), all.subList(peers, all.size()));
  }

  BitSet argumentsIn(Schema schema) {
    BitSet columns = new BitSet();
    window.functions().stream()
        .flatMap(WindowFunction::read)
        .forEach(name -> columns.set(name.findIn(schema).orElseThrow()));
    return columns;
  }

  private BitSet read(Schema schema) {
    BitSet columns = sortOrder(schema, true).columns();
    columns.or(argumentsIn(schema));
    return columns;
  }

  private Schema withResults(Schema schema) {
    Schema result = schema;
    for (WindowFunction function : window.functions()) {
      result = result.plus(function.name().name(), function.type(function.typeOfValues(schema)));
    }
    return result;
  }
}
