package dev.sluice.components.join;

import static java.util.Objects.requireNonNull;

import dev.sluice.batch.Batch;
import dev.sluice.batch.ObjectBatch;
import dev.sluice.batch.SelectionBuilder;
import dev.sluice.batch.Vector;
import dev.sluice.runtime.output.UnorderedPort;
import dev.sluice.step.BindContext;
import dev.sluice.step.Binding;
import dev.sluice.step.ColumnUse;
import dev.sluice.step.Commit;
import dev.sluice.step.CommitContext;
import dev.sluice.step.Flow;
import dev.sluice.step.Kernel;
import dev.sluice.step.KernelContext;
import dev.sluice.step.Node;
import dev.sluice.step.Subgraph;
import dev.sluice.type.Schema;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the rows of a broadcast side that matched in no subtask. They are numbered before they are
 * broadcast, and each subtask reports the ids that it did not match. So none depends on which
 * others shared its table, and any can be run again alone.
 *
 * <p>This node picks the rows out, if anything reads them. Otherwise {@link Count} does without it.
 */
final class UnmatchedBuildRows implements Kernel {
  /** The port of the other rows, which a semi-join gives. */
  static final int MATCHED = 1;

  private static final int IDS = 1;

  private final int width;
  private final UnorderedPort out;
  private final UnorderedPort matched;
  private @Nullable RowIdSet unmatched;

  /** Counts the rows for the run's report. */
  record Count(int port) implements Commit {
    @Override
    public Turn turn() {
      return Turn.REPORTS;
    }

    @Override
    public void prepare(CommitContext context) {
      RowIdSet unmatched = null;
      for (RowIdSet ids : context.commitMessages(RowIdSet.class)) {
        unmatched = narrowed(unmatched, ids);
      }
      if (unmatched != null) {
        context.countRows(port, unmatched.size());
      }
    }
  }

  private UnmatchedBuildRows(int width, KernelContext task) {
    this.width = width;
    this.out = new UnorderedPort(task, 0);
    this.matched = new UnorderedPort(task, MATCHED);
  }

  /** Those of the numbered rows that are in the sets of all subtasks, without their ids. */
  static Node pick(Subgraph wiring, Flow numbered, Flow idSets) {
    return wiring.add(UnmatchedBuildRows::bind, numbered.direct(), idSets.broadcast());
  }

  private static Binding bind(BindContext context) {
    Schema rows = context.input().withoutLast(1);
    return Binding.of(List.of(rows, rows), task -> new UnmatchedBuildRows(rows.size(), task))
        .using(ColumnUse.passingThrough(rows.size()).ofFirstInput());
  }

  @Override
  public void accept(int input, Batch batch) throws IOException {
    if (input == IDS) {
      unmatched = narrowed(unmatched, ObjectBatch.open(batch, RowIdSet.class));
      return;
    }
    long[] ids = batch.column(width).asLongs().values();
    SelectionBuilder picked = new SelectionBuilder(batch.size());
    for (int i = 0; i < batch.size(); i++) {
      int row = batch.rows().slots()[i];
      if (requireNonNull(unmatched).contains(ids[row])) {
        picked.add(row);
      }
    }
    Vector[] columns = Arrays.copyOf(batch.copyColumns(), width);
    out.emit(columns, picked.build());
    matched.emit(columns, batch.rows().without(picked.build()));
  }

  private static RowIdSet narrowed(@Nullable RowIdSet soFar, RowIdSet next) {
    return soFar == null ? next : soFar.intersect(next);
  }
}
