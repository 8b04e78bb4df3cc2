package dev.sluice.components.join;

import dev.sluice.batch.Batch;
import dev.sluice.components.join.pairing.JoinKey;
import dev.sluice.components.join.pairing.KeyNames;
import dev.sluice.components.join.pairing.Side;
import dev.sluice.runtime.rowid.JoinBack;
import dev.sluice.runtime.rowid.RowIds;
import dev.sluice.runtime.rowid.RowResults;
import dev.sluice.step.BindContext;
import dev.sluice.step.Binding;
import dev.sluice.step.ColumnUse;
import dev.sluice.step.Flow;
import dev.sluice.step.Kernel;
import dev.sluice.step.LogicalOperator;
import dev.sluice.step.Lowering;
import dev.sluice.step.OrderNeed;
import dev.sluice.step.Subgraph;
import dev.sluice.type.Schema;
import java.util.BitSet;
import java.util.List;

/**
 * A mark join: the left rows in their order, with {@link JoinBack#NUMBER} as one more column. It is
 * 1 where a key that has no null in it is missing on the right, and else 0. Keys compare as in
 * {@code join}.
 *
 * <p>The rows stream past a right side that is broadcast. Otherwise they wait, while their keys go
 * through an anti-join.
 */
public record MarkJoin(JoinSpec join) implements LogicalOperator {
  /** Adds the operator, and gives the marked rows. */
  public static Flow wire(Subgraph wiring, Flow left, Flow right, KeyNames keys) {
    return wiring
        .add(new MarkJoin(JoinSpec.semi(keys, null)), left.direct(), right.direct())
        .ordered(left.isOrdered())
        .out();
  }

  @Override
  public Binding bind(BindContext context) {
    return Binding.logical(List.of(context.input().plus(JoinBack.NUMBER)))
        .using(columnUse(layout(context)));
  }

  @Override
  public OrderNeed needs(int input, OrderNeed below) {
    return input == Side.LEFT.input() ? below : OrderNeed.NONE;
  }

  @Override
  public void lower(Lowering lowering) {
    Strategy strategy = Strategy.Situation.of(join.type(), lowering).buildingOn(Side.RIGHT);
    lowering.note(strategy.description());
    Flow left = lowering.input();
    Flow right = lowering.inputs().get(Side.RIGHT.input());
    if (strategy.distribution() != Strategy.Distribution.PARTITIONED) {
      lowering.provide(
          0, lowering.add(this::stream, left.direct(), right.broadcast()).holdingRows().out());
      return;
    }
    RowIds ids = RowIds.assign(lowering, left);
    Flow keyed = lowering.add(this::keepCompleteKeys, ids.copies().direct()).out();
    Flow unmatched =
        lowering
            .add(
                new JoinOperation(join, strategy),
                HashPartitioner.scatter(lowering, keyed, join, Side.LEFT),
                HashPartitioner.scatter(lowering, right, join, Side.RIGHT).asSideInput())
            .holdingRows()
            .port(Side.LEFT.port());
    Flow marks = lowering.add(MarkJoin::sendMarks, unmatched.direct()).out();
    lowering.provide(0, JoinBack.numbers(lowering, ids.rows(), marks));
  }

  private JoinLayout layout(BindContext context) {
    return new JoinLayout(join, context.inputs().get(0), context.inputs().get(1));
  }

  private Binding stream(BindContext context) {
    JoinLayout layout = layout(context);
    return Binding.of(context.input().plus(JoinBack.NUMBER), task -> new Marking(layout, task))
        .using(columnUse(layout));
  }

  private static ColumnUse columnUse(JoinLayout layout) {
    return (input, schema, wanted) -> {
      Side side = Side.ofInput(input);
      BitSet needed = side.choose(wanted.get(0).get(0, schema.size()), new BitSet());
      layout.keyColumns(side).forEach(needed::set);
      return needed;
    };
  }

  private Binding keepCompleteKeys(BindContext context) {
    Schema schema = context.input();
    int[] key = join.keys().resolve(Side.LEFT, schema);
    return Binding.mapping(schema, batch -> withCompleteKeys(batch, key))
        .using(ColumnUse.passingThrough(key));
  }

  /** The rows that have no null in the given columns. */
  static Batch withCompleteKeys(Batch batch, int[] key) {
    return batch.select(JoinKey.complete(batch.columns(key), batch.rows()));
  }

  private static Binding sendMarks(BindContext context) {
    int id = RowIds.indexIn(context.input());
    Kernel.Factory kernel =
        task ->
            (input, batch) -> RowResults.send(task, batch.column(id), Marking.ONES, batch.rows());
    return Binding.of(RowResults.NUMBERS, kernel).using(ColumnUse.mapping(new int[] {id, id}, id));
  }
}
