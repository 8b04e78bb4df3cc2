package dev.sluice.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.failure.JobMistakes;
import dev.sluice.failure.Location;
import dev.sluice.flink.FlinkSettings;
import dev.sluice.option.PathBase;
import dev.sluice.testing.CommandWorkbench;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Map;
import org.apache.flink.configuration.Configuration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What can be said about a run on a cluster without one. */
class ClusterOptionsTest {
  private static final String COPY = "steps: [{read: in.csv}, {write: out.csv}]";

  private CommandWorkbench bench;
  private String nobody;

  @BeforeEach
  void writeInput(@TempDir Path folder) throws IOException {
    bench = new CommandWorkbench(folder).write("in.csv", "a\n1\n");
    try (ServerSocket closed = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      nobody = closed.getInetAddress().getHostAddress() + ":" + closed.getLocalPort();
    }
  }

  @Test
  void everyPathWithNoSchemeIsAMistakeOnACluster() {
    bench
        .run("steps: [{read: in.csv}, {write: /tmp/out.csv}]", "--target", nobody)
        .failed(
            2,
            "job.yaml:1:16",
            "\"in.csv\" has no scheme",
            "\"/tmp/out.csv\" has no scheme",
            "--base");
    bench.run(COPY, "--target", nobody, "--base", "/mnt/shared").failed(2, "--base needs a scheme");
  }

  @Test
  void aClusterThatIsNotThereFailsOnlyASoundJob() {
    String base = bench.folder().toUri().toString();

    bench
        .run(COPY, "--target", nobody, "--base", base, "--report", "run.json")
        .failed(1, "cannot reach a Flink cluster at " + nobody);
    assertThat(bench.readJson("run.json").get("status").asText()).isEqualTo("failed");
    bench
        .run("steps: [{read: in.csv}, {select: [b]}]", "--target", nobody, "--base", base)
        .failed(2, "\"b\"");
  }

  @Test
  void optionsThatCannotWorkAreRefused() {
    bench.run(COPY, "--target", "flink").failed(2, "HOST:PORT");
    bench.run(COPY, "--detach").failed(2, "--detach needs --target");
    bench.run(COPY, "--target", nobody, "--detach", "--report", "run.json").failed(2, "--report");
    bench.sluice("run", "--job-base64", "steps: []").failed(2, "not Base64");
    bench.sluice("run").failed(2, "JOB is missing");
  }

  @Test
  void theBaseTakesThePlaceOfTheJobsFolderAndOfTheWorkingDirectory() {
    bench.write("data/in.csv", "a\n2\n");

    bench
        .run(
            "{params: {to: }, steps: [{read: in.csv}, {write: '${to}'}]}",
            "--base",
            "data",
            "-p",
            "to=out.csv")
        .succeeded();

    assertThat(bench.read("data/out.csv")).isEqualTo("a\n2\n");
  }

  @ParameterizedTest
  @CsvSource({
    "s3://bucket/data,    in/a.csv,         s3://bucket/data/in/a.csv",
    "s3://bucket/data/,   /a.csv,           s3://bucket/a.csv",
    "file:///mnt/shared,  /a.csv,           file:///a.csv",
    "file:/mnt/shared,    out/,             file:/mnt/shared/out/",
    "s3://bucket,         hdfs://nn/a.csv,  hdfs://nn/a.csv"
  })
  void aPathStartsAtTheBaseAsALinkDoesAtItsPage(String base, String path, String resolved) {
    assertThat(new PathBase(base, true).resolve("/jobs", path, Location.NOWHERE))
        .isEqualTo(resolved);
  }

  @Test
  void theJobCanComeInAnArgument() {
    bench
        .sluice(
            "run",
            "--job-base64",
            Base64.getMimeEncoder(8, new byte[] {'\n'}).encodeToString(COPY.getBytes(UTF_8)))
        .succeeded();

    assertThat(bench.read("out.csv")).isEqualTo("a\n1\n");
  }

  @Test
  void aQueryNeedsNoManagedMemory() {
    bench
        .run(
            "steps: [{id: t, read: in.csv}, {sql: 'SELECT a, COUNT(*) AS n FROM t GROUP BY a'},"
                + " {write: out.csv}]",
            "-D",
            "taskmanager.memory.managed.size=0")
        .succeeded();

    assertThat(bench.read("out.csv")).isEqualTo("a,n\n1,1\n");
  }

  @Test
  void aJobManagerWhoseOwnSettingsBreakPhasesIsRefused() {
    Configuration cluster =
        Configuration.fromMap(
            Map.of(
                "jobmanager.scheduler", "Default", "execution.batch.job-recovery.enabled", "true"));

    assertThatThrownBy(() -> FlinkSettings.checkCluster(cluster))
        .isInstanceOf(JobMistakes.class)
        .hasMessageContainingAll("jobmanager.scheduler", "job-recovery");
  }
}
