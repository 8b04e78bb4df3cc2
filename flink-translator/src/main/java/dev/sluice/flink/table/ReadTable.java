package dev.sluice.flink.table;

import dev.sluice.batch.ObjectBatch;
import dev.sluice.convert.Spelling;
import dev.sluice.convert.TypeSpec;
import dev.sluice.flink.Fragment;
import dev.sluice.option.Default;
import dev.sluice.option.Doc;
import dev.sluice.step.BindContext;
import dev.sluice.step.Binding;
import dev.sluice.step.ErrorPolicy;
import dev.sluice.step.Link;
import dev.sluice.step.Operation;
import dev.sluice.step.Step;
import dev.sluice.step.Wiring;
import dev.sluice.type.Column;
import dev.sluice.type.Schema;
import java.util.Map;

/** The step {@code read-table}. Flink's planner is first loaded when one is wired. */
@Doc(
    "Reads a bounded table through a connector of Flink's Table API. It must be in the job's first"
        + " phase. The rows have no order.")
public record ReadTable(
    @Doc(ConnectorTable.CONNECTOR_DOC) String connector,
    @Doc(ConnectorTable.OPTIONS_DOC) @Default("{}") Map<String, ConnectorOption> options,
    @Doc("The table's columns, as {name: type}.") Map<String, TypeSpec> columns)
    implements Step {

  public ReadTable {
    if (columns.isEmpty()) {
      throw new IllegalArgumentException("columns must name at least one column");
    }
    if (columns.values().stream().anyMatch(type -> !type.spelling().equals(Spelling.DEFAULT))) {
      throw new IllegalArgumentException(
          "a connector gives typed values, so its columns take plain types");
    }
  }

  @Override
  public void wire(Wiring wiring) {
    if (!wiring.isInFirstPhase()) {
      throw wiring.mistake(
          "a connector starts to read when the job does, so read-table must be in the first phase;"
              + " the steps below it can be in later ones");
    }
    if (wiring.onError() != ErrorPolicy.FAIL) {
      throw wiring.mistake(
          "on-error does not apply to read-table; the connector's options say what becomes of bad"
              + " rows");
    }
    Schema schema =
        new Schema(
            columns.entrySet().stream()
                .map(column -> new Column(column.getKey(), column.getValue().type()))
                .toList());
    ConnectorTable table = new ConnectorTable(connector, options, schema);
    table.checkReading(wiring);
    Link start = wiring.add(new Start()).out().partitioned();
    wiring.publish("out", wiring.add(new Reading(table), start).ordered(false).out());
  }

  /** Gives no rows. It is there for its exchange, which carries the connector's. */
  private record Start() implements Operation {
    @Override
    public Binding bind(BindContext context) {
      return Binding.of(ObjectBatch.SCHEMA, task -> (input, batch) -> {});
    }
  }

  private record Reading(ConnectorTable table) implements Fragment {
    @Override
    public Binding bind(BindContext context) {
      return Binding.of(table.schema(), task -> (input, batch) -> task.emit(0, batch));
    }

    @Override
    public void attach(Ends ends) {
      Schema schema = table.schema();
      ends.output(
          table.read(ends.environment(), ends.parallelism()),
          () -> new RowPacker(SqlTypes.toSql(schema), schema));
    }
  }
}
