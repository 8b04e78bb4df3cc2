package dev.sluice.components.window;

import dev.sluice.batch.Batch;
import dev.sluice.batch.LongVector;
import dev.sluice.batch.ObjectBatch;
import dev.sluice.batch.Vector;
import dev.sluice.components.formula.Project;
import dev.sluice.failure.RunFailure;
import dev.sluice.failure.Wording;
import dev.sluice.step.ErrorPolicy;
import dev.sluice.step.Kernel;
import dev.sluice.step.KernelContext;
import dev.sluice.step.RowErrors;
import dev.sluice.type.Schema;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import org.apache.commons.lang3.ArrayUtils;

/**
 * The kernel of window functions. Marked rows go onto a {@link Tape}, between those that are
 * borrowed from the subtasks beside this one. A batch is worked out once its last partition has
 * ended, so small partitions stream through, and a large one spills.
 */
final class Windowing implements Kernel {
  private final WindowSpec window;
  private final Schema marked;
  private final KernelContext task;
  private final Tape tape;
  private final List<PartitionSeam> seams = new ArrayList<>();
  private final List<Evaluator> evaluators = new ArrayList<>();
  private final Deque<Pending> pending = new ArrayDeque<>();
  private final Deque<Pending> withOpenPeers = new ArrayDeque<>();
  private Surroundings surroundings = new Surroundings(List.of(), List.of());
  private Places.Counter counter = new Places.Counter(0, 0);
  private boolean continuesPartition;

  /** A batch on the tape that has not been emitted. */
  private static final class Pending {
    final long first;
    long peerEnd;

    Pending(long first) {
      this.first = first;
    }
  }

  Windowing(WindowSpec window, Schema marked, KernelContext task) {
    this.window = window;
    this.marked = marked;
    this.task = task;
    this.tape = new Tape(task.workspace());
  }

  @Override
  public void sideInputsEnded() {
    surroundings = Surroundings.of(task.subtask(), seams);
    // The first partition starts at number 0, wherever that is.
    List<Batch> borrowed =
        surroundings.before().stream().flatMap(PartitionSeam.Part::decode).toList();
    long next = surroundings.rowsBefore() - borrowed.stream().mapToLong(Batch::size).sum();
    for (Batch batch : borrowed) {
      tape.add(next, batch);
      next += batch.size();
    }
    continuesPartition = surroundings.rowsBefore() > 0;
    counter =
        new Places.Counter(
            0,
            window.orderBy().isEmpty() && continuesPartition ? 1 : surroundings.peerGroupsBefore());
    for (WindowFunction function : window.functions()) {
      evaluators.add(new Evaluator(function, marked, tape, surroundings, task.workspace()));
    }
  }

  @Override
  public void accept(int input, Batch given) throws IOException {
    if (input == 1) {
      seams.add(ObjectBatch.open(given, PartitionSeam.class));
      return;
    }
    Batch batch = continuesPartition ? continuing(given) : given;
    continuesPartition = false;
    long first = Math.max(tape.end(), surroundings.rowsBefore());
    tape.add(first, batch);
    long[] marks = marksOf(batch);
    int peers = 0;
    while (peers < batch.size() && marks[peers] == 0) {
      peers++;
    }
    if (peers < batch.size()) {
      endPeers(first + peers);
      int partition = ArrayUtils.indexOf(marks, Boundaries.NEW_PARTITION, peers);
      if (partition >= 0 && partition < batch.size()) {
        emitPending(first + partition);
      }
    }
    Pending added = new Pending(first);
    pending.add(added);
    withOpenPeers.add(added);
  }

  @Override
  public void finish() throws IOException {
    long ownEnd = Math.max(tape.end(), surroundings.rowsBefore());
    long end = ownEnd + surroundings.rowsAfter();
    surroundings.after().stream()
        .flatMap(PartitionSeam.Part::decode)
        .forEach(batch -> tape.add(tape.end(), batch));
    endPeers(window.orderBy().isEmpty() ? end : ownEnd);
    emitPending(end);
  }

  @Override
  public void close() {
    tape.close();
    evaluators.forEach(Evaluator::close);
  }

  /** The subtask's first row was marked without a look at the rows before it. */
  private Batch continuing(Batch batch) {
    long[] marks = marksOf(batch).clone();
    marks[0] = window.orderBy().isEmpty() ? 0 : Boundaries.NEW_PEERS;
    Vector[] columns = batch.copyColumns();
    columns[columns.length - 1] = new LongVector(marks, Vector.NO_NULLS);
    return batch.withColumns(columns);
  }

  private static long[] marksOf(Batch batch) {
    return batch.column(batch.width() - 1).asLongs().values();
  }

  private void endPeers(long end) {
    withOpenPeers.forEach(batch -> batch.peerEnd = end);
    withOpenPeers.clear();
  }

  /** All pending batches end in one partition, which ends at the given number. */
  private void emitPending(long partitionEnd) throws IOException {
    for (Pending next = pending.poll(); next != null; next = pending.poll()) {
      Batch batch = tape.batchAt(next.first);
      Places places =
          counter.next(next.first, marksOf(batch), batch.size(), partitionEnd, next.peerEnd);
      int width = marked.size() - 1;
      Vector[] columns = Arrays.copyOf(batch.copyColumns(), width + evaluators.size());
      RowErrors errors = new RowErrors();
      for (int index = 0; index < evaluators.size(); index++) {
        columns[width + index] =
            evaluators
                .get(index)
                .evaluate(
                    batch,
                    places,
                    errors.in(Project.label(window.functions().get(index).name().name())));
      }
      Batch output = batch.withColumns(columns);
      // A result belongs to no one input row, so there is nothing that could be rejected.
      if (!errors.isEmpty() && task.onError() != ErrorPolicy.SET_NULL) {
        RowErrors.RowError error = errors.of(errors.rows().slots()[0]);
        throw new RunFailure(
            "column " + Wording.quote(error.column()) + ": " + error.description());
      }
      task.emit(0, output.select(task.settle(output, errors)));
      tape.dropBefore(places.partitionStarts()[batch.size() - 1]);
    }
  }
}
