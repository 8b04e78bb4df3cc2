package dev.sluice.components.summarize.accumulator;

import dev.sluice.batch.Batch;
import dev.sluice.batch.BytesVector;
import dev.sluice.batch.Segment;
import dev.sluice.batch.Selection;
import dev.sluice.batch.Vector;
import dev.sluice.runtime.encoding.RowEncoding;
import dev.sluice.step.RowErrors;
import dev.sluice.type.Column;
import dev.sluice.type.Schema;
import dev.sluice.type.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;

/**
 * The accumulators of one step, and the counts of rows and nulls that they share. A group's states
 * leave and enter as one string of bytes.
 */
public final class Accumulators implements AutoCloseable {
  /** The cells of so many rows stay in the nearest cache from one accumulator to the next. */
  private static final int BLOCK_ROWS = 256;

  private final StateCells cells;
  private final Accumulator[] accumulators;
  private final RareCounts[] nulls;
  private final Schema stateSchema;
  private final RowEncoding encoding;

  /** Takes over accumulators that have been given their places in the cells. */
  public Accumulators(StateCells cells, List<Accumulator> accumulators) {
    this.cells = cells;
    this.accumulators = accumulators.toArray(new Accumulator[0]);
    this.nulls = new RareCounts[accumulators.size()];
    Schema states = Schema.of(new Column("rows", Type.INT64));
    for (int index = 0; index < nulls.length; index++) {
      nulls[index] = new RareCounts();
      states = states.plus("nulls " + index, Type.INT64);
      for (Type type : this.accumulators[index].stateTypes()) {
        states = states.plus("state " + states.size(), type);
      }
    }
    this.stateSchema = states;
    this.encoding = RowEncoding.payload(states, states.all());
  }

  /** Makes room for the groups below the given number. */
  public void reserve(int groups) {
    cells.reserve(groups);
  }

  /**
   * Takes in rows.
   *
   * @param values the values for each accumulator
   * @param groups the group of each row, in the first slots
   */
  public void add(Vector[] values, Vector order, Selection rows, int[] groups) {
    if (accumulators.length == 0 || cells.fitCache()) {
      addBlock(values, order, rows, groups);
      return;
    }
    for (int from = 0; from < rows.size(); from += BLOCK_ROWS) {
      int to = Math.min(rows.size(), from + BLOCK_ROWS);
      addBlock(values, order, rows.range(from, to), Arrays.copyOfRange(groups, from, to));
    }
  }

  /** As {@link #add}, for rows that are all in group 0. */
  public void addToOnlyGroup(Vector[] values, Vector order, Selection rows, int[] zeros) {
    cells.words()[StateCells.ROWS] += rows.size();
    for (int index = 0; index < accumulators.length; index++) {
      accumulators[index].addToOnlyGroup(operands(index, values[index], order, rows, zeros));
    }
  }

  /** The state of each group, column by column. */
  public Vector[] export(GroupSpan span) {
    List<Vector> columns = new ArrayList<>(stateSchema.size());
    columns.add(cells.column(StateCells.ROWS, span));
    for (int index = 0; index < accumulators.length; index++) {
      columns.add(nulls[index].column(span));
      accumulators[index].export(span, columns);
    }
    return columns.toArray(new Vector[0]);
  }

  /** The state of each group, as one string. */
  public BytesVector states(GroupSpan span) {
    return encoding.encode(Batch.of(export(span), span.count(), Segment.START, 0));
  }

  /** Takes in what {@link #states} gave, from the first slots. */
  public void merge(BytesVector states, int[] groups, int count) {
    Vector[] decoded = new Vector[stateSchema.size()];
    encoding.decode(states, Selection.first(count), decoded);
    merge(decoded, groups, count);
  }

  /** Takes in what {@link #export} gave, from the first slots. */
  public void merge(Vector[] states, int[] groups, int count) {
    Iterator<Vector> columns = Arrays.asList(states).iterator();
    cells.addRows(columns.next().asLongs().values(), groups, count);
    for (int index = 0; index < accumulators.length; index++) {
      nulls[index].addAll(columns.next().asLongs().values(), groups, count);
      accumulators[index].merge(columns, groups, count);
    }
  }

