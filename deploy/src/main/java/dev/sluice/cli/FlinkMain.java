package dev.sluice.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.environment.RunEnvironment;
import dev.sluice.failure.RunFailure;
import dev.sluice.flink.engine.FlinkProgram;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.output.TeeWriter;

/**
 * The main class of {@code sluice-job.jar}, with the arguments of {@code sluice run}. Flink calls
 * it from {@code flink run}, or inside a JobManager: in application mode, and for an uploaded jar.
 */
public final class FlinkMain {
  private FlinkMain() {}

  public static void main(String[] arguments) {
    FlinkProgram program = FlinkProgram.current();
    StringWriter messages = new StringWriter();
    Shell shell =
        new Shell(
            new PrintWriter(System.out, false, UTF_8),
            new PrintWriter(new TeeWriter(new PrintWriter(System.err, false, UTF_8), messages)),
            RunEnvironment.ofProcess(),
            program.target(),
            program.isClient());
    int exitCode =
        Sluice.execute(
            shell,
            List.of(new RunCommand()),
            Stream.concat(Stream.of("run"), Stream.of(arguments)).toArray(String[]::new));
    if (exitCode == 0) {
      return;
    }
    if (program.isClient()) {
      // Flink's client would turn any exception into a stack trace and exit code 1.
      System.exit(exitCode);
    }
    // Flink knows how a job has ended, but of one that it never got it knows only this.
    if (!program.hasSubmitted()) {
      throw new RunFailure(messages.toString().strip());
    }
  }
}
