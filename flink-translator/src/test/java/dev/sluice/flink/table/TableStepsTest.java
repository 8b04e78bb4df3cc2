package dev.sluice.flink.table;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.flink.FlinkWorkbench;
import dev.sluice.testkit.Workbench;
import java.io.File;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code read-table} and {@code write-table}, on Flink's connector for file systems. */
class TableStepsTest {
  private static final String TYPES =
      """
      {n: int8, b: boolean, i: int64, d: "decimal(5,2)", w: "decimal(38,6)", f: double, s: text,
        day: date, ts: timestamp}\
      """
          .replace("\n", "");

  private Workbench bench;

  @BeforeEach
  void makeBench(@TempDir Path folder) {
    bench = new FlinkWorkbench(folder).write("in.csv", "n\n1\n2\n");
  }

  private String table(String folder) {
    return "connector: filesystem, options: {path: '%s', format: json}"
        .formatted(bench.folder().resolve(folder));
  }

  @Test
  void whatIsWrittenReadsBack() {
    String rows =
        """
        n,b,i,d,w,f,s,day,ts
        1,true,-9223372036854775808,-1.50,-123456789012.345678,0.1,"a,b",0001-01-01,1969-12-31 23:59:59.999999
        2,,,,,,,,
        """;
    bench
        .write("in.csv", rows)
        .run(
            "steps: [{read: {path: in.csv, types: %s}}, {write-table: {%s}}]"
                .formatted(TYPES, table("t")))
        .succeeded();

    bench
        .run(
            "steps: [{read-table: {%s, columns: %s}}, {sort: [n], phase: 1}, {write: out.csv}]"
                .formatted(table("t"), TYPES))
        .succeeded();

    assertThat(bench.read("out.csv")).isEqualTo(rows);
  }

  @Test
  void nothingIsWrittenIfThePhaseFails() {
    bench
        .run(
            """
            steps:
              - {id: all, read: in.csv}
              - write-table: {%s}
              - {select: {types: {n: date}}, on-error: reject, max-errors: 60%%}
            """
                .formatted(table("t")))
        .failed(1, "max-errors");

    assertThat(FileUtils.listFiles(bench.folder().toFile(), null, true))
        .extracting(File::getName)
        .containsOnly("in.csv", "job.yaml");
  }

  @Test
  void aFailureOfTheConnectorIsAnUnknownOutcome() {
    String failing =
        table("t")
            .replace(
                "json",
                "json, sink.partition-commit.policy.kind: custom,"
                    + " sink.partition-commit.policy.class: Missing");

    bench
        .run("steps: [{read: in.csv}, {write-table: {%s}}, {write: out.csv}]".formatted(failing))
        .failed(
            1, "every phase has committed", "unknown: the filesystem table of step write-table");

    assertThat(bench.read("out.csv")).isEqualTo("n\n1\n2\n");
  }

  @Test
  void aTimeIsNeverCutToMilliseconds() {
    bench
        .write("in.csv", "t\n10:00:00.000001\n")
        .run(
            "steps: [{read: {path: in.csv, types: {t: time}}}, {write-table: {%s}}]"
                .formatted(table("t")))
        .failed(1, "10:00:00.000001", "milliseconds");
  }

  @Test
  void whatCannotWorkIsAMistake() {
    bench
        .validate("steps: [{read-table: {connector: nowhere, columns: {n: text}}}]")
        .failed(2, "nowhere", "filesystem");
    bench
        .validate("steps: [{read: in.csv}, {write-table: {connector: filesystem}}]")
        .failed(2, "path");
    bench
        .validate(
            "steps: [{read: in.csv}, {write-table: {%s}}, {write: out.csv, phase: 1}]"
                .formatted(table("t")))
        .failed(2, "last phase");
    bench
        .validate(
            "steps: [{read: in.csv}, {read-table: {%s, columns: {n: text}}, phase: 1}]"
                .formatted(table("t")))
        .failed(2, "first phase");
    bench
        .validate("steps: [{read: in.csv}, auto-field, {write-table: {%s}}]".formatted(table("t")))
        .failed(2, "before the run");
  }
}
