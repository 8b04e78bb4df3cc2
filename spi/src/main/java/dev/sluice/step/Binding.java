package dev.sluice.step;

import dev.sluice.batch.Batch;
import dev.sluice.batch.ObjectBatch;
import dev.sluice.type.Schema;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.commons.lang3.function.FailableFunction;
import org.jspecify.annotations.Nullable;

/**
 * An operation that is bound to its inputs.
 *
 * @param outputs the schema of each port
 * @param columnUse which input columns it needs
 * @param effect what it does to rows, in terms that let the planner hand work to a source
 * @param commit what it does when its phase commits
 */
public record Binding(
    List<Schema> outputs,
    Kernel.Factory kernel,
    ColumnUse columnUse,
    RowEffect effect,
    @Nullable Commit commit) {
  /** A binding that needs every column and tells the planner nothing more. */
  public static Binding of(List<Schema> outputs, Kernel.Factory kernel) {
    return new Binding(outputs, kernel, ColumnUse.ALL, new RowEffect.Unknown(), null);
  }

  public static Binding of(Schema output, Kernel.Factory kernel) {
    return of(List.of(output), kernel);
  }

  /** The binding of a {@link LogicalOperator}, which has no kernel. */
  public static Binding logical(List<Schema> outputs) {
    return of(
        outputs,
        task -> {
          throw new IllegalStateException("a logical operator must be lowered before it runs");
        });
  }

  /** A binding that emits a function of each batch, and needs every column. */
  public static Binding mapping(Schema output, UnaryOperator<Batch> function) {
    return of(output, task -> (input, batch) -> task.emit(0, function.apply(batch)));
  }

  /** A binding that emits each batch as it comes, and reads none of its columns. */
  public static Binding forwarding(Schema output) {
    return mapping(output, batch -> batch).using(ColumnUse.passingThrough());
  }

  /** A node that takes no rows, and gives one fact as an {@link ObjectBatch}. */
  public static Binding ofFact(FailableFunction<KernelContext, Serializable, IOException> fact) {
    return of(
        ObjectBatch.SCHEMA,
        task ->
            new Kernel() {
              @Override
              public void accept(int input, Batch batch) {
                throw new IllegalStateException("this fact is made of no rows");
              }

              @Override
              public void finish() throws IOException {
                if (task.subtask() == 0) {
                  task.emit(0, ObjectBatch.of(fact.apply(task)));
                }
              }
            });
  }

  public Binding using(ColumnUse use) {
    return new Binding(outputs, kernel, use, effect, commit);
  }

  public Binding withEffect(RowEffect known) {
    return new Binding(outputs, kernel, columnUse, known, commit);
  }

  public Binding committedBy(Commit action) {
    return new Binding(outputs, kernel, columnUse, effect, action);
  }
}
