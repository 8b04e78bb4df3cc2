package dev.sluice.cli;

import dev.sluice.environment.RunEnvironment;
import dev.sluice.failure.JobMistakes;
import dev.sluice.failure.RunFailure;
import dev.sluice.server.Guest;
import dev.sluice.server.Server;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;

@Command(
    name = "serve",
    description = "Keep an engine warm, so that your other commands start at once. Ctrl-C ends it.")
final class ServeCommand extends Subcommand {
  @Override
  public void run() {
    RunEnvironment environment = shell().environment();
    environment.requireOwnProcess("it is a server");
    Path socket = Path.of(fromLauncher(Server.SOCKET_PROPERTY));
    Server.Settings settings =
        new Server.Settings(
            socket,
            Integer.parseInt(fromLauncher(Server.UMASK_PROPERTY), 8),
            ServeCommand::execute,
            Execution.patience(environment),
            isVerbose() ? shell()::tell : line -> {},
            shell()::tell);
    try (Server server = new Server(settings)) {
      StopSignals.handle(exitCode -> server.stop());
      shell().out().println("sluice is ready at " + socket);
      shell().out().flush();
      server.serve();
    } catch (IOException e) {
      throw RunFailure.of("cannot listen at " + socket, e);
    }
  }

  private static int execute(Guest guest) {
    return Sluice.execute(
        new Shell(guest.out(), guest.err(), guest.environment(), guest.target(), false),
        guest.arguments().toArray(String[]::new));
  }

  private String fromLauncher(String property) {
    return shell()
        .environment()
        .property(property)
        .orElseThrow(() -> new JobMistakes("serve must be started by the sluice script"));
  }
}
