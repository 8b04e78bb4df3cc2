package dev.sluice.server;

import dev.sluice.server.Wire.Kind;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import org.apache.commons.io.function.Uncheck;

/**
 * What a session sends to its client. A thread of its own writes it, since a socket closes when a
 * thread that uses it is interrupted, and that is how a run is cancelled.
 */
final class Replies implements AutoCloseable {
  private final Wire wire;
  private final ExecutorService sender =
      Executors.newSingleThreadExecutor(work -> new Thread(work, "sluice-replies"));

  Replies(Wire wire) {
    this.wire = wire;
  }

  /** Returns once the client can read it, or is gone. */
  void send(Kind kind, byte... bytes) {
    try {
      CompletableFuture.runAsync(() -> Uncheck.run(() -> wire.send(kind, bytes)), sender).join();
    } catch (CompletionException | RejectedExecutionException gone) {
      // The session hears of that when it reads.
    }
  }

  /** One of the client's standard streams. */
  OutputStream stream(Kind kind) {
    return new OutputStream() {
      @Override
      public void write(int oneByte) {
        send(kind, (byte) oneByte);
      }

      @Override
      public void write(byte[] bytes, int start, int length) {
        send(kind, Arrays.copyOfRange(bytes, start, start + length));
      }
    };
  }

  /** Whatever is sent from now on is dropped. */
  @Override
  public void close() {
    sender.shutdown();
  }
}
