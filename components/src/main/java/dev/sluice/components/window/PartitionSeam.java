package dev.sluice.components.window;

import dev.sluice.batch.AbsentVector;
import dev.sluice.batch.Batch;
import dev.sluice.batch.BatchCodec;
import dev.sluice.batch.ByteSink;
import dev.sluice.batch.ByteSource;
import dev.sluice.batch.Segment;
import dev.sluice.batch.Selection;
import dev.sluice.batch.Vector;
import dev.sluice.batch.Words;
import dev.sluice.components.summarize.accumulator.Accumulators;
import dev.sluice.components.summarize.accumulator.GroupSpan;
import dev.sluice.runtime.encoding.RowEncoding;
import dev.sluice.runtime.output.FanOut;
import dev.sluice.step.KernelContext;
import dev.sluice.type.Schema;
import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;

/**
 * What the other subtasks must know of one's sorted rows, since its first and last partitions may
 * go on in theirs.
 */
record PartitionSeam(int subtask, Part first, Part last) implements Serializable {
  /**
   * The rows that one subtask has of one partition.
   *
   * @param key the partition's, encoded
   * @param batches as many of the rows as a function may reach from outside, encoded
   * @param states for the last partition, the state of each cumulative aggregate, by its name
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Part(
      byte[] key, long rows, long peerGroups, List<byte[]> batches, Map<String, byte[]> states)
      implements Serializable {
    boolean isOfSamePartition(Part other) {
      return Arrays.equals(key, other.key);
    }

    Stream<Batch> decode() {
      return batches.stream().map(bytes -> BatchCodec.decode(new ByteSource(bytes)));
    }
  }

  /** Watches a subtask's marked rows go by. */
  static final class Builder {
    private final Schema schema;
    private final KernelContext task;
    private final long reach;
    private final RowEncoding partitionKey;
    private final BitSet arguments;
    private final Map<WindowFunction, Accumulators> totals = new LinkedHashMap<>();

    private final List<Batch> head = new ArrayList<>();
    private long headRows;
    private boolean hasHeadEnded;
    private byte[] headKey = {};

    private final Deque<Batch> tail = new ArrayDeque<>();
    private long tailRows;
    private long tailPeerGroups;

    Builder(LogicalWindow operator, Schema schema, KernelContext task) {
      this.schema = schema;
      this.task = task;
      this.reach = operator.reach();
      this.partitionKey = RowEncoding.key(schema, operator.givenOrder(schema).groups());
      this.arguments = operator.argumentsIn(schema);
      arguments.set(schema.size());
      for (WindowFunction function : operator.window().functions()) {
        if (function.isCumulative()) {
          totals.put(function, FrameAggregator.newAccumulators(function, schema, task.workspace()));
        }
      }
    }

    void add(Batch batch, long[] marks) {
      if (!hasHeadEnded) {
        int next = ArrayUtils.indexOf(marks, Boundaries.NEW_PARTITION, headRows == 0 ? 1 : 0);
        hasHeadEnded = next >= 0;
        addToHead(batch.select(Selection.first(hasHeadEnded ? next : marks.length)));
      }
      int start = ArrayUtils.lastIndexOf(marks, Boundaries.NEW_PARTITION);
      if (start >= 0) {
        tail.clear();
        tailRows = 0;
        tailPeerGroups = 0;
        totals.values().forEach(Accumulators::forgetGroups);
      }
      Batch rows = batch.select(batch.rows().range(Math.max(0, start), marks.length));
      tailRows += rows.size();
      for (int row = Math.max(0, start); row < marks.length; row++) {
        tailPeerGroups += Long.signum(marks[row]);
      }
      tail.add(rows);
      while (tail.size() > 1 && tail.stream().skip(1).mapToLong(Batch::size).sum() >= reach) {
        tail.remove();
      }
      totals.forEach((function, total) -> addToTotal(rows, function.valuesIn(schema), total));
    }

    PartitionSeam build() {
      Map<String, byte[]> states = new HashMap<>();
      totals.forEach(
          (function, total) ->
              states.put(function.name().name(), total.states(new GroupSpan(0, 1)).copyBytes(0)));
      return new PartitionSeam(
          task.subtask(),
          new Part(headKey, headRows, 0, encode(head), Map.of()),
          new Part(keyOf(tail.getLast()), tailRows, tailPeerGroups, encode(tail), states));
    }

    private void addToHead(Batch rows) {
      if (headRows == 0) {
        headKey = keyOf(rows);
      }
      if (headRows < reach && rows.size() > 0) {
        head.add(rows);
      }
      headRows += rows.size();
    }

    private static void addToTotal(Batch rows, int column, Accumulators total) {
      total.reserve(1);
      Vector[] values = {column < 0 ? FrameAggregator.ROWS : rows.column(column)};
      total.add(values, AbsentVector.INSTANCE, rows.rows(), new int[rows.size()]);
    }

    private byte[] keyOf(Batch rows) {
      return partitionKey
          .encode(rows.select(rows.rows().range(0, 1)))
          .copyBytes(rows.rows().slots()[0]);
    }

    private List<byte[]> encode(Collection<Batch> batches) {
      List<byte[]> encoded = new ArrayList<>();
      for (Batch batch : reach == 0 ? List.<Batch>of() : batches) {
        ByteSink sink = new ByteSink(0);
        Vector[] columns = FanOut.gather(batch, arguments, batch.rows().slots(), batch.size());
        BatchCodec.encode(Batch.of(columns, batch.size(), Segment.START, 0), sink);
        encoded.add(Arrays.copyOf(sink.bytes(), sink.size() + Words.SLACK));
      }
      return encoded;
    }
  }
}
