package dev.sluice.components.match;

import static dev.sluice.components.match.SendEntries.KEY_BYTES;
import static java.util.Objects.requireNonNullElse;

import dev.sluice.batch.Batch;
import dev.sluice.batch.BytesVector;
import dev.sluice.batch.ObjectBatch;
import dev.sluice.batch.SelectionBuilder;
import dev.sluice.batch.Vector;
import dev.sluice.components.formula.Project;
import dev.sluice.components.match.model.Bits;
import dev.sluice.components.match.model.DisjointSets;
import dev.sluice.components.match.model.MatchEntry;
import dev.sluice.components.match.model.MatchModel;
import dev.sluice.components.match.report.Examples;
import dev.sluice.components.match.report.LinkCounts;
import dev.sluice.runtime.output.RowEmitter;
import dev.sluice.runtime.sort.ExternalSorter;
import dev.sluice.runtime.sort.KeyedRecords;
import dev.sluice.step.BindContext;
import dev.sluice.step.Binding;
import dev.sluice.step.KernelContext;
import dev.sluice.step.Operation;
import dev.sluice.type.Column;
import dev.sluice.type.Schema;
import dev.sluice.type.Type;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Sorts what {@link SendEntries} gives into blocks, and weighs the pairs of each. Port 0 gets the
 * {@link #EDGES}, some more than once, and port 1 the {@link Examples}.
 *
 * @param isReported whether pairs somewhat below the probability are wanted too
 */
record CompareBlocks(double probability, boolean isReported, @Nullable Integer wholeBlock)
    implements Operation {
  /** Two entries and their weight. Where tables are linked, the first is the left one. */
  static final Schema EDGES =
      Schema.of(
          new Column(Project.hidden("one").name(), Type.INT64),
          new Column(Project.hidden("other").name(), Type.INT64),
          new Column("bits", Type.DOUBLE));

  @Override
  public Binding bind(BindContext context) {
    return Binding.of(List.of(EDGES, ObjectBatch.SCHEMA), task -> new Comparing(this, task));
  }

  private static final class Comparing extends ModelKernel {
    /** More would make the sort no quicker, since the collector has to move it. */
    private static final long SORTER_BYTES = 64 << 20;

    private final CompareBlocks node;
    private final KernelContext task;
    private final ExternalSorter sorter;
    private final RowEmitter edges;
    private final Examples examples;
    private final double neededBits;
    private final double leastBits;

    /** The entries of the block that the next is compared with, and how many it has had. */
    private final List<MatchEntry> window = new ArrayList<>();

    private int size;
    private long block;

    /** Most blocks have one entry, so the first is read only when a second comes. */
    private Supplier<MatchEntry> first = () -> window.get(0);

    /** By their numbers in the block, the entries that its edges have connected. */
    private DisjointSets connected = new DisjointSets();

    private long pairs;

    Comparing(CompareBlocks node, KernelContext task) {
      this.node = node;
      this.task = task;
      this.sorter = new ExternalSorter(task.workspace(), SORTER_BYTES);
      this.edges = new RowEmitter(task, 0, EDGES);
      this.neededBits = Bits.needed(node.probability);
      this.leastBits = Math.min(neededBits, node.isReported ? LinkCounts.LEAST_BITS : neededBits);
      this.examples = new Examples(neededBits);
    }

    @Override
    void accept(Batch batch) {
      BytesVector keys = batch.column(0).asBytes();
      for (int offset = 0; offset < model().ruleCount() * KEY_BYTES; offset += KEY_BYTES) {
        int[] starts = new int[batch.rows().limit()];
        int[] ends = new int[starts.length];
        SelectionBuilder having = new SelectionBuilder(batch.size());
        for (int i = 0; i < batch.size(); i++) {
          int slot = batch.rows().slots()[i];
          if (offset < keys.length(slot)) {
            starts[slot] = keys.starts()[slot] + offset;
            ends[slot] = starts[slot] + KEY_BYTES;
            having.add(slot);
          }
        }
        sorter.add(
            new KeyedRecords(
                new BytesVector(keys.data(), starts, ends, Vector.NO_NULLS),
                batch.column(1).asBytes(),
                having.build()));
      }
    }

    @Override
    public void finish() throws IOException {
      KeyedRecords.Reader sorted = sorter.sorted();
      for (KeyedRecords some = sorted.next(); some != null; some = sorted.next()) {
        if (Thread.currentThread().isInterrupted()) {
          throw new InterruptedIOException("stopped while comparing");
        }
        ByteBuffer keys = ByteBuffer.wrap(some.keys().data());
        BytesVector records = some.payloads();
        for (int slot = 0; slot < some.rows().size(); slot++) {
          int at = some.keys().starts()[slot];
          long id = keys.getLong(at + SendEntries.ID_OFFSET);
          int own = slot;
          add(keys.getLong(at), () -> weigher().entry(id, records.copyBytes(own)));
        }
      }
      edges.flush();
      task.count("pairs-compared", pairs);
      task.emit(1, ObjectBatch.of(examples));
    }

    private void add(long itsBlock, Supplier<MatchEntry> unread) throws IOException {
      if (itsBlock != block) {
        block = itsBlock;
        first = unread;
        size = 1;
        return;
      }
      if (size == 1) {
        window.clear();
        window.add(first.get());
        connected = new DisjointSets();
      } else if (size >= requireNonNullElse(node.wholeBlock, model().wholeBlock())) {
        window.subList(0, Math.max(0, window.size() - MatchModel.NEIGHBOURS)).clear();
      }
      MatchEntry entry = unread.get();
      compare(entry);
      window.add(entry);
      size++;
    }

    /** Where groups are sought, an edge to one entry of each that is connected already will do. */
    private void compare(MatchEntry entry) throws IOException {
      boolean links = model().plan().links();
      for (int index = window.size() - 1; index >= 0; index--) {
        MatchEntry other = window.get(index);
        int number = size - window.size() + index;
        if (links ? !entry.isAcrossFrom(other) : connected.areJoined(size, number)) {
          continue;
        }
        pairs++;
        double bits = weigher().weigh(entry, other, leastBits);
        if (bits >= leastBits) {
          boolean isFirst = links ? entry.id() % 2 == 0 : entry.id() < other.id();
          MatchEntry one = isFirst ? entry : other;
          MatchEntry two = isFirst ? other : entry;
          edges.add(one.id(), two.id(), bits);
          if (node.isReported) {
            examples.offer(one, two, bits, weigher());
          }
          if (bits >= (node.isReported ? Math.max(neededBits, LinkCounts.MOST_BITS) : neededBits)) {
            connected.join(size, number);
          }
        }
      }
    }

    @Override
    public void close() {
      sorter.close();
    }
  }
}
