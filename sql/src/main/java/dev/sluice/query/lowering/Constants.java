package dev.sluice.query.lowering;

import dev.sluice.batch.Batch;
import dev.sluice.batch.Segment;
import dev.sluice.batch.Values;
import dev.sluice.batch.Vector;
import dev.sluice.formula.FormulaBinder;
import dev.sluice.formula.bound.Casts;
import dev.sluice.formula.bound.Constant;
import dev.sluice.formula.bound.Expression;
import dev.sluice.formula.syntax.SyntaxNode;
import dev.sluice.step.BindContext;
import dev.sluice.step.Binding;
import dev.sluice.step.Kernel;
import dev.sluice.step.Operation;
import dev.sluice.step.StepContext;
import dev.sluice.type.Schema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The rows of a {@code VALUES}, or the one row of a query with no {@code FROM}. */
record Constants(Schema schema, List<List<@Nullable Object>> rows) implements Operation {
  static Constants none(Schema schema) {
    return new Constants(schema, List.of());
  }

  /** Empty if some value differs from row to row or has an error, and so needs a projection. */
  static Optional<Constants> of(List<String> names, List<List<SyntaxNode>> rows, StepContext step) {
    FormulaBinder binder = new FormulaBinder(step, Schema.of(), "");
    Schema schema = Schema.of();
    List<List<@Nullable Object>> values =
        rows.stream().<List<@Nullable Object>>map(row -> new ArrayList<>()).toList();
    for (String name : names) {
      int column = schema.size();
      List<Expression> cells =
          Casts.unify(
              rows.stream().map(row -> binder.operand(row.get(column))).toList(),
              "the values of a column");
      if (!cells.stream().allMatch(Constant.class::isInstance)) {
        return Optional.empty();
      }
      schema = schema.plus(name, cells.get(0).type());
      for (int row = 0; row < cells.size(); row++) {
        values.get(row).add(Constant.valueOf(cells.get(row)).orElse(null));
      }
    }
    return Optional.of(new Constants(schema, values));
  }

  @Override
  public Binding bind(BindContext context) {
    return Binding.of(
        schema,
        task ->
            new Kernel() {
              @Override
              public void accept(int input, Batch batch) {
                throw new IllegalStateException("constants take no input");
              }

              @Override
              public void finish() throws IOException {
                for (int first = 0; first < rows.size(); first += Batch.MAX_ROWS) {
                  task.emit(0, batchFrom(first));
                }
              }
            });
  }

  private Batch batchFrom(int first) {
    List<List<@Nullable Object>> part =
        rows.subList(first, Math.min(rows.size(), first + Batch.MAX_ROWS));
    Vector[] columns = new Vector[schema.size()];
    Arrays.setAll(
        columns,
        column ->
            Values.vectorOf(
                schema.type(column), part.stream().map(row -> row.get(column)).toList()));
    return Batch.of(columns, part.size(), Segment.START, first);
  }
}
