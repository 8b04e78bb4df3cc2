package dev.sluice.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.server.Wire.Kind;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.SocketChannel;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Has the server run this process's command, and passes on its output, exit code and signals.
 *
 * <p>Its start is most of a small job's time. So it, and what it uses, load few classes: no lambda,
 * stream or library.
 */
public final class ServerClient {
  private static final long WELCOME_WAIT_MILLIS = 2000;

  /** Longer than a server takes to give up on a run that does not stop. */
  private static final int STOP_WAIT_SECONDS = 90;

  private static final int CANCELLED = 130;

  private final Wire wire;
  private final CountDownLatch ended = new CountDownLatch(1);
  private volatile byte[] lastWord = {};
  private volatile int exitCode = CANCELLED;
  private volatile boolean isWritingResults;

  private ServerClient(Wire wire) {
    this.wire = wire;
  }

  /** Ends the process if a server has run the command, and returns if none has begun it. */
  public static void delegate(String... arguments) {
    String socket = System.getProperty(Server.SOCKET_PROPERTY);
    Wire wire = socket == null ? null : connect(socket);
    if (wire != null) {
      new ServerClient(wire).run(arguments);
    }
  }

  /** Null unless a server of this user and this build answers in good time. */
  private static @Nullable Wire connect(String socket) {
    Wire wire = null;
    try {
      List<String> identity = ProcessIdentity.ofThisProcess();
      SocketChannel channel = SocketChannel.open(StandardProtocolFamily.UNIX);
      wire = new Wire(channel);
      Thread deadline = new Deadline(wire);
      deadline.start();
      channel.connect(UnixDomainSocketAddress.of(socket));
      if (wire.isOwnUser()) {
        wire.sendTexts(Kind.IDENTITY, identity);
        boolean isWelcome = wire.receive().kind() == Kind.WELCOME;
        deadline.interrupt();
        deadline.join();
        if (isWelcome && channel.isOpen()) {
          return wire;
        }
      }
    } catch (IOException | InterruptedException | UnsupportedOperationException e) {
      // The socket is stale, or this system cannot tell whose it is.
    }
    IOUtils.closeQuietly(wire);
    return null;
  }

  private void run(String... arguments) {
    Thread onSignal = new OnSignal();
    synchronized (this) {
      Runtime.getRuntime().addShutdownHook(onSignal);
      try {
        wire.sendTexts(Kind.ARGUMENTS, List.of(arguments));
        wire.sendPairs(Kind.VARIABLES, System.getenv());
        wire.sendPairs(Kind.PROPERTIES, System.getProperties());
      } catch (IOException e) {
        // The next read says so.
      }
    }
    boolean isHandedBack = !relay();
    ended.countDown();
    try {
      Runtime.getRuntime().removeShutdownHook(onSignal);
    } catch (IllegalStateException signalled) {
      // The hook ends the process.
      while (true) {
        LockSupport.park();
      }
    }
    if (!isHandedBack) {
      Runtime.getRuntime().halt(exitCode);
    }
    IOUtils.closeQuietly(wire);
  }

  /** Passes on what the server sends. Returns false if that has handed the command back. */
  private boolean relay() {
    try {
      while (true) {
        Wire.Frame frame = wire.receive();
        if (frame.kind() == Kind.HAND_BACK) {
          return false;
        } else if (frame.kind() == Kind.EXIT) {
          exitCode = Byte.toUnsignedInt(frame.bytes()[0]);
          return true;
        } else if (frame.kind() == Kind.LAST_WORD) {
          lastWord = frame.bytes();
        } else {
          isWritingResults = frame.kind() == Kind.OUT;
          (isWritingResults ? System.out : System.err).writeBytes(frame.bytes());
          isWritingResults = false;
        }
      }
    } catch (IOException e) {
      giveUp("has ended");
      return true;
    }
  }

  /** The job is not run again, since part of it may be committed. */
  private void giveUp(String serverState) {
    System.err.println("error: the server that ran this command " + serverState);
    System.err.writeBytes(
        lastWord.length == 0 ? "  nothing was published\n".getBytes(UTF_8) : lastWord);
    exitCode = 1;
  }

  /** Cancels the run, and waits for its end. If that returns, the signal gives the exit code. */
  private final class OnSignal extends Thread {
    @Override
    public void run() {
      try {
        synchronized (ServerClient.this) {
          wire.send(Kind.STOP);
        }
      } catch (IOException e) {
        // The main thread says so.
      }
      try {
        for (int seconds = 0; !ended.await(1, TimeUnit.SECONDS); seconds++) {
          if (isWritingResults) {
            return; // Nobody reads them.
          }
          if (seconds == STOP_WAIT_SECONDS) {
            giveUp("does not answer");
            break;
          }
        }
      } catch (InterruptedException e) {
        return;
      }
      if (exitCode != CANCELLED) {
        Runtime.getRuntime().halt(exitCode);
      }
    }
  }

  /** Closes the socket of a server that is suspended or stuck, unless it is interrupted first. */
  private static final class Deadline extends Thread {
    private final Wire wire;

    Deadline(Wire wire) {
      this.wire = wire;
      setDaemon(true);
    }

    @Override
    public void run() {
      try {
        Thread.sleep(WELCOME_WAIT_MILLIS);
        wire.close();
      } catch (InterruptedException | IOException e) {
        // The server has answered.
      }
    }
  }
}
