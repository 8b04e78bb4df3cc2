package dev.sluice.server;

import dev.sluice.client.WarmEngine;
import dev.sluice.environment.RunEnvironment;
import dev.sluice.failure.Wording;
import dev.sluice.flink.engine.Target;
import dev.sluice.server.Wire.Kind;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.channels.ClosedChannelException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;

/** Runs the commands of this user's other processes on a {@link WarmEngine}. */
public final class Server implements AutoCloseable {
  /** The launcher sets it for the server, and for a command that may use one. */
  public static final String SOCKET_PROPERTY = "sluice.socket";

  /** The launcher sets it to the umask, in octal. */
  public static final String UMASK_PROPERTY = "sluice.umask";

  /** For the batches in flight of one more command, on each core. */
  private static final long HEAP_BYTES_PER_GUEST_AND_CORE = 48 << 20;

  private static final long QUIET_SECONDS = 2;

  /**
   * How to serve.
   *
   * @param umask this process's
   * @param commands runs a command and gives its exit code
   * @param patience how long a cancelled command may take to stop
   * @param log gets a line for each command
   */
  public record Settings(
      Path socket,
      int umask,
      ToIntFunction<Guest> commands,
      Duration patience,
      Consumer<String> log,
      Consumer<String> warnings) {}

  private final Settings settings;
  private final List<String> identity = ProcessIdentity.ofThisProcess();
  private final PrivateSocket socket;
  private final WarmEngine engine;
  private final Semaphore places;
  private final Set<GuestSession> sessions = ConcurrentHashMap.newKeySet();
  private final AtomicLong departures = new AtomicLong();
  private volatile boolean isStopping;

  /** Starts the engine and listens. Clients are answered once {@link #serve} is called. */
  public Server(Settings settings) throws IOException {
    this.settings = settings;
    RunEnvironment own = RunEnvironment.current();
    long perGuest = HEAP_BYTES_PER_GUEST_AND_CORE * own.cores();
    places = new Semaphore((int) Math.max(2, own.memory().heapBytes() / perGuest));
    socket = new PrivateSocket(settings.socket());
    GuestStreams.install();
    engine = new WarmEngine(this::exercise);
    try {
      socket.listen();
    } catch (IOException e) {
      close();
      throw e;
    }
  }

  /** Serves until {@link #stop} is called. */
  public void serve() {
    Future<?> unused = engine.warmedUp().thenRun(() -> settings.log().accept("warmed up"));
    while (!isStopping) {
      try {
        Wire wire = socket.accept();
        new Thread(() -> receive(wire), "sluice-session").start();
      } catch (IOException | OutOfMemoryError e) {
        // A command may have used up the heap or the open files, and will give them back.
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(50));
      }
    }
  }

  /** Takes no more commands, and cancels those under way. Any thread may call. */
  public void stop() {
    isStopping = true;
    IOUtils.closeQuietly(socket);
    sessions.forEach(GuestSession::endWithServer);
  }

  /** As {@link #stop}, and waits for those commands. */
  @Override
  public void close() {
    stop();
    engine.close();
  }

  private void receive(Wire wire) {
    try (wire) {
      if (!wire.isOwnUser()) {
        return;
      }
      List<String> theirs = wire.receive().texts();
      if (!theirs.equals(identity)) {
        handBack(wire, "its process differs from the server's: " + firstDifference(theirs));
      } else if (places.tryAcquire()) {
        try {
          host(wire);
        } finally {
          places.release();
          collectGarbageWhenQuiet();
        }
      } else {
        handBack(wire, "the heap has room for no more commands");
      }
    } catch (IOException | InterruptedException gone) {
      // The client has not waited.
    }
  }

  private void host(Wire wire) throws IOException, InterruptedException {
    try (WarmEngine.Use use = engine.use().orElseThrow(ClosedChannelException::new)) {
      wire.send(Kind.WELCOME);
      GuestSession session = new GuestSession(wire, settings, use.target());
      sessions.add(session);
      try {
        if (isStopping) {
          handBack(wire, "the server is stopping");
        } else {
          session.serve();
        }
      } finally {
        sessions.remove(session);
      }
    }
  }

  private void handBack(Wire wire, String reason) throws IOException {
    settings.log().accept("a command was handed back, since " + reason);
    wire.send(Kind.HAND_BACK);
  }

  private String firstDifference(List<String> theirs) {
    return Stream.concat(theirs.stream(), identity.stream())
        .filter(fact -> theirs.contains(fact) != identity.contains(fact))
        .map(Wording::printable)
        .findFirst()
        .orElse("the order of its jars");
  }

  /** That spares the next command a pause, and frees the disk space of files that were mapped. */
  private void collectGarbageWhenQuiet() {
    long departure = departures.incrementAndGet();
    CompletableFuture.delayedExecutor(QUIET_SECONDS, TimeUnit.SECONDS, Runnable::run)
        .execute(
            () -> {
              if (departures.get() == departure && sessions.isEmpty()) {
                System.gc();
              }
            });
  }

  /** As a command, so that the command line's own code gets warm too. */
  private void exercise(Path job, Target target) {
    PrintWriter nowhere = new PrintWriter(Writer.nullWriter());
    List<String> arguments = List.of("run", job.toString());
    int unused =
        settings
            .commands()
            .applyAsInt(new Guest(arguments, RunEnvironment.current(), nowhere, nowhere, target));
  }
}
