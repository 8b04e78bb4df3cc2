package dev.sluice.components.summarize;

import dev.sluice.batch.Batch;
import dev.sluice.batch.BytesVector;
import dev.sluice.batch.Positions;
import dev.sluice.batch.Segment;
import dev.sluice.batch.Selection;
import dev.sluice.batch.Vector;
import dev.sluice.components.formula.Project;
import dev.sluice.components.summarize.accumulator.Accumulators;
import dev.sluice.components.summarize.accumulator.GroupSpan;
import dev.sluice.components.summarize.grouping.GroupSink;
import dev.sluice.convert.ValueWriters;
import dev.sluice.failure.RunFailure;
import dev.sluice.failure.Wording;
import dev.sluice.runtime.encoding.RowEncoding;
import dev.sluice.runtime.output.UnorderedPort;
import dev.sluice.step.ErrorPolicy;
import dev.sluice.step.KernelContext;
import dev.sluice.step.RowErrors;
import dev.sluice.type.Schema;
import java.io.IOException;
import java.util.StringJoiner;
import java.util.function.Supplier;

/**
 * Emits finished groups as rows. A row's position is its encoded key, which no parallelism changes,
 * so a step below breaks ties as if the groups had been sorted.
 */
final class GroupRows implements GroupSink {
  private final Schema output;
  private final int groupColumns;
  private final RowEncoding keyEncoding;
  private final int[] computed;
  private final Accumulators accumulators;
  private final boolean needsKeys;
  private final KernelContext task;
  private final UnorderedPort unordered;

  GroupRows(AggregateColumns columns, boolean needsPositions, KernelContext task) {
    this.output = columns.output();
    this.groupColumns = columns.groupCount();
    this.keyEncoding = RowEncoding.key(output, columns.groups().all().stream().toArray());
    this.computed = columns.computed(task.wanted(0));
    this.accumulators = columns.newAccumulators(computed, task.workspace());
    this.needsKeys = needsPositions || !task.wanted(0).get(0, groupColumns).isEmpty();
    this.task = task;
    this.unordered = new UnorderedPort(task, 0);
  }

  /** Where the states are to be merged. */
  Accumulators accumulators() {
    return accumulators;
  }

  @Override
  public void accept(GroupSpan span, Supplier<BytesVector> encodedKeys) throws IOException {
    Selection rows = Selection.first(span.count());
    Vector[] columns = RowEncoding.absentColumns(output.size());
    RowErrors errors = new RowErrors();
    for (int index = 0; index < computed.length; index++) {
      int column = computed[index];
      columns[column] =
          accumulators.results(index, span, errors.in(Project.label(output.name(column))));
    }
    Batch batch;
    if (needsKeys || !errors.isEmpty()) {
      BytesVector keys = encodedKeys.get();
      keyEncoding.decode(keys, rows, columns);
      batch = new Batch(columns, rows, Segment.of(task.subtask()), Positions.listed(keys));
    } else {
      batch = unordered.number(columns, rows);
    }
    // A result belongs to no one input row, so there is nothing that could be rejected.
    if (!errors.isEmpty() && task.onError() != ErrorPolicy.SET_NULL) {
      throw failure(batch, errors);
    }
    task.emit(0, batch.select(task.settle(batch, errors)));
  }

  private RunFailure failure(Batch batch, RowErrors errors) {
    int row = errors.rows().slots()[0];
    StringJoiner group = new StringJoiner(", ", " of the group ", "").setEmptyValue("");
    for (int column = 0; column < groupColumns; column++) {
      group.add(ValueWriters.quoted(output.type(column), batch.column(column), row));
    }
    RowErrors.RowError error = errors.of(row);
    return new RunFailure(
        "column " + Wording.quote(error.column()) + group + ": " + error.description());
  }
}
