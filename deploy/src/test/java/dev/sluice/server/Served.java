package dev.sluice.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testing.SluiceProcess;
import dev.sluice.testkit.Workbench;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A real server, and clients that are started as the launcher would start them. */
final class Served implements AutoCloseable {
  final Path socket;
  final Path temporary;
  final Process server;
  private final Path log;
  private final List<Process> clients = new ArrayList<>();

  /** How a client has ended. */
  record Ending(int exitCode, String out, String err) {
    static Ending of(Process client) throws IOException, InterruptedException {
      String out = new String(client.getInputStream().readAllBytes(), UTF_8);
      String err = new String(client.getErrorStream().readAllBytes(), UTF_8);
      return new Ending(client.waitFor(), out, err);
    }

    Ending with(int expected, String... said) {
      assertThat(exitCode).as(err).isEqualTo(expected);
      assertThat(List.of(said)).allSatisfy(text -> assertThat(err).contains(text));
      return this;
    }
  }

  /** Returns once the server is ready. */
  Served(Path home) throws IOException {
    socket = home.resolve("private/socket");
    temporary = Files.createDirectories(home.resolve("tmp"));
    log = home.resolve("server.log");
    server = serve().redirectError(log.toFile()).start();
    assertThat(server.inputReader().readLine()).as(log()).contains("ready");
  }

  /** A server's own variables and limits must reach no command. */
  ProcessBuilder serve() throws IOException {
    List<String> options =
        List.of("-Xmx256m", "-Dsluice.cancel-wait=1", "-Dsluice.limit.columns=50");
    ProcessBuilder builder = builder(temporary, "076", options, "serve", "--verbose");
    builder.environment().put("OF_SERVER", "secret");
    return builder;
  }

  ProcessBuilder builder(Path folder, String umask, List<String> options, String... arguments)
      throws IOException {
    List<String> all = new ArrayList<>(options);
    all.add("-Djava.io.tmpdir=" + temporary);
    all.add("-Dsluice.socket=" + socket);
    all.add("-Dsluice.uid=" + Files.getAttribute(temporary, "unix:uid"));
    all.add("-Dsluice.umask=" + umask);
    List<String> words = new ArrayList<>(List.of("sh", "-c", "umask $0; exec \"$@\"", umask));
    words.addAll(SluiceProcess.command(all, arguments));
    return new ProcessBuilder(words).directory(folder.toFile());
  }

  Process start(ProcessBuilder client) throws IOException {
    clients.add(client.start());
    return clients.get(clients.size() - 1);
  }

  /** Writes a job file of its own, and starts a client that runs it. */
  Process start(Workbench bench, String job, String... options) throws IOException {
    String name = "job-" + clients.size() + ".yaml";
    bench.write(name, job);
    return start(builder(bench.folder(), "022", List.of(options), "run", name));
  }

  Ending run(Workbench bench, String job, String... options)
      throws IOException, InterruptedException {
    return Ending.of(start(bench, job, options));
  }

  String log() throws IOException {
    return Files.readString(log);
  }

  /** The server logs a command before it answers, so this is about the one that has just ended. */
  String lastCommand() throws IOException {
    return log()
        .lines()
        .filter(line -> !line.equals("warmed up"))
        .reduce("", (first, last) -> last);
  }

  @Override
  public void close() {
    clients.forEach(Process::destroyForcibly);
    server.destroyForcibly().onExit().join();
  }
}
