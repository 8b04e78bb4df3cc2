package dev.sluice.flink.table;

import static java.util.function.Predicate.not;

import dev.sluice.failure.JobMistakes;
import dev.sluice.failure.Wording;
import dev.sluice.step.StepContext;
import dev.sluice.type.Schema;
import java.io.Serializable;
import java.time.ZoneId;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.table.api.TableDescriptor;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.table.api.config.ExecutionConfigOptions;
import org.apache.flink.table.api.config.OptimizerConfigOptions;
import org.apache.flink.table.catalog.ObjectIdentifier;
import org.apache.flink.table.catalog.ResolvedCatalogTable;
import org.apache.flink.table.catalog.ResolvedSchema;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.factories.FactoryUtil;
import org.apache.flink.table.runtime.typeutils.InternalTypeInfo;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.RowType;

/** A table behind one of Flink's connectors, and all calls to Flink's planner. */
record ConnectorTable(String connector, Map<String, ConnectorOption> options, Schema schema)
    implements Serializable {
  static final String CONNECTOR_DOC =
      "The connector's name, such as jdbc or filesystem. Its jar must be among the plug-ins.";
  static final String OPTIONS_DOC = "The connector's own options. They may hold secrets.";

  DataStream<RowData> read(StreamExecutionEnvironment environment, int parallelism) {
    StreamTableEnvironment tables = tablesOf(environment, parallelism);
    return tables.toDataStream(tables.from(descriptor()), rowType().bridgedTo(RowData.class));
  }

  void write(DataStream<RowData> rows, int parallelism) {
    StreamTableEnvironment tables = tablesOf(rows.getExecutionEnvironment(), parallelism);
    tables
        .createStatementSet()
        .addInsert(descriptor(), tables.fromDataStream(rows))
        .attachAsDataStream();
  }

  TypeInformation<RowData> rowInformation() {
    return InternalTypeInfo.of(SqlTypes.toSql(schema));
  }

  /** Adds the table to a job that is never run, which also shows whether it is bounded. */
  void checkReading(StepContext step) {
    StreamExecutionEnvironment unused = new StreamExecutionEnvironment();
    unused.setRuntimeMode(RuntimeExecutionMode.BATCH);
    check(step, () -> read(unused, 1));
  }

  /** Has the connector look at its options only. One that is added to a job may make folders. */
  void checkWriting(StepContext step) {
    check(
        step,
        () -> {
          RowType row = SqlTypes.toSql(schema);
          ResolvedSchema columns =
              ResolvedSchema.physical(row.getFieldNames(), DataType.getFieldDataTypes(rowType()));
          FactoryUtil.createDynamicTableSink(
              null,
              ObjectIdentifier.of("sluice", "job", step.stepId()),
              new ResolvedCatalogTable(descriptor().toCatalogTable(), columns),
              Map.of(),
              new Configuration(),
              Thread.currentThread().getContextClassLoader(),
              true);
        });
  }

  private void check(StepContext step, Runnable use) {
    try {
      use.run();
    } catch (JobMistakes unreadSecret) {
      throw unreadSecret;
    } catch (RuntimeException refusal) {
      // Flink's outer messages list the options with their values.
      String reason = String.valueOf(ExceptionUtils.getRootCause(refusal).getMessage());
      throw step.mistake(
          "the connector " + Wording.quote(connector) + " cannot be used: " + masked(reason));
    }
  }

  /** A connector's message, on one line and without the secrets. */
  String masked(String message) {
    String shown =
        options.values().stream()
            .flatMap(ConnectorOption::secrets)
            .filter(not(String::isEmpty))
            .reduce(message, (text, secret) -> text.replace(secret, ConnectorOption.MASK));
    return Wording.printable(StringUtils.normalizeSpace(shown));
  }

  private TableDescriptor descriptor() {
    TableDescriptor.Builder table =
        TableDescriptor.forConnector(connector)
            .schema(
                org.apache.flink.table.api.Schema.newBuilder().fromRowDataType(rowType()).build());
    options.forEach((name, value) -> table.option(name, value.reveal()));
    return table.build();
  }

  private DataType rowType() {
    return DataTypes.of(SqlTypes.toSql(schema));
  }

  private static StreamTableEnvironment tablesOf(
      StreamExecutionEnvironment environment, int parallelism) {
    StreamTableEnvironment tables =
        StreamTableEnvironment.create(environment, EnvironmentSettings.inBatchMode());
    tables.getConfig().setLocalTimeZone(ZoneId.of("UTC"));
    tables
        .getConfig()
        .set(ExecutionConfigOptions.TABLE_EXEC_RESOURCE_DEFAULT_PARALLELISM, parallelism);
    // Statistics would have planning read the table, before the job's s3.endpoint is in force.
    tables
        .getConfig()
        .set(OptimizerConfigOptions.TABLE_OPTIMIZER_SOURCE_REPORT_STATISTICS_ENABLED, false);
    return tables;
  }
}
