package dev.sluice.components.match;

import dev.sluice.batch.Batch;
import dev.sluice.batch.ObjectBatch;
import dev.sluice.components.match.model.Bits;
import dev.sluice.components.match.model.DisjointSets;
import dev.sluice.components.match.report.LinkCounts;
import dev.sluice.failure.RunFailure;
import dev.sluice.runtime.encoding.KeyColumn;
import dev.sluice.runtime.output.RowEmitter;
import dev.sluice.runtime.sort.BatchSorter;
import dev.sluice.runtime.sort.RowOrder;
import dev.sluice.step.BindContext;
import dev.sluice.step.Binding;
import dev.sluice.step.Kernel;
import dev.sluice.step.KernelContext;
import dev.sluice.step.Operation;
import dev.sluice.type.Column;
import dev.sluice.type.Schema;
import dev.sluice.type.Type;
import java.io.IOException;
import java.util.List;

/**
 * Finds the connected components of all {@link CompareBlocks#EDGES}. Port 0 gets each entry that
 * has a link, with its component, and port 1 the {@link LinkCounts}.
 *
 * <p>Edges are taken from the strongest down, and none may make a component too large to examine.
 */
record ConnectEntries(double probability) implements Operation {
  static final Column COMPONENT = new Column("component", Type.INT64);
  private static final Schema SCHEMA = Schema.of(CollapseRows.ENTRY, COMPONENT);
  private static final int LARGEST = 1000;

  @Override
  public Binding bind(BindContext context) {
    return Binding.of(
        List.of(SCHEMA, ObjectBatch.SCHEMA),
        task -> new Connecting(Bits.needed(probability), task));
  }

  private static final class Connecting implements Kernel {
    private final double neededBits;
    private final KernelContext task;
    private final BatchSorter sorter;
    private final DisjointSets components = new DisjointSets();
    private final LinkCounts counts = new LinkCounts();
    private long highest;
    private boolean hasEmitted;

    Connecting(double neededBits, KernelContext task) {
      this.neededBits = neededBits;
      this.task = task;
      RowOrder order =
          RowOrder.by(
              List.of(new KeyColumn(2, true), new KeyColumn(0, false), new KeyColumn(1, false)));
      this.sorter =
          new BatchSorter(
              CompareBlocks.EDGES,
              order,
              CompareBlocks.EDGES.all(),
              task.workspace(),
              Long.MAX_VALUE);
    }

    @Override
    public void accept(int input, Batch batch) {
      sorter.add(batch);
      for (int i = 0; i < batch.size(); i++) {
        highest = Math.max(highest, batch.column(1).asLongs().values()[batch.rows().slots()[i]]);
      }
    }

    @Override
    public void finish() throws IOException {
      if (highest > Integer.MAX_VALUE / 2) {
        throw new RunFailure("there are over a billion rows to match; divide them first");
      }
      task.workspace().reserve().require(2 * Integer.BYTES * highest, "the index of linked rows");
      for (Batch edges = sorter.next(); edges != null; edges = sorter.next()) {
        for (int edge = 0; edge < edges.size(); edge++) {
          connect(
              (int) edges.column(0).asLongs().values()[edge],
              (int) edges.column(1).asLongs().values()[edge],
              edges.column(2).asDoubles().values()[edge]);
        }
      }
      emitOnce();
      task.emit(1, ObjectBatch.of(counts));
    }

    /** Edges that are too weak only serve the report, so the components leave before them. */
    private void connect(int one, int other, double bits) throws IOException {
      if (bits < neededBits) {
        emitOnce();
      }
      if (components.areJoined(one, other)) {
        return;
      }
      if (components.sizeOf(one) + components.sizeOf(other) <= LARGEST) {
        components.join(one, other);
        counts.add(bits);
      } else if (!hasEmitted) {
        task.notice("links chain over 1,000 different rows, so the weakest of them were cut");
      }
    }

    private void emitOnce() throws IOException {
      if (hasEmitted) {
        return;
      }
      hasEmitted = true;
      RowEmitter out = new RowEmitter(task, 0, SCHEMA);
      for (int entry = 0; entry < components.limit(); entry++) {
        if (components.sizeOf(entry) > 1) {
          out.add((long) entry, (long) components.rootOf(entry));
        }
      }
      out.flush();
    }

    @Override
    public void close() {
      sorter.close();
    }
  }
}
