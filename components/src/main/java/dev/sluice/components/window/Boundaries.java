package dev.sluice.components.window;

import dev.sluice.batch.Batch;
import dev.sluice.batch.LongVector;
import dev.sluice.batch.ObjectBatch;
import dev.sluice.batch.Vector;
import dev.sluice.formula.bound.Ordering;
import dev.sluice.runtime.sort.RowOrder;
import dev.sluice.step.BindContext;
import dev.sluice.step.Binding;
import dev.sluice.step.Kernel;
import dev.sluice.step.KernelContext;
import dev.sluice.type.Schema;
import dev.sluice.type.Type;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntBinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The node between a window's sort and its functions. It adds a column that says where partitions
 * and peer groups start. If partitions are spread, it also emits the subtask's {@link
 * PartitionSeam}.
 */
final class Boundaries implements Kernel {
  static final int SEAM = 1;

  // The marks. Each includes those before it.
  static final int NEW_PEERS = 1;
  static final int NEW_PARTITION = 2;

  private final Schema schema;
  private final RowOrder order;
  private final PartitionSeam.@Nullable Builder seam;
  private final KernelContext task;
  private @Nullable Batch previous;

  private Boundaries(
      Schema schema, RowOrder order, PartitionSeam.@Nullable Builder seam, KernelContext task) {
    this.schema = schema;
    this.order = order;
    this.seam = seam;
    this.task = task;
  }

  static Binding bind(LogicalWindow operator, boolean isSpread, BindContext context) {
    Schema schema = context.input();
    RowOrder order = operator.givenOrder(schema);
    BitSet read = operator.argumentsIn(schema);
    read.or(order.columns());
    return Binding.of(
            List.of(schema.plus("mark", Type.INT8), ObjectBatch.SCHEMA),
            task ->
                new Boundaries(
                    schema,
                    order,
                    isSpread ? new PartitionSeam.Builder(operator, schema, task) : null,
                    task))
        .using(
            (input, columns, wanted) -> {
              BitSet needed = wanted.get(0).get(0, schema.size());
              needed.or(read);
              return needed;
            });
  }

  /** Sorted batches fill their first slots. */
  @Override
  public void accept(int input, Batch batch) throws IOException {
    long[] marks = new long[batch.size()];
    order.keys().forEach(key -> markChanges(batch, key.column(), NEW_PEERS, marks));
    order.groups().forEach(key -> markChanges(batch, key.column(), NEW_PARTITION, marks));
    if (previous == null) {
      marks[0] = NEW_PARTITION;
    }
    previous = batch;
    Batch marked = batch.plusColumns(new LongVector(marks, Vector.NO_NULLS));
    if (seam != null) {
      seam.add(marked, marks);
    }
    task.emit(0, marked);
  }

  @Override
  public void finish() throws IOException {
    if (seam != null && previous != null) {
      task.emit(SEAM, ObjectBatch.of(seam.build()));
    }
  }

  private void markChanges(Batch batch, int column, long mark, long[] marks) {
    Vector values = batch.column(column);
    Ordering ordering =
        Ordering.of(schema.type(column).isText() ? Type.BYTES : schema.type(column));
    if (previous != null) {
      Vector before = previous.column(column);
      if (differ(before, previous.size() - 1, values, 0, ordering.between(before, values))) {
        marks[0] = mark;
      }
    }
    if (values instanceof LongVector longs && !values.mayHaveNulls()) {
      long[] words = longs.values();
      for (int row = 1; row < marks.length; row++) {
        marks[row] = words[row] == words[row - 1] ? marks[row] : mark;
      }
      return;
    }
    IntBinaryOperator order = ordering.between(values, values);
    for (int row = 1; row < marks.length; row++) {
      marks[row] = differ(values, row - 1, values, row, order) ? mark : marks[row];
    }
  }

  private static boolean differ(
      Vector one, int row, Vector other, int otherRow, IntBinaryOperator order) {
    return (one.isNull(row) || other.isNull(otherRow))
        ? one.isNull(row) != other.isNull(otherRow)
        : order.applyAsInt(row, otherRow) != 0;
  }
}
