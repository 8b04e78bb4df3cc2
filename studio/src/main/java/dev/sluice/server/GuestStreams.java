package dev.sluice.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.environment.RunEnvironment;
import dev.sluice.server.Wire.Kind;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Gives each guest's client what plug-ins and libraries print on that guest's threads. */
final class GuestStreams {
  private static final Map<RunEnvironment, Replies> CLIENTS = new ConcurrentHashMap<>();

  private GuestStreams() {}

  /** Takes over this process's {@code System.out} and {@code System.err}. */
  static void install() {
    System.setOut(routed(Kind.OUT, System.out));
    System.setErr(routed(Kind.ERR, System.err));
  }

  static void add(RunEnvironment guest, Replies client) {
    CLIENTS.put(guest, client);
  }

  static void remove(RunEnvironment guest) {
    CLIENTS.remove(guest);
  }

  private static PrintStream routed(Kind kind, OutputStream own) {
    return new PrintStream(
        new OutputStream() {
          @Override
          public void write(int oneByte) throws IOException {
            write(new byte[] {(byte) oneByte}, 0, 1);
          }

          @Override
          public void write(byte[] bytes, int start, int length) throws IOException {
            Replies client = CLIENTS.get(RunEnvironment.current());
            (client == null ? own : client.stream(kind)).write(bytes, start, length);
          }
        },
        false,
        UTF_8);
  }
}
