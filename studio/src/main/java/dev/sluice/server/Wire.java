package dev.sluice.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.nio.file.FileSystems;
import java.nio.file.attribute.UserPrincipal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import jdk.net.ExtendedSocketOptions;

/**
 * Messages over a socket: each is a kind, a length and that many bytes. One thread may send while
 * another receives.
 *
 * <pre>
 * client  IDENTITY
 * server  WELCOME, or HAND_BACK
 * client  ARGUMENTS, VARIABLES, PROPERTIES, and later perhaps STOP
 * server  any of OUT, ERR and LAST_WORD, and then EXIT; or else only HAND_BACK
 * </pre>
 */
final class Wire implements Closeable {
  private static final int HEADER_BYTES = 1 + Integer.BYTES;
  private static final int MOST_BYTES = 64 << 20;

  /** No argument, variable or property can hold it. */
  private static final String END_OF_TEXT = "\0";

  /** The first two keep their places, so that any build can turn another away. */
  enum Kind {
    IDENTITY,
    /** The server has done nothing, and the client is to run the command itself. */
    HAND_BACK,
    WELCOME,
    ARGUMENTS,
    VARIABLES,
    PROPERTIES,
    /** The client has got a signal. */
    STOP,
    OUT,
    ERR,
    /** What the client is to say if it hears no more. */
    LAST_WORD,
    EXIT
  }

  @SuppressWarnings("ArrayRecordComponent") // Frames are never compared.
  record Frame(Kind kind, byte[] bytes) {
    List<String> texts() {
      List<String> texts = Arrays.asList(new String(bytes, UTF_8).split(END_OF_TEXT, -1));
      return texts.subList(0, texts.size() - 1);
    }

    Map<String, String> pairs() {
      Map<String, String> pairs = new HashMap<>();
      for (Iterator<String> texts = texts().iterator(); texts.hasNext(); ) {
        pairs.put(texts.next(), texts.next());
      }
      return pairs;
    }
  }

  private final SocketChannel channel;

  Wire(SocketChannel channel) {
    this.channel = channel;
  }

  /** Whether the other end belongs to the user of this process, as the kernel says. */
  boolean isOwnUser() throws IOException {
    return channel.getOption(ExtendedSocketOptions.SO_PEERCRED).user().equals(ownUser());
  }

  static UserPrincipal ownUser() throws IOException {
    return FileSystems.getDefault()
        .getUserPrincipalLookupService()
        .lookupPrincipalByName(requireNonNull(System.getProperty("sluice.uid")));
  }

  void send(Kind kind, byte... bytes) throws IOException {
    ByteBuffer frame = ByteBuffer.allocate(HEADER_BYTES + bytes.length);
    frame.put((byte) kind.ordinal()).putInt(bytes.length).put(bytes).flip();
    while (frame.hasRemaining()) {
      channel.write(frame);
    }
  }

  void sendTexts(Kind kind, List<String> texts) throws IOException {
    StringBuilder joined = new StringBuilder();
    for (String text : texts) {
      joined.append(text).append(END_OF_TEXT);
    }
    send(kind, joined.toString().getBytes(UTF_8));
  }

  void sendPairs(Kind kind, Map<?, ?> pairs) throws IOException {
    List<String> texts = new ArrayList<>();
    for (Map.Entry<?, ?> pair : pairs.entrySet()) {
      texts.add(String.valueOf(pair.getKey()));
      texts.add(String.valueOf(pair.getValue()));
    }
    sendTexts(kind, texts);
  }

  /**
   * Waits for the next message.
   *
   * @throws EOFException if the other end is gone
   */
  Frame receive() throws IOException {
    ByteBuffer header = read(HEADER_BYTES);
    int kind = header.get(0);
    int length = header.getInt(1);
    if (kind < 0 || kind >= Kind.values().length || length < 0 || length > MOST_BYTES) {
      throw new IOException("the other end is not Sluice");
    }
    return new Frame(Kind.values()[kind], read(length).array());
  }

  /** Makes {@link #receive} end as if the other end were gone. */
  void stopReceiving() throws IOException {
    channel.shutdownInput();
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }

  private ByteBuffer read(int length) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(length);
    while (bytes.hasRemaining()) {
      if (channel.read(bytes) < 0) {
        throw new EOFException();
      }
    }
    return bytes;
  }
}
