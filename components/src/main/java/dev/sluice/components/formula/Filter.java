package dev.sluice.components.formula;

import static java.util.stream.Collectors.joining;

import dev.sluice.batch.Selection;
import dev.sluice.formula.Conjuncts;
import dev.sluice.formula.FormulaBinder;
import dev.sluice.formula.bound.Expression;
import dev.sluice.formula.bound.Pieces;
import dev.sluice.formula.syntax.SyntaxNode;
import dev.sluice.step.BindContext;
import dev.sluice.step.Binding;
import dev.sluice.step.ColumnUse;
import dev.sluice.step.ErrorPolicy;
import dev.sluice.step.Kernel;
import dev.sluice.step.KernelContext;
import dev.sluice.step.Operation;
import dev.sluice.step.RowErrors;
import dev.sluice.type.Schema;
import java.util.List;

/** Sends each row to port 0 if a condition holds, and otherwise to port 1. */
public record Filter(SyntaxNode condition) implements Operation {
  private static final int TRUE_PORT = 0;
  private static final int FALSE_PORT = 1;

  @Override
  public Binding bind(BindContext context) {
    Schema schema = context.input();
    FormulaBinder binder = new FormulaBinder(context, schema, "condition");
    Expression test = binder.bindCondition(condition);
    int[] read = test.columns().stream().toArray();
    String blamed = blamed(test, schema);
    Binding binding =
        Binding.of(List.of(schema, schema), task -> kernel(test, blamed, task))
            .using(ColumnUse.passingThrough(read));
    if (test.isRandom() || (test.canFail() && context.onError() != ErrorPolicy.FAIL)) {
      return binding;
    }
    return binding.withEffect(new Conjuncts(binder).effectOf(condition));
  }

  /** A condition gives no column, so its errors are put down to the columns that it reads. */
  public static String blamed(Expression test, Schema schema) {
    return test.columns().isEmpty()
        ? "condition"
        : test.columns().stream().mapToObj(schema::name).collect(joining(", "));
  }

  private static Kernel kernel(Expression test, String blamed, KernelContext task) {
    RowErrors errors = new RowErrors();
    RowErrors.Reporter reporter = errors.in(blamed);
    return new Pieces(errors)
        .kernel(
            batch -> test.select(batch, batch.rows(), reporter),
            (batch, holding) -> {
              Selection kept = task.settle(batch, errors);
              task.emit(TRUE_PORT, batch.select(holding));
              // Rows that nothing reads are only counted, so any will do.
              Selection others =
                  task.isRead(FALSE_PORT)
                      ? kept.without(holding)
                      : kept.range(0, kept.size() - holding.size());
              task.emit(FALSE_PORT, batch.select(others));
            });
  }
}
