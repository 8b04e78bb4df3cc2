package dev.sluice.flink.table;

import dev.sluice.batch.LongVector;
import dev.sluice.batch.Selection;
import dev.sluice.batch.Values;
import dev.sluice.convert.ValueWriters;
import dev.sluice.flink.ConnectorSink;
import dev.sluice.option.Default;
import dev.sluice.option.Doc;
import dev.sluice.step.BindContext;
import dev.sluice.step.Binding;
import dev.sluice.step.Destination;
import dev.sluice.step.Node;
import dev.sluice.step.Operation;
import dev.sluice.step.RowErrors;
import dev.sluice.step.Step;
import dev.sluice.step.Wiring;
import dev.sluice.type.Schema;
import dev.sluice.type.Type;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The step {@code write-table}. Flink's planner is first loaded when one is wired. */
@Doc(
    "Writes through a connector of Flink's Table API. It starts once the job's last phase has"
        + " committed. If that fails, what the connector has written is unknown. The rows also go"
        + " on unchanged.")
public record WriteTable(
    @Doc(ConnectorTable.CONNECTOR_DOC) String connector,
    @Doc(ConnectorTable.OPTIONS_DOC) @Default("{}") Map<String, ConnectorOption> options)
    implements Step {

  @Override
  public void wire(Wiring wiring) {
    if (!wiring.isInLastPhase()) {
      throw wiring.mistake(
          "no later phase could wait for a connector's own commit, so write-table must be in the"
              + " last phase");
    }
    Schema schema =
        wiring
            .input()
            .knownSchema()
            .orElseThrow(
                () ->
                    wiring.mistake(
                        "a connector needs the columns before the run, but these are known only"
                            + " during it; pin their types (sluice infer prints them)"));
    ConnectorTable table = new ConnectorTable(connector, options, schema);
    table.checkWriting(wiring);
    Node admitted = wiring.add(new Admission(), wiring.input().direct());
    wiring.add(new Writing(wiring.stepId(), table), admitted.out().partitioned());
    wiring.publishAll(admitted);
  }

  /** Passes rows on, and refuses the values that Flink would change. */
  private record Admission() implements Operation {
    @Override
    public Binding bind(BindContext context) {
      Schema schema = context.input();
      int[] times =
          IntStream.range(0, schema.size())
              .filter(column -> schema.type(column).equals(Type.TIME))
              .toArray();
      return Binding.of(
          schema,
          task ->
              (input, batch) -> {
                RowErrors errors = new RowErrors();
                for (int column : times) {
                  requireWholeMillis(
                      batch.column(column).asLongs(), batch.rows(), errors.in(schema.name(column)));
                }
                task.emit(0, batch.select(task.settle(batch, errors)));
              });
    }

    private static void requireWholeMillis(
        LongVector times, Selection rows, RowErrors.Reporter errors) {
      for (int i = 0; i < rows.size(); i++) {
        int row = rows.slots()[i];
        if (!times.isNull(row) && times.values()[row] % Values.MICROS_PER_MILLI != 0) {
          errors.report(
              row,
              ValueWriters.text(Type.TIME, times, row),
              "is finer than the milliseconds of Flink's TIME; make it text above this step");
        }
      }
    }
  }

  private record Writing(String stepId, ConnectorTable table)
      implements ConnectorSink, Destination {
    @Override
    public Binding bind(BindContext context) {
      return Binding.of(List.of(), task -> (input, batch) -> {});
    }

    @Override
    public void attach(ConnectorSink.Rows rows, int parallelism) {
      table.write(rows.as(new RowUnpacker(table.schema()), table.rowInformation()), parallelism);
    }

    @Override
    public String masked(String message) {
      return table.masked(message);
    }

    @Override
    public List<Destination> destinations() {
      return List.of(this);
    }

    @Override
    public String description() {
      return "the " + table.connector() + " table of step " + stepId;
    }

    @Override
    public boolean clashesWith(Destination other) {
      return false;
    }

    @Override
    public boolean mayOverwriteInput() {
      return true;
    }

    @Override
    public boolean isRepeatable() {
      return false;
    }
  }
}
