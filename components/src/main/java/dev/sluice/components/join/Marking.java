package dev.sluice.components.join;

import static java.util.Objects.requireNonNull;

import dev.sluice.batch.AbsentVector;
import dev.sluice.batch.Batch;
import dev.sluice.batch.LongVector;
import dev.sluice.batch.Segment;
import dev.sluice.batch.Selection;
import dev.sluice.batch.Values;
import dev.sluice.batch.Vector;
import dev.sluice.components.join.hash.BuildSide;
import dev.sluice.components.join.hash.HashJoin;
import dev.sluice.components.join.hash.Matches;
import dev.sluice.components.join.hash.SideLayout;
import dev.sluice.components.join.pairing.Side;
import dev.sluice.runtime.rowid.RowIds;
import dev.sluice.runtime.rowid.RowResults;
import dev.sluice.runtime.spill.SpillBuffer;
import dev.sluice.step.Kernel;
import dev.sluice.step.KernelContext;
import dev.sluice.type.Schema;
import dev.sluice.type.Type;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The kernel of a {@link MarkJoin} whose right side is broadcast. If that side turns out not to fit
 * in memory, the rows wait on disk until all their keys have been joined.
 */
final class Marking implements Kernel, Matches {
  static final Vector ONES = Values.constant(Type.INT64, 1L);

  private final KernelContext task;
  private final int[] key;
  private final int idColumn;
  private final SideLayout probe;
  private final BuildSide build;
  private @Nullable HashJoin join;

  /** The marks of the batch that is passing, by slot. */
  private long[] marks = {};

  private final SpillBuffer waiting;
  private final List<SpillBuffer.Extent> waitingBatches = new ArrayList<>();
  private final RowResults lateMarks;
  private long nextId;

  Marking(JoinLayout layout, KernelContext task) {
    Schema left = layout.schema(Side.LEFT);
    this.task = task;
    this.key = layout.keyColumns(Side.LEFT).stream().mapToInt(Integer::intValue).toArray();
    this.idColumn = left.size();
    BitSet onlyId = new BitSet();
    onlyId.set(idColumn);
    this.probe =
        new SideLayout(layout.key(Side.LEFT, left.plus(RowIds.COLUMN)), new BitSet(), onlyId);
    SideLayout keys =
        new SideLayout(
            layout.key(Side.RIGHT, layout.schema(Side.RIGHT)), new BitSet(), new BitSet());
    this.build = task.hold(Side.RIGHT.input(), workspace -> new BuildSide(keys, workspace));
    this.waiting = new SpillBuffer(task.workspace()::newSpillFile, 0);
    this.lateMarks = new RowResults(task.workspace());
  }

  @Override
  public void sideInputsEnded() {
    join = build.join(probe, this, task.workspace());
  }

  @Override
  public void accept(int input, Batch batch) throws IOException {
    if (build.isInMemory()) {
      marks = new long[batch.rows().limit()];
      probe(batch, AbsentVector.INSTANCE);
      task.emit(0, batch.plusColumns(new LongVector(marks, Vector.NO_NULLS)));
    } else {
      waitingBatches.add(waiting.add(batch));
      probe(batch, RowIds.counting(nextId, batch.rows()));
      nextId += batch.size();
    }
  }

  @Override
  public void finish() throws IOException {
    requireNonNull(join).finish();
    for (SpillBuffer.Extent extent : waitingBatches) {
      Batch batch = waiting.readBatch(extent);
      task.emit(0, batch.plusColumns(lateMarks.nextNumbers(batch.rows())));
    }
  }

  @Override
  public void close() {
    if (join != null) {
      join.close();
      join = null;
    }
    waiting.close();
    lateMarks.close();
  }

  @Override
  public void probed(Batch batch, Selection matched) {
    Selection rows = batch.rows().without(matched);
    if (build.isInMemory()) {
      int[] slots = rows.slots();
      for (int i = 0; i < rows.size(); i++) {
        marks[slots[i]] = 1;
      }
    } else {
      Vector[] results = {batch.column(idColumn), ONES};
      lateMarks.add(Batch.of(results, 0, Segment.START, 0).select(rows));
    }
  }

  private void probe(Batch batch, Vector ids) throws IOException {
    Batch keyed = probe.key().keyed(MarkJoin.withCompleteKeys(batch, key).plusColumns(ids));
    requireNonNull(join).probe(keyed);
  }
}
