package dev.sluice.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.environment.RunEnvironment;
import dev.sluice.flink.engine.Target;
import dev.sluice.testing.CommandWorkbench;
import dev.sluice.testkit.Workbench;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine.Command;

class CommandsTest {
  private static final String JOB =
      """
      steps:
        - read: {path: in.csv, types: {n: int32}}
        - filter: n > 1
        - write: out.csv
        - sort: [{n: desc}]
      """;

  private CommandWorkbench bench;

  @BeforeEach
  void writeInput(@TempDir Path folder) {
    bench = new CommandWorkbench(folder).write("in.csv", "n,word\n1,one\n2,\n3,\u001b[2Jthree\n");
  }

  @Test
  void runReportsRowsForEachStepAndPort() {
    Workbench.Result result = bench.run(JOB, "--report", "reports/run.json").succeeded();

    assertThat(result.out()).isEmpty();
    assertThat(result.err())
        .containsPattern("filter +3 +3 .* true 2, false 1 \\(not read\\)")
        .contains("bytes stored", "succeeded");
    JsonNode filter = bench.readJson("reports/run.json").at("/steps/1");
    assertThat(filter.get("rows-in").asLong()).isEqualTo(3);
    assertThat(filter.get("rows-out").toString()).isEqualTo("{\"true\":2,\"false\":1}");
  }

  @Command(name = "broken")
  private static final class Broken implements Runnable {
    @Override
    public void run() {
      throw new InternalError("gone");
    }
  }

  @Test
  void anErrorOfTheJvmBecomesAMessageAndAnExitCode() {
    StringWriter messages = new StringWriter();
    PrintWriter writer = new PrintWriter(messages);
    Shell shell =
        new Shell(
            writer,
            writer,
            RunEnvironment.of(bench.folder(), Map.of(), Map.of()),
            Target.embedded(),
            false);

    assertThat(Sluice.execute(shell, List.of(new Broken()), "broken")).isEqualTo(1);
    assertThat(messages.toString()).contains("a fault in Sluice", "InternalError: gone");
  }

  @Test
  void aJobThatCannotBePlannedStillGetsAReport() {
    bench.run("steps: [{read: nowhere.csv}]", "--report", "run.json").failed(2, "nowhere.csv");

    assertThat(bench.readJson("run.json").get("status").asText()).isEqualTo("failed");
  }

