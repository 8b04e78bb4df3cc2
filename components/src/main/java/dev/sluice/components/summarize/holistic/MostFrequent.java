package dev.sluice.components.summarize.holistic;

import dev.sluice.batch.BytesVector;
import dev.sluice.batch.BytesVectorBuilder;
import dev.sluice.batch.Selection;
import dev.sluice.batch.Values;
import dev.sluice.batch.Vector;
import dev.sluice.batch.Words;
import dev.sluice.components.summarize.accumulator.GroupSpan;
import dev.sluice.components.summarize.accumulator.Operands;
import dev.sluice.components.summarize.accumulator.ValueCodec;
import dev.sluice.runtime.sort.ExternalSorter;
import dev.sluice.runtime.sort.KeyChanges;
import dev.sluice.runtime.sort.KeyedRecords;
import dev.sluice.step.RowErrors;
import dev.sluice.step.Workspace;
import dev.sluice.type.Type;
import java.util.Arrays;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/**
 * The accumulator of {@code Mode}. After the shuffle it sorts the values of a batch of groups, and
 * takes the longest run in each. So of equally frequent values the least wins.
 */
public final class MostFrequent extends ListAccumulator<SliceLists> {
  private final ValueCodec codec;
  private final Workspace workspace;
  private @Nullable ExternalSorter sorter;

  public MostFrequent(Type type, Workspace workspace) {
    super(new SliceLists());
    this.codec = ValueCodec.comparable(type);
    this.workspace = workspace;
  }

  @Override
  public void add(Operands operands) {
    lists.add(
        operands.groups(), operands.count(), codec.encode(operands.values(), operands.rows()));
  }

  @Override
  public void merge(Iterator<Vector> columns, int[] groups, int count) {
    SliceLists.read(columns.next().asBytes(), groups, count, this::sort);
  }

  @Override
  public Vector results(GroupSpan span, long[] counts, RowErrors.Reporter errors) {
    byte[][] best = new byte[span.count()][];
    long[] longest = new long[span.count()];
    KeyedRecords.Reader sorted = sorter == null ? () -> null : sorter.sorted();
    KeyChanges changes = new KeyChanges();
    long run = 0;
    for (KeyedRecords records = sorted.next(); records != null; records = sorted.next()) {
      BytesVector keys = records.keys();
      for (int slot = 0; slot < records.rows().size(); slot++) {
        int start = keys.starts()[slot];
        int group = Short.reverseBytes((short) Words.read(keys.data(), start));
        run = changes.isNew(keys, slot) ? 1 : run + 1;
        if (run > longest[group]) {
          longest[group] = run;
          best[group] = Arrays.copyOfRange(keys.data(), start + Short.BYTES, keys.ends()[slot]);
        }
      }
    }
    close();
    return codec.decode(Values.vectorOf(Type.BYTES, Arrays.asList(best)).asBytes(), span.count());
  }

  @Override
  public void close() {
    if (sorter != null) {
      sorter.close();
      sorter = null;
    }
  }

  /** A key is the group in two bytes, and then the value. */
  private void sort(BytesVector values, int[] groups, int count) {
    BytesVectorBuilder keys = new BytesVectorBuilder(count, 2 * count * Long.BYTES);
    for (int slot = 0; slot < count; slot++) {
      keys.sink().add(groups[slot] >>> Byte.SIZE);
      keys.sink().add(groups[slot]);
      keys.setSlice(slot, values.data(), values.starts()[slot], values.ends()[slot]);
    }
    if (sorter == null) {
      sorter = new ExternalSorter(workspace);
    }
    BytesVector nothing =
        new BytesVector(values.data(), values.starts(), values.starts(), Vector.NO_NULLS);
    sorter.add(new KeyedRecords(keys.build(), nothing, Selection.first(count)));
  }
}
