package dev.sluice.components.window;

import static java.util.Objects.requireNonNull;

import dev.sluice.batch.Batch;
import dev.sluice.batch.DoubleVector;
import dev.sluice.batch.LongVector;
import dev.sluice.batch.Selection;
import dev.sluice.batch.Values;
import dev.sluice.batch.Vector;
import dev.sluice.formula.bound.Overlay;
import dev.sluice.step.RowErrors;
import dev.sluice.step.Workspace;
import dev.sluice.type.Schema;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/** Works out one window function for one batch of sorted rows after another. */
final class Evaluator implements AutoCloseable {
  private final WindowFunction function;
  private final Schema schema;
  private final Tape tape;
  private final FrameEdge start;
  private final FrameEdge end;
  private final @Nullable FrameAggregator aggregator;

  Evaluator(
      WindowFunction function,
      Schema schema,
      Tape tape,
      Surroundings surroundings,
      Workspace workspace) {
    this.function = function;
    this.schema = schema;
    this.tape = tape;
    this.start = new FrameEdge(function.frame().start(), false, schema, tape);
    this.end = new FrameEdge(function.frame().end(), true, schema, tape);
    this.aggregator =
        function.kind() == WindowFunction.Kind.AGGREGATE
            ? new FrameAggregator(function, schema, tape, surroundings, workspace)
            : null;
  }

  Vector evaluate(Batch batch, Places places, RowErrors.Reporter errors) {
    long first = places.first();
    long[] starts = places.partitionStarts();
    long[] ends = places.partitionEnds();
    return switch (function.kind()) {
      case ROW_NUMBER -> longs(places, slot -> first + slot - starts[slot] + 1);
      case RANK -> longs(places, slot -> places.peerStarts()[slot] - starts[slot] + 1);
      case DENSE_RANK -> new LongVector(places.peerGroups(), Vector.NO_NULLS);
      case TILE ->
          longs(places, slot -> tile(first + slot - starts[slot], ends[slot] - starts[slot]));
      case PERCENT_RANK ->
          doubles(
              places,
              slot ->
                  (double) (places.peerStarts()[slot] - starts[slot])
                      / (double) Math.max(1, ends[slot] - starts[slot] - 1));
      case CUMULATIVE_SHARE ->
          doubles(
              places,
              slot ->
                  (double) (places.peerEnds()[slot] - starts[slot])
                      / (double) (ends[slot] - starts[slot]));
      case NEIGHBOUR -> valuesAt(batch, starts, ends, slot -> first + slot + function.count());
      case NTH -> {
        long[] from = start.in(batch, places);
        long[] to = end.in(batch, places);
        yield valuesAt(
            batch,
            from,
            to,
            slot -> (function.count() < 0 ? to[slot] : from[slot]) + function.count());
      }
      case AGGREGATE ->
          requireNonNull(aggregator)
              .aggregate(start.in(batch, places), end.in(batch, places), errors);
    };
  }

  @Override
  public void close() {
    if (aggregator != null) {
      aggregator.close();
    }
  }

  /** The first tiles have one more row than the others. */
  private long tile(long index, long rows) {
    long small = rows / function.count();
    long inLargeTiles = rows % function.count() * (small + 1);
    return 1
        + (index < inLargeTiles
            ? index / (small + 1)
            : rows % function.count() + (index - inLargeTiles) / small);
  }

  /**
   * The value of the row that each slot names, if that lies within its bounds, and else the
   * default.
   */
  private Vector valuesAt(Batch batch, long[] from, long[] to, IntToLongFunction row) {
    long[] rows = new long[batch.size()];
    boolean[] isOutside = new boolean[rows.length];
    for (int slot = 0; slot < rows.length; slot++) {
      long wanted = row.applyAsLong(slot);
      isOutside[slot] = wanted < from[slot] || wanted >= to[slot];
      rows[slot] = isOutside[slot] ? -1 : wanted;
    }
    int column = function.valuesIn(schema);
    Vector missing =
        function.columns().size() > 1
            ? batch.column(function.columns().get(1).indexIn(schema))
            : Values.constant(schema.type(column), null);
    Overlay values = new Overlay(batch.rows()).add(missing, batch.rows().where(isOutside, true));
    tape.read(
        rows,
        rows.length,
        (source, slots, indexes, count) -> {
          int[] bySlot = new int[rows.length];
          for (int i = 0; i < count; i++) {
            bySlot[indexes[i]] = slots[i];
          }
          values.add(
              source.column(column).gather(bySlot, rows.length), new Selection(indexes, count));
        });
    return values.build();
  }

  private static Vector longs(Places places, IntToLongFunction value) {
    long[] values = new long[places.count()];
    Arrays.setAll(values, value);
    return new LongVector(values, Vector.NO_NULLS);
  }

  private static Vector doubles(Places places, IntToDoubleFunction value) {
    double[] values = new double[places.count()];
    Arrays.setAll(values, value);
    return new DoubleVector(values, Vector.NO_NULLS);
  }
}