  /** The results of the accumulator with the given index. */
  public Vector results(int index, GroupSpan span, RowErrors.Reporter errors) {
    long[] counts = cells.column(StateCells.ROWS, span).values();
    for (int i = 0; !nulls[index].areAllZero() && i < counts.length; i++) {
      counts[i] -= nulls[index].get(span.first() + i);
    }
    return accumulators[index].results(span, counts, errors);
  }

  /**
   * The groups from {@code first} on whose states make one batch.
   *
   * @param most how many it may have
   */
  public GroupSpan batchFrom(int first, int most) {
    int count = most;
    for (Accumulator accumulator : accumulators) {
      if (accumulator.memoryBytes() + accumulator.listedBytes() > Batch.TARGET_BYTES) {
        count = fitting(accumulator, first, count);
      }
    }
    return new GroupSpan(first, count);
  }

  /** About how much heap a group takes, apart from text. */
  public int bytesPerGroup() {
    return 4 * Long.BYTES * stateSchema.size();
  }

  /** See {@link Accumulator#growth}. */
  public int growth() {
    return Arrays.stream(accumulators).mapToInt(Accumulator::growth).max().orElse(1);
  }

  /** See {@link Accumulator#listedBytes}. */
  public long listedBytes() {
    long bytes = 0;
    for (Accumulator accumulator : accumulators) {
      bytes += accumulator.listedBytes();
    }
    return bytes;
  }

  /** The most heap that this takes until one more batch has been added. */
  public long memoryBytes() {
    long bytes = cells.memoryBytes();
    for (int index = 0; index < accumulators.length; index++) {
      bytes += accumulators[index].memoryBytes() + nulls[index].memoryBytes();
    }
    return bytes;
  }

  /** Empties all states. The groups keep their numbers. */
  public void clear() {
    cells.clear();
    for (int index = 0; index < accumulators.length; index++) {
      nulls[index].clear();
      accumulators[index].clear();
    }
  }

  /** Empties all states, for other groups. */
  public void forgetGroups() {
    clear();
    for (Accumulator accumulator : accumulators) {
      accumulator.forgetGroups();
    }
  }

  /** As {@link #forgetGroups}, and frees their memory. */
  public void release() {
    cells.release();
    forgetGroups();
  }

  @Override
  public void close() {
    for (Accumulator accumulator : accumulators) {
      accumulator.close();
    }
  }

  private void addBlock(Vector[] values, Vector order, Selection rows, int[] groups) {
    cells.countRows(groups, rows.size());
    for (int index = 0; index < accumulators.length; index++) {
      accumulators[index].add(operands(index, values[index], order, rows, groups));
    }
  }

  private static int fitting(Accumulator accumulator, int first, int most) {
    int count = 0;
    for (long bytes = 0; count < most && bytes < Batch.TARGET_BYTES; count++) {
      bytes += accumulator.variableBytes(first + count);
    }
    return count;
  }

  private Operands operands(int index, Vector values, Vector order, Selection rows, int[] groups) {
    Selection filled = values.nonNull(rows);
    int count = filled.size();
    int[] filledGroups = count == rows.size() ? groups : dropNulls(index, values, rows, groups);
    return filled.isDense()
        ? new Operands(values, order, filledGroups, count)
        : new Operands(
            values.gather(filled.slots(), count),
            order.gather(filled.slots(), count),
            filledGroups,
            count);
  }

  /** Counts the nulls, and gives the groups of the other rows. */
  private int[] dropNulls(int index, Vector values, Selection rows, int[] groups) {
    boolean[] isNull = values.nulls();
    int[] slots = rows.slots();
    int[] kept = new int[rows.size()];
    int count = 0;
    for (int i = 0; i < kept.length; i++) {
      if (isNull[slots[i]]) {
        nulls[index].add(groups[i], 1);
      } else {
        kept[count++] = groups[i];
      }
    }
    return kept;
  }
}
