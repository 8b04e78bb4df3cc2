package dev.sluice.components.join;

import static java.util.stream.Collectors.joining;

import dev.sluice.batch.Batch;
import dev.sluice.components.formula.Project;
import dev.sluice.components.join.pairing.KeyNames;
import dev.sluice.components.join.pairing.Side;
import dev.sluice.components.summarize.Aggregate;
import dev.sluice.components.summarize.Summarize;
import dev.sluice.convert.ValueWriters;
import dev.sluice.failure.RunFailure;
import dev.sluice.failure.Wording;
import dev.sluice.option.ColumnName;
import dev.sluice.option.ColumnSelector;
import dev.sluice.step.BindContext;
import dev.sluice.step.Binding;
import dev.sluice.step.Flow;
import dev.sluice.step.Kernel;
import dev.sluice.step.Operation;
import dev.sluice.step.RowEffect;
import dev.sluice.step.Subgraph;
import dev.sluice.type.Schema;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Fails the run if two rows of one side have the same key. */
public final class RepeatedKeys {
  private static final ColumnName ROWS = Project.hidden("rows");

  private RepeatedKeys() {}

  /** Adds the nodes that check some rows of a side. */
  public static void refuse(Subgraph wiring, Flow rows, KeyNames keys, Side side) {
    List<ColumnSelector> key = List.copyOf(side.choose(keys.left(), keys.right()));
    Flow counted =
        new Summarize(key, Map.of(ROWS, Aggregate.COUNT_OF_ROWS), List.of())
            .add(wiring, rows)
            .out();
    wiring.add(new Refusal(side), counted.direct()).rowByRow();
  }

  static RunFailure failure(Side side, Schema schema, List<Integer> key, Batch batch, int row) {
    return new RunFailure(
        "the %s input has more than one row where %s; add columns to keys, or pick one row with unique"
            .formatted(
                side.choose("old", "new"),
                key.stream()
                    .map(
                        column ->
                            Wording.quote(schema.name(column))
                                + " is "
                                + ValueWriters.quoted(
                                    schema.type(column), batch.column(column), row))
                    .collect(joining(" and "))));
  }

  /** Takes the keys, and last their counts. */
  private record Refusal(Side side) implements Operation {
    @Override
    public Binding bind(BindContext context) {
      Schema schema = context.input();
      List<Integer> key = IntStream.range(0, schema.size() - 1).boxed().toList();
      Kernel kernel =
          (input, batch) -> {
            long[] counts = batch.column(key.size()).asLongs().values();
            for (int i = 0; i < batch.size(); i++) {
              if (counts[batch.rows().slots()[i]] > 1) {
                throw failure(side, schema, key, batch, batch.rows().slots()[i]);
              }
            }
          };
      // It emits nothing, so nothing depends on the order in which it sees the keys.
      return Binding.of(Schema.of(), task -> kernel).withEffect(new RowEffect.Projects(List.of()));
    }
  }
}
