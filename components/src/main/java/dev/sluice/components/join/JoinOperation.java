package dev.sluice.components.join;

import dev.sluice.batch.ObjectBatch;
import dev.sluice.components.join.pairing.Side;
import dev.sluice.step.BindContext;
import dev.sluice.step.Binding;
import dev.sluice.step.Operation;
import dev.sluice.type.Schema;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** The node that matches the rows. Its ports are those of the step, and {@link #UNMATCHED_IDS}. */
record JoinOperation(JoinSpec join, Strategy strategy) implements Operation {
  /** Where each subtask sends its {@link RowIdSet}, if the build rows are numbered. */
  static final int UNMATCHED_IDS = 3;

  /**
   * Whether each build row ends with an id, since one that a subtask finds unmatched may have
   * matched in another. See {@link UnmatchedBuildRows}.
   */
  boolean numbersBuildRows() {
    return givesBuildRows() && strategy.distribution() == Strategy.Distribution.BROADCAST;
  }

  boolean givesBuildRows() {
    return !join.isSemi() || strategy.build() == Side.LEFT;
  }

  @Override
  public Schema rejectedColumns(List<Schema> inputs) {
    return join.rejectedColumns(withoutIds(inputs));
  }

  private List<Schema> withoutIds(List<Schema> inputs) {
    int build = strategy.build().input();
    List<Schema> own = new ArrayList<>(inputs);
    own.set(build, inputs.get(build).withoutLast(numbersBuildRows() ? 1 : 0));
    return own;
  }

  @Override
  public Binding bind(BindContext context) {
    List<Schema> inputs = context.inputs();
    List<Schema> own = withoutIds(inputs);
    JoinLayout layout = new JoinLayout(join, own.get(0), own.get(1));
    PairCondition condition = PairCondition.of(join, own, context);

    List<Schema> ports = new ArrayList<>(layout.ports());
    ports.add(ObjectBatch.SCHEMA);
    Binding binding =
        Binding.of(ports, task -> new Joining(this, layout, condition, inputs, task))
            .using(
                (input, schema, wanted) -> {
                  BitSet needed = layout.columnUse(condition).needed(input, schema, wanted);
                  needed.set(own.get(input).size(), schema.size());
                  return needed;
                });
    return numbersBuildRows()
        ? binding.committedBy(new UnmatchedBuildRows.Count(strategy.build().port()))
        : binding;
  }
}
