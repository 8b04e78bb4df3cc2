package dev.sluice.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.cluster.FlinkInstallation.Program;
import dev.sluice.testing.SluiceProcess;
import dev.sluice.testkit.Workbench;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * The command with Flink's S3 plug-in, against S3Proxy on loopback. Each is a process with a class
 * path of its own, since the tests' has a stand-in for {@code s3}.
 */
@Timeout(value = 3, unit = TimeUnit.MINUTES)
class S3IT {
  private static final Path TARGET = Path.of("target").toAbsolutePath();
  private static final String PLUG_IN = TARGET.resolve("s3/flink-s3-fs-hadoop.jar").toString();
  private static final String ROWS = "n,k\n1,a\n2,a b/c\n3,c\n";
  private static final String JOB =
      """
      steps:
        - read: in.csv
        - write: s3://lake/team/job/rows.csv
        - write: s3://lake/team/job/rows.parquet
        - write: {path: "s3://lake/team/job/parts/", format: parquet, partition-by: [k]}
        - {phase: 1, read: "s3://lake/team/job/rows.parquet"}
        - write: parquet.csv
        - {phase: 1, read: "s3://lake/team/job/parts/"}
        - sort: [n]
        - write: parts.csv
      """;

  @TempDir Path folder;
  private final List<Program> started = new ArrayList<>();
  private Program server;
  private String endpoint;

  @AfterEach
  void stop() {
    started.forEach(Program::kill);
  }

  @Test
  void writesAndReadsWithinOnePrefix() throws Exception {
    Workbench bench = new Workbench(folder).write("in.csv", ROWS).write("job.yaml", JOB);
    bench.write("store/lake/team/other.csv", ROWS);
    startServer();

    sluice(PLUG_IN, "run", "job.yaml").succeeded();
    int before = requests().size();
    sluice(PLUG_IN, "convert", "s3://lake/team/job/rows.csv", "csv.csv").succeeded();

    assertThat(requests().size() - before).as("requests to read a small file").isBetween(1, 5);
    assertThat(Stream.of("csv.csv", "parquet.csv", "parts.csv").map(bench::read))
        .containsOnly(ROWS);
    assertThat(requests())
        .allMatch(url -> url.matches("/lake/(team/job/.*|\\?delete|\\?.*prefix=team%2Fjob%2F.*)"));
    assertThat(logged("Deleting blob at: \\S*/store(/.*)"))
        .isNotEmpty()
        .allMatch(path -> path.startsWith("/lake/team/job/"));
    Path team = folder.resolve("store/lake/team");
    try (Stream<Path> stored = Files.walk(team)) {
      assertThat(stored.filter(Files::isRegularFile).map(file -> team.relativize(file).toString()))
          .containsExactlyInAnyOrder(
              "other.csv",
              "job/rows.csv",
              "job/rows.parquet",
              "job/parts/.sluice_files",
              "job/parts/_SUCCESS",
              "job/parts/k=a/part-00000.parquet",
              "job/parts/k=a b%2Fc/part-00000.parquet",
              "job/parts/k=c/part-00000.parquet");
    }

    sluice(PLUG_IN, "convert", "s3://lake/team/job/none.csv", "out.csv")
        .failed(2, "none.csv does not exist");
    sluice(PLUG_IN, "convert", "in.csv", "s3://none/parts/", "-w", "partition-by=k")
        .failed(2, "cannot write s3://none/parts/: The specified bucket does not exist\n");
    sluice("no.jar", "convert", "in.csv", "s3://lake/team/job/new.csv")
        .failed(2, "jar in Sluice's lib/");
  }

  private void startServer() throws Exception {
    Files.writeString(
        folder.resolve("s3proxy.conf"),
        """
        s3proxy.endpoint=http://127.0.0.1:0
        s3proxy.authorization=aws-v2-or-v4
        s3proxy.identity=dummy
        s3proxy.credential=dummy
        jclouds.provider=filesystem
        jclouds.filesystem.basedir=%s
        """
            .formatted(folder.resolve("store")));
    server =
        java(
            "-DLOG_LEVEL=debug",
            "-jar",
            TARGET.resolve("s3/s3proxy.jar").toString(),
            "--properties",
            "s3proxy.conf");
    String listening = "Started .*\\{(127\\.0\\.0\\.1:\\d+)}";
    RestApi.await(() -> !server.process().isAlive() || !logged(listening).isEmpty());
    assertThat(logged(listening)).as(server.output()).isNotEmpty();
    endpoint = "http://" + logged(listening).get(0);
  }

  private List<String> requests() throws IOException {
    return logged("request: .* http://[^/]*(\\S*)");
  }

  private List<String> logged(String pattern) throws IOException {
    return Pattern.compile(pattern)
        .matcher(server.output())
        .results()
        .map(found -> found.group(1))
        .toList();
  }

  /** Runs a command as the launcher does, and asserts that no library has printed anything. */
  private Workbench.Result sluice(String added, String... arguments) throws Exception {
    String classPath =
        String.join(
            File.pathSeparator,
            TARGET.resolve("sluice-deploy.jar").toString(),
            Files.readString(TARGET.resolve("class-path")).strip(),
            added);
    List<String> words = new ArrayList<>(List.of("-cp", classPath, "dev.sluice.cli.Launch"));
    words.addAll(List.of(arguments));
    words.addAll(List.of("-D", "s3.endpoint=" + endpoint, "-D", "s3.path.style.access=true"));
    Program command = java(words.toArray(String[]::new));
    int exitCode = command.process().waitFor();
    assertThat(command.output()).doesNotContain("WARNING", "Exception", ".java:");
    return new Workbench.Result(exitCode, "", command.output(), Map.of());
  }

  /** The environment is emptied, so that no real account or proxy can take part. */
  private Program java(String... arguments) throws IOException {
    Path log = folder.resolve(started.size() + ".log");
    ProcessBuilder builder =
        new ProcessBuilder(
                SluiceProcess.JAVA,
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Djava.io.tmpdir=" + folder,
                "-Duser.home=" + folder)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile());
    builder.command().addAll(List.of(arguments));
    builder.environment().clear();
    builder
        .environment()
        .putAll(
            Map.of(
                "AWS_ACCESS_KEY_ID",
                "dummy",
                "AWS_SECRET_ACCESS_KEY",
                "dummy",
                "AWS_EC2_METADATA_DISABLED",
                "true"));
    started.add(new Program(builder.start(), log));
    return started.get(started.size() - 1);
  }
}
