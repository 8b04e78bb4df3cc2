package dev.sluice.benchmarks;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The programs that are timed, and how each is built and started. */
enum Engine {
  SLUICE,
  DUCKDB,
  SPARK,
  FLINK,
  PSQL,
  /** Sluice again, in a program that uses its Java API. */
  API;

  /** Sluice's launcher and this program's pick the same JDK. */
  private static final String JAVA = System.getProperty("java.home") + "/bin/java";

  /** The packages that Spark's and Flink's own launchers open. */
  private static final List<String> OPENED_PACKAGES =
      List.of(
          "java.lang",
          "java.lang.invoke",
          "java.lang.reflect",
          "java.io",
          "java.net",
          "java.nio",
          "java.text",
          "java.time",
          "java.util",
          "java.util.concurrent",
          "java.util.concurrent.atomic",
          "java.util.concurrent.locks",
          "jdk.internal.ref",
          "sun.nio.ch",
          "sun.nio.cs",
          "sun.util.calendar");

  /** Builds it, if it is a module below {@code benchmarks}. Sluice's launcher builds itself. */
  void build() throws IOException, InterruptedException {
    if (this != SLUICE && this != PSQL) {
      Processes.run(
          Checkout.root(),
          List.of("mvn", "-q", "-B", "-Pbench", "-pl", "benchmarks/" + this, "-am", "compile"));
    }
  }

  /** The name of its script in a workload's folder. */
  String script() {
    return this == SLUICE || this == API ? "sluice.yaml" : this + ".sql";
  }

  /** Flink SQL's CSV format cannot write one. */
  boolean writesHeader() {
    return this != FLINK;
  }

  List<String> command(Script script) throws IOException {
    return switch (this) {
      case SLUICE -> sluice(script);
      case DUCKDB -> java("DuckDbPeer", script, script.statements());
      case SPARK -> java("SparkPeer", script, script.statements());
      case FLINK -> java("FlinkSqlPeer", script, script.statements());
      case API ->
          java(
              "ApiProgram",
              script,
              Stream.concat(Stream.of(script.file().toString()), script.assignments().stream())
                  .toList());
      case PSQL -> PostgresServer.psql(script.parameter("url"), script.statements());
    };
  }

  private static List<String> sluice(Script job) throws IOException {
    var command = new ArrayList<>(List.of(Checkout.launcher(), "run", job.file().toString()));
    job.assignments().forEach(assignment -> command.addAll(List.of("-p", assignment)));
    return command;
  }

  private List<String> java(String mainClass, Script script, List<String> arguments)
      throws IOException {
    Path target = Checkout.benchmarks().resolve(this + "/target");
    String classPath =
        target.resolve("classes")
            + File.pathSeparator
            + Files.readString(target.resolve("class-path"));
    var command = new ArrayList<>(List.of(JAVA, "-XX:+UseParallelGC", "-XX:MaxRAMPercentage=50"));
    // The working folder is emptied after each run, and with it whatever a peer leaves behind.
    command.add("-Djava.io.tmpdir=" + Path.of(script.parameter("out")).getParent());
    OPENED_PACKAGES.forEach(name -> command.add("--add-opens=java.base/" + name + "=ALL-UNNAMED"));
    command.addAll(List.of("-cp", classPath, "dev.sluice.benchmarks." + this + "." + mainClass));
    command.addAll(arguments);
    return command;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
