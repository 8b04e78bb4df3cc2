package dev.sluice.components.window;

import static java.util.Objects.requireNonNull;

import dev.sluice.batch.AbsentVector;
import dev.sluice.batch.Batch;
import dev.sluice.batch.BytesVectorBuilder;
import dev.sluice.batch.LongVector;
import dev.sluice.batch.Segment;
import dev.sluice.batch.Selection;
import dev.sluice.batch.Values;
import dev.sluice.batch.Vector;
import dev.sluice.components.join.store.HeldRows;
import dev.sluice.components.summarize.Aggregate;
import dev.sluice.components.summarize.AggregateFunction;
import dev.sluice.components.summarize.accumulator.Accumulators;
import dev.sluice.components.summarize.accumulator.GroupSpan;
import dev.sluice.components.summarize.accumulator.StateCells;
import dev.sluice.failure.RunFailure;
import dev.sluice.option.Limit;
import dev.sluice.step.RowErrors;
import dev.sluice.step.Workspace;
import dev.sluice.type.Schema;
import dev.sluice.type.Type;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/**
 * Works out an aggregate over frames of any length, with the accumulators of {@code summarize}.
 *
 * <p>It is a segment tree whose levels are made as far as they are needed. An item of level 0 is a
 * row, and one of each further level is the state of {@link #FAN_OUT} items below. A frame takes
 * the few items at its two ends from one level, and asks the next for all between. Rows that ask
 * the same share the answer, so a row costs about the same however long its frame is.
 *
 * <p>A holistic aggregate has no states that could be shared, so it takes every row of each frame.
 */
final class FrameAggregator implements AutoCloseable {
  /** The values of an aggregate that counts rows: none is null. */
  static final Vector ROWS = new LongVector(new long[Batch.MAX_ROWS], Vector.NO_NULLS);

  private static final int FAN_OUT = 4;
  private static final int LISTED_ROWS = 1 << 16;

  private final WindowFunction function;
  private final Schema schema;
  private final Workspace workspace;
  private final int column;
  private final boolean needsOrder;
  private final Surroundings surroundings;
  private final Level rows;
  private final Accumulators results;

  FrameAggregator(
      WindowFunction function,
      Schema schema,
      Tape tape,
      Surroundings surroundings,
      Workspace workspace) {
    this.function = function;
    this.schema = schema;
    this.workspace = workspace;
    this.column = function.valuesIn(schema);
    this.needsOrder = needs(AggregateFunction.Need.ROW_ORDER);
    this.surroundings = surroundings;
    this.rows = new Level(tape, null);
    this.results = newAccumulators(function, schema, workspace);
  }

  static Accumulators newAccumulators(WindowFunction function, Schema schema, Workspace workspace) {
    StateCells cells = new StateCells();
    Aggregate aggregate = function.aggregate();
    return new Accumulators(
        cells,
        List.of(
            aggregate
                .function()
                .newAccumulator(
                    function.typeOfValues(schema), aggregate.setting(), cells, workspace)));
  }

  /** The result for the rows from each start up to its end. */
  Vector aggregate(long[] starts, long[] ends, RowErrors.Reporter errors) {
    Ranges frames = new Ranges(starts.length);
    int[] frameOf = new int[starts.length];
    for (int slot = 0; slot < starts.length; slot++) {
      frameOf[slot] = frames.add(starts[slot], Math.max(starts[slot], ends[slot]));
    }
    results.forgetGroups();
    results.reserve(frames.count);
    if (needs(AggregateFunction.Need.ALL_VALUES)) {
      list(frames);
    } else {
      takeOverEarlierParts(frames);
      rows.fold(frames, results);
    }
    Vector values =
        results.results(
            0,
            new GroupSpan(0, frames.count),
            (frame, value, reason) ->
                errors.report(ArrayUtils.indexOf(frameOf, frame), value, reason));
    return frames.count == starts.length ? values : values.gather(frameOf, starts.length);
  }

  @Override
  public void close() {
    results.close();
    for (Level level = rows; level != null; level = level.above) {
      level.tape.close();
      level.scratch.close();
    }
  }

  private boolean needs(AggregateFunction.Need need) {
    return function.aggregate().function().needs(need);
  }

  /** A cumulative frame that starts in another subtask starts here with that one's state. */
  private void takeOverEarlierParts(Ranges frames) {
    int count = 0;
    for (;
        function.isCumulative()
            && count < frames.count
            && frames.starts[count] < surroundings.rowsBefore();
        count++) {
      frames.starts[count] = surroundings.rowsBefore();
    }
    for (byte[] state : count == 0 ? List.<byte[]>of() : surroundings.statesOf(function)) {
      results.merge(
          Values.constant(Type.BYTES, state).asBytes(), HeldRows.numbers(0, count), count);
    }
  }

  /** Lists the values of a few frames at a time, and merges those lists in order. */
  private void list(Ranges frames) {
    int most = Limit.FRAME_ROWS.value();
    for (int from = 0, to; from < frames.count; from = to) {
      rows.scratch.forgetGroups();
      rows.scratch.reserve(frames.count - from);
      Level.Feed feed = rows.new Feed(rows.scratch);
      long listed = 0;
      for (to = from; to < frames.count && listed < LISTED_ROWS; to++) {
        long length = frames.ends[to] - frames.starts[to];
        if (length > most) {
          throw new RunFailure(
              "%s needs all values of each frame, and one has %d rows: %s"
                  .formatted(function.aggregate().function(), length, Limit.FRAME_ROWS));
        }
        feed.add(frames.starts[to], frames.ends[to], to - from);
        listed += length;
      }
      feed.flush();
      results.merge(
          rows.scratch.export(new GroupSpan(0, to - from)), HeldRows.numbers(from, to), to - from);
    }
  }