  @Test
  void onlyVerboseShowsAStackTrace() {
    assertThat(bench.run("steps: [{read: nowhere.csv}]", "--verbose").err()).contains("\tat ");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "rnu",
        "run",
        "run nowhere.yaml",
        "run job.yaml --parallelism 0",
        "run job.yaml --report x.txt",
        "run job.yaml --report in.csv/x.json",
        "steps raed",
        "preview job.yaml --step nope"
      })
  void aWrongCommandExitsWithTwo(String line) {
    bench.write("job.yaml", JOB);

    assertThat(bench.sluice(line.isEmpty() ? new String[0] : line.split(" ")).exitCode())
        .isEqualTo(2);
  }

  @Test
  void aMisplacedUrlIsNotEchoed() {
    Workbench.Result result = bench.command("run", JOB, "url=jdbc:h2:mem:x;password=hunter2");

    assertThat(result.exitCode()).isEqualTo(2);
    assertThat(result.err()).contains("url=jdbc:...").doesNotContain("hunter2");
  }

  @Test
  void explainListsTasksAndColumns() {
    JsonNode plan =
        bench.command("explain", JOB, "--format", "json", "--parallelism", "1").succeeded().json();

    assertThat(plan.at("/tasks/0/steps").toString()).startsWith("[\"read\",\"filter\",\"write\"");
    assertThat(plan.at("/steps/1/columns/false").toString())
        .isEqualTo("{\"n\":\"int32\",\"word\":\"text\"}");
  }

  @Test
  void previewShowsAPortAndWritesNothing() {
    assertThat(bench.command("preview", JOB, "--step", "filter.false").succeeded().out())
        .isEqualTo("    n  word\nint32  text\n    1  one\n");
    assertThat(
            bench.command("preview", JOB, "--parallelism", "3").succeeded().out().lines().skip(2))
        .containsExactly("    3  \\x1b[2Jthree", "    2  (null)");
    assertThat(bench.files()).containsExactly("in.csv", "job.yaml");
  }

  @Test
  void previewStopsReadingOnceItHasEnough() {
    bench.write("in.csv", "n,word\n" + "7,seven\n".repeat(10_000) + "bad,row\n");

    assertThat(
            bench
                .command("preview", JOB, "--step", "filter", "--rows", "3")
                .succeeded()
                .out()
                .lines())
        .hasSize(5);
  }

  @Test
  void inferPinsTypesSoThatALaterFileFailsAtItsLine() {
    bench.write("export.csv", "Stock;;\nid;day;zip\n1;31/01/2024;0123\n2;01/02/2024;4567\n");
    String step = bench.sluice("infer", "export.csv").succeeded().out();
    String job = "steps:\n" + step + "- write: out.csv\n";

    assertThat(step).contains("delimiter:", "id: int8", "%d/%m/%Y", "zip: text");
    bench.run(job).succeeded();
    assertThat(bench.read("out.csv"))
        .isEqualTo("id,day,zip\n1,2024-01-31,0123\n2,2024-02-01,4567\n");
    bench
        .write("export.csv", "Stock;;\nid;day;zip\n1;31/01/2024;0123\n2.5;01/02/2024;4567\n")
        .run(job)
        .failed(1, "export.csv line 4", "2.5");
  }

  @Test
  void inferWritesAwkwardNamesSoThatAJobReadsThemBack() {
    String table = "${x},null,a: b,#n\n1,2,3,4\n";
    bench.write("${day}.csv", table);
    String step = bench.sluice("infer", "${day}.csv").succeeded().out();

    bench.run("steps:\n" + step + "- write: out.csv\n").succeeded();
    assertThat(bench.read("out.csv")).isEqualTo(table);
  }

  @Test
  void stepsAndSchemaDescribeEveryOption() {
    assertThat(bench.sluice("steps").succeeded().out()).contains("null-check", "on-error");
    assertThat(bench.sluice("steps", "padleft").succeeded().out()).startsWith("PadLeft(");
    assertThat(bench.sluice("steps", "null-check").succeeded().out())
        .contains("empty-is-null", "not-null");
    assertThat(
            bench
                .sluice("schema")
                .succeeded()
                .json()
                .findValue("null-check")
                .findValue("empty-is-null")
                .has("description"))
        .isTrue();
  }

  @Test
  void pathsStartAtTheJobsFolderUnlessTheyComeFromTheCommandLine() {
    bench
        .write("jobs/near.csv", "a\n1\n")
        .write(
            "jobs/job.json",
            """
            {"params": {"in": "near.csv", "out": null},
            \t"steps": [{"read": "${in}"}, {"write": "${out}"}, {"write": "copy.csv"}]}
            """)
        .sluice("run", "jobs/job.json", "-p", "out=here.csv")
        .succeeded();

    assertThat(bench.read("here.csv")).isEqualTo("a\n1\n").isEqualTo(bench.read("jobs/copy.csv"));
  }

  @Test
  void settingsThatPhasesRelyOnAreRefused() {
    bench
        .run(
            "flink: {execution: {runtime-mode: streaming}}\nsteps: [{read: in.csv}]",
            "-D",
            "pipeline.operator-chaining.enabled=false")
        .failed(2, "job.yaml:1:", "execution.runtime-mode", "operator-chaining");
  }

  @Test
  void validateNamesTheStepsWhoseColumnsAreKnownOnlyDuringTheRun() {
    String job =
        "steps: [read: in.csv, write: mid.csv, {read: mid.csv, phase: 1}, auto-field: {}, formula:"
            + " {b: n * 2}]";

    assertThat(bench.command("validate", job).succeeded().err())
        .contains("could not check", "formula");
  }
}
