package dev.sluice.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.sluice.environment.OwnProcessNeeded;
import dev.sluice.environment.RunEnvironment;
import dev.sluice.environment.Umasks;
import dev.sluice.flink.engine.Cancelled;
import dev.sluice.flink.engine.Target;
import dev.sluice.server.Wire.Kind;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.commons.io.IOUtils;

/** One guest's stay: its command runs on a new thread, while this one listens to the client. */
final class GuestSession {
  /** For a command that has no job to cancel, or whose job has been stopped by force. */
  private static final Duration MOMENT = Duration.ofSeconds(1);

  private final Wire wire;
  private final Server.Settings settings;
  private final Replies replies;
  private final RunEnvironment environment;
  private final WatchedTarget target;
  private final Guest guest;
  private final Thread command = new Thread(this::execute, "sluice-command");
  private final AtomicBoolean hasAnswered = new AtomicBoolean();
  private volatile boolean isServerStopping;

  /** Reads the client's request. */
  GuestSession(Wire wire, Server.Settings settings, Target engine) throws IOException {
    this.wire = wire;
    this.settings = settings;
    List<String> arguments = wire.receive().texts();
    Map<String, String> variables = wire.receive().pairs();
    Map<String, String> properties = wire.receive().pairs();
    int umask = Integer.parseInt(requireNonNull(properties.get(Server.UMASK_PROPERTY)), 8);
    environment =
        RunEnvironment.ofGuest(
            Path.of(requireNonNull(properties.get("user.dir"))),
            variables,
            properties,
            new Umasks(umask, settings.umask()));
    replies = new Replies(wire);
    target = new WatchedTarget(engine, environment, replies);
    guest = new Guest(arguments, environment, writer(Kind.OUT), writer(Kind.ERR), target);
  }

  /** Returns once nothing of the command is left. */
  void serve() throws InterruptedException {
    GuestStreams.add(environment, replies);
    try (replies) {
      command.start();
      try {
        wire.receive();
      } catch (IOException gone) {
        // The client has its answer, or was killed.
      }
      stop();
    } finally {
      GuestStreams.remove(environment);
    }
  }

  /** Has {@link #serve} cancel the command. */
  void endWithServer() {
    isServerStopping = true;
    IOUtils.closeQuietly(wire::stopReceiving);
  }

  private void execute() {
    long start = System.nanoTime();
    int exitCode = 1;
    try {
      exitCode = settings.commands().applyAsInt(guest);
      settings
          .log()
          .accept(
              "%s: exit code %d after %d ms"
                  .formatted(name(), exitCode, (System.nanoTime() - start) / 1_000_000));
    } catch (OwnProcessNeeded needed) {
      settings.log().accept(name() + ": handed back, since " + needed.getMessage());
      if (!target.hasStarted() && hasAnswered.compareAndSet(false, true)) {
        replies.send(Kind.HAND_BACK);
      }
    } finally {
      exit(exitCode);
    }
  }

  private void exit(int exitCode) {
    if (hasAnswered.compareAndSet(false, true)) {
      boolean isServersDoing = isServerStopping && exitCode == Cancelled.AFTER_INTERRUPT;
      if (isServersDoing) {
        replies.send(
            Kind.ERR, "error: the server that ran this command was stopped\n".getBytes(UTF_8));
      }
      replies.send(Kind.EXIT, (byte) (isServersDoing ? 1 : exitCode));
    }
  }

  /** Ends what is left of the command, as the end of its own process would. */
  private void stop() throws InterruptedException {
    environment.cancel();
    if (!target.hasStarted()) {
      exit(Cancelled.AFTER_INTERRUPT);
      replies.close();
      environment.threads().forEach(Thread::interrupt);
    }
    boolean wasPublishing = false;
    while (!awaitThreads(settings.patience())) {
      boolean isPublishing = target.mayBePublishing();
      if (!isPublishing && !wasPublishing) {
        stopByForce();
        break;
      }
      wasPublishing = isPublishing;
    }
    exit(Cancelled.AFTER_INTERRUPT);
  }

  /** The command's own thread goes last, since it cleans up once the others have ended. */
  private void stopByForce() throws InterruptedException {
    environment.threads().stream()
        .filter(each -> !each.equals(command))
        .forEach(GuestSession::kill);
    if (!awaitThreads(MOMENT)) {
      kill(command);
    }
    if (!awaitThreads(MOMENT)) {
      settings
          .warnings()
          .accept("warning: a cancelled command does not stop; a new server would be rid of it");
    }
  }

  /** Nothing else frees the core, the memory and the locks of a loop that never looks up. */
  @SuppressWarnings({"deprecation", "removal"})
  private static void kill(Thread thread) {
    try {
      thread.stop();
    } catch (UnsupportedOperationException sinceJava20) {
      thread.interrupt();
    }
  }

  /** Whether all of the guest's threads have ended within the time. */
  private boolean awaitThreads(Duration time) throws InterruptedException {
    long deadline = System.nanoTime() + time.toNanos();
    command.join(time.toMillis());
    while (!environment.threads().isEmpty() && System.nanoTime() < deadline) {
      Thread.sleep(10);
    }
    return !command.isAlive() && environment.threads().isEmpty();
  }

  /** Only the command's name, since any other argument may be a secret. */
  private String name() {
    return guest.arguments().stream()
        .limit(1)
        .filter(word -> word.matches("[a-z0-9]+"))
        .findAny()
        .orElse("sluice");
  }

  private PrintWriter writer(Kind kind) {
    return new PrintWriter(replies.stream(kind), false, UTF_8);
  }
}