  /** Ranges of items that move forward, in which no two neighbours are the same. */
  private static final class Ranges {
    final long[] starts;
    final long[] ends;
    int count;

    Ranges(int most) {
      starts = new long[most];
      ends = new long[most];
    }

    /** Gives the range's index. */
    int add(long start, long end) {
      if (count == 0 || starts[count - 1] != start || ends[count - 1] != end) {
        starts[count] = start;
        ends[count++] = end;
      }
      return count - 1;
    }
  }

  /** The items of one level of the tree. */
  private final class Level {
    final Tape tape;
    final @Nullable Level below;
    final Accumulators scratch = newAccumulators(function, schema, workspace);
    @Nullable Level above;

    /** So many items between two ranges are made too, which is a batch of rows at every level. */
    final int widestGap;

    Level(Tape tape, @Nullable Level below) {
      this.widestGap = below == null ? Batch.MAX_ROWS : below.widestGap / FAN_OUT;
      this.tape = tape;
      this.below = below;
    }

    /** Adds the items of each range to the group with its index. */
    void fold(Ranges ranges, Accumulators target) {
      Feed feed = new Feed(target);
      Ranges middles = new Ranges(ranges.count);
      int[] groups = new int[ranges.count];
      int[] middleOf = new int[ranges.count];
      int count = 0;
      for (int group = 0; group < ranges.count; group++) {
        long start = ranges.starts[group];
        long end = ranges.ends[group];
        long first = (start + FAN_OUT - 1) / FAN_OUT;
        long last = end / FAN_OUT;
        if (first + 1 >= last) {
          feed.add(start, end, group);
        } else {
          feed.add(start, first * FAN_OUT, group);
          feed.add(last * FAN_OUT, end, group);
          groups[count] = group;
          middleOf[count++] = middles.add(first, last);
        }
      }
      feed.flush();
      if (count > 0) {
        above = above != null ? above : new Level(new Tape(workspace), this);
        Vector[] states = above.statesOf(middles);
        target.merge(gather(states, middleOf, count), groups, count);
      }
    }

    private Vector[] statesOf(Ranges ranges) {
      // The level below keeps all that a later range may need, so items can be made this late.
      tape.dropBefore(ranges.starts[0]);
      for (int range = 0, next; range < ranges.count; range = next) {
        long end = ranges.ends[range];
        for (next = range + 1;
            next < ranges.count && ranges.starts[next] <= end + widestGap;
            next++) {
          end = ranges.ends[next];
        }
        makeItems(Math.max(tape.end(), ranges.starts[range]), end);
      }
      scratch.forgetGroups();
      scratch.reserve(ranges.count);
      fold(ranges, scratch);
      return scratch.export(new GroupSpan(0, ranges.count));
    }

    private void makeItems(long start, long end) {
      for (long first = start; first < end; first += Batch.MAX_ROWS) {
        int count = (int) Math.min(Batch.MAX_ROWS, end - first);
        scratch.forgetGroups();
        scratch.reserve(count);
        Feed feed = requireNonNull(below).new Feed(scratch);
        for (int item = 0; item < count; item++) {
          feed.add((first + item) * FAN_OUT, (first + item + 1) * FAN_OUT, item);
        }
        feed.flush();
        tape.add(first, Batch.of(scratch.export(new GroupSpan(0, count)), count, Segment.START, 0));
      }
    }

    private static Vector[] gather(Vector[] columns, int[] slots, int count) {
      Vector[] gathered = new Vector[columns.length];
      Arrays.setAll(gathered, index -> columns[index].gather(slots, count));
      return gathered;
    }

    /** Hands this level's items to groups, a batch at a time. */
    final class Feed implements Tape.Reader {
      private final Accumulators target;
      private final long[] items = new long[Batch.MAX_ROWS];
      private final int[] groups = new int[Batch.MAX_ROWS];
      private int count;

      Feed(Accumulators target) {
        this.target = target;
      }

      void add(long start, long end, int group) {
        for (long first = start; first < end; ) {
          int at = count;
          int length = (int) Math.min(end - first, items.length - at);
          for (int i = 0; i < length; i++) {
            items[at + i] = first + i;
            groups[at + i] = group;
          }
          first += length;
          count = at + length;
          if (count == items.length) {
            flush();
          }
        }
      }

      void flush() {
        tape.read(items, count, this);
        count = 0;
      }

      @Override
      public void read(Batch batch, int[] slots, int[] indexes, int size) {
        int[] own = new int[size];
        for (int i = 0; i < size; i++) {
          own[i] = groups[indexes[i]];
        }
        if (below != null) {
          target.merge(gather(batch.copyColumns(), slots, size), own, size);
          return;
        }
        Vector[] values = {column < 0 ? ROWS : batch.column(column).gather(slots, size)};
        target.add(
            values,
            needsOrder ? orderOf(indexes, size) : AbsentVector.INSTANCE,
            Selection.first(size),
            own);
      }

      private Vector orderOf(int[] indexes, int size) {
        BytesVectorBuilder order = new BytesVectorBuilder(size, size * Long.BYTES);
        for (int i = 0; i < size; i++) {
          order.sink().addOrdinal(items[indexes[i]]);
          order.endValue(i);
        }
        return order.build();
      }
    }
  }
}
