package dev.sluice.testing;

import dev.sluice.cli.Shell;
import dev.sluice.cli.Sluice;
import dev.sluice.flink.engine.Target;
import dev.sluice.testkit.Workbench;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.flink.runtime.topology.Result;
import picocli.CommandLine;

/** A workbench that runs real commands, on a real MiniCluster. */
public final class CommandWorkbench extends Workbench {
  public CommandWorkbench(Path folder) {
    super(folder);
  }

  @Override
  public CommandWorkbench write(String name, String content) {
    super.write(name, content);
    return this;
  }

  /** Writes {@code job.yaml} and runs it, with any arguments of {@code sluice run}. */
  @Override
  public Result run(String job, String... arguments) {
    return command("run", job, arguments);
  }

  /** Writes {@code job.yaml} and gives it to a command, such as {@code validate}. */
  public Result command(String command, String job, String... arguments) {
    write("job.yaml", job);
    return sluice(
        Stream.concat(Stream.of(command, "job.yaml"), Stream.of(arguments)).toArray(String[]::new));
  }

  /** Runs any command line, with this folder as the working directory. */
  public Result sluice(String... arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int exitCode =
        Sluice.execute(
            new Shell(
                new PrintWriter(out),
                new PrintWriter(err),
                environment(),
                Target.embedded(),
                false),
            arguments);
    return new Result(exitCode, out.toString(), err.toString(), Map.of());
  }

  /** The real parser of command lines, which runs nothing. */
  public CommandLine parser() {
    PrintWriter nowhere = new PrintWriter(Writer.nullWriter());
    return Sluice.parser(new Shell(nowhere, nowhere, environment(), Target.embedded(), false));
  }
}
