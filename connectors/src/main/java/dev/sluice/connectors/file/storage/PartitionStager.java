package dev.sluice.connectors.file.storage;

import dev.sluice.batch.Batch;
import dev.sluice.batch.ByteSink;
import dev.sluice.batch.BytesVector;
import dev.sluice.batch.Segment;
import dev.sluice.batch.Selection;
import dev.sluice.batch.Vector;
import dev.sluice.convert.ValueWriters;
import dev.sluice.failure.RunFailure;
import dev.sluice.format.Piece;
import dev.sluice.format.TableEncoder;
import dev.sluice.option.Limit;
import dev.sluice.runtime.encoding.RowEncoding;
import dev.sluice.runtime.hash.GroupTable;
import dev.sluice.step.KernelContext;
import dev.sluice.type.Schema;
import dev.sluice.type.Type;
import java.io.Closeable;
import java.io.IOException;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Stages the rows of one subtask, grouped by their partitions. Those that {@link OpenPartitions}
 * has no room for are encoded only at the commit, one partition at a time, so that neither memory
 * nor open files grow with the number of values.
 */
public final class PartitionStager implements Closeable {
  private static final int BUFFER_BYTES = 8 << 20;

  /** Rows of one segment: for each of some partitions, a range of a staged file. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Ranges(int subtask, Segment segment, Piece bytes, int[] partitions, int[] ends)
      implements Serializable {}

  /** The values of a subtask's partitions, by their numbers. */
  record Keys(int subtask, List<List<@Nullable String>> values) implements Serializable {}

  private final KernelContext task;
  private final List<Type> types;
  private final RowEncoding encoding;
  private final boolean isOrdered;
  private final GroupTable numbers;
  private final StagedFile file;
  private final OpenPartitions open;
  private final List<List<@Nullable String>> values = new ArrayList<>();
  private final Map<Segment, List<Held>> held = new HashMap<>();
  private final ByteSink out = new ByteSink(0);
  private long heldBytes;

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Held(BytesVector rows, Selection slots, int[] partitions) {}

  /**
   * Makes one.
   *
   * @param types those of the columns that name a partition
   * @param stored the columns of the files
   * @param encoders makes one for them
   * @param areSegmentsLoose whether the segments depend on the parallelism, and so may not show in
   *     a file
   */
  public PartitionStager(
      PartitionedTarget target,
      List<Type> types,
      Schema stored,
      Supplier<TableEncoder> encoders,
      boolean isOrdered,
      boolean areSegmentsLoose,
      KernelContext task) {
    this.task = task;
    this.types = types;
    this.encoding = RowEncoding.payload(stored, stored.all());
    this.isOrdered = isOrdered;
    this.numbers = new GroupTable(types);
    this.file = new StagedFile(target.base(), task.run(), encoders.get().layout().header());
    this.open =
        new OpenPartitions(areSegmentsLoose ? 0 : OpenPartitions.MOST, encoders, file, task);
    task.workspace().reserve().resize(3L * BUFFER_BYTES);
  }

  public void add(Vector[] keys, Batch rows) throws IOException {
    int[] partitions = Arrays.copyOf(numbers.add(keys, rows.rows()), rows.rows().limit());
    for (int i = 0; i < rows.size() && values.size() < numbers.size(); i++) {
      int row = rows.rows().slots()[i];
      if (partitions[row] == values.size()) {
        List<@Nullable String> key = new ArrayList<>();
        for (int column = 0; column < keys.length; column++) {
          key.add(
              keys[column].isNull(row)
                  ? null
                  : ValueWriters.text(types.get(column), keys[column], row));
        }
        values.add(key);
        requireFew(values.size());
      }
    }
    Segment segment = isOrdered ? rows.segment() : Segment.START;
    Batch rest =
        open.take(
            new Batch(rows.copyColumns(), rows.rows(), segment, rows.positions()), partitions);
    if (rest.size() > 0) {
      hold(rest, partitions);
    }
  }

  private void hold(Batch rows, int[] partitions) throws IOException {
    BytesVector encoded = encoding.encode(rows);
    held.computeIfAbsent(rows.segment(), unused -> new ArrayList<>())
        .add(new Held(encoded, rows.rows(), partitions));
    heldBytes += encoded.data().length + 3L * Integer.BYTES * partitions.length;
    if (heldBytes >= BUFFER_BYTES) {
      flush();
    }
  }

  static void requireFew(int partitions) {
    if (partitions > Limit.PARTITIONS.value()) {
      throw new RunFailure("partition-by has too many different values: " + Limit.PARTITIONS);
    }
  }

  public void finish() throws IOException {
    open.finish();
    flush();
    close();
    task.sendToCommit(Segment.START, new Keys(task.subtask(), values));
  }

  /** A counting sort. Each row is staged with its length in front. */
  private void flush() throws IOException {
    for (Map.Entry<Segment, List<Held>> segment : held.entrySet()) {
      int[] offsets = new int[values.size() + 1];
      segment.getValue().forEach(batch -> count(batch, offsets));
      int[] present =
          IntStream.range(0, values.size())
              .filter(partition -> offsets[partition + 1] > 0)
              .toArray();
      Arrays.setAll(offsets, index -> offsets[index] + (index == 0 ? 0 : offsets[index - 1]));
      out.setSize(0);
      ByteBuffer bytes = ByteBuffer.wrap(out.reserve(offsets[values.size()]));
      out.setSize(offsets[values.size()]);
      segment.getValue().forEach(batch -> place(batch, offsets, bytes));
      task.sendToCommit(
          segment.getKey(),
          new Ranges(
              task.subtask(),
              segment.getKey(),
              file.append(out),
              present,
              Arrays.stream(present).map(partition -> offsets[partition]).toArray()));
    }
    held.clear();
    heldBytes = 0;
  }

  private static void count(Held batch, int[] sizes) {
    for (int i = 0; i < batch.slots.size(); i++) {
      int row = batch.slots.slots()[i];
      sizes[batch.partitions[row] + 1] += Integer.BYTES + batch.rows.length(row);
    }
  }

  private static void place(Held batch, int[] offsets, ByteBuffer out) {
    for (int i = 0; i < batch.slots.size(); i++) {
      int row = batch.slots.slots()[i];
      int length = batch.rows.length(row);
      int at = offsets[batch.partitions[row]];
      out.putInt(at, length);
      out.put(at + Integer.BYTES, batch.rows.data(), batch.rows.starts()[row], length);
      offsets[batch.partitions[row]] = at + Integer.BYTES + length;
    }
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
