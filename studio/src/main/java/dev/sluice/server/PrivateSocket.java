package dev.sluice.server;

import static java.util.Objects.requireNonNull;

import dev.sluice.failure.RunFailure;
import java.io.Closeable;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.FileChannel;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;

/**
 * A Unix socket in a folder that only this user can enter, and the lock that makes it one server's.
 */
final class PrivateSocket implements Closeable {
  private static final Set<PosixFilePermission> OWNER_ONLY =
      PosixFilePermissions.fromString("rwx------");

  private final Path path;
  private final FileChannel lock;
  private final ServerSocketChannel channel;

  /** Takes the place of a stale socket, and refuses that of a live server. */
  PrivateSocket(Path path) throws IOException {
    this.path = path;
    makePrivateFolder(requireNonNull(path.getParent()));
    lock =
        FileChannel.open(
            Path.of(path + ".lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    try {
      if (lock.tryLock() == null) {
        throw new RunFailure("a server is already running for this user and this installation");
      }
      Files.deleteIfExists(path);
      channel = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
    } catch (IOException | RuntimeException e) {
      lock.close();
      throw e;
    }
  }

  /** From now on clients can connect. */
  void listen() throws IOException {
    channel.bind(UnixDomainSocketAddress.of(path));
    Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rw-------"));
  }

  /**
   * Waits for a client.
   *
   * @throws ClosedChannelException once the socket is closed
   */
  Wire accept() throws IOException {
    return new Wire(channel.accept());
  }

  @Override
  public synchronized void close() throws IOException {
    if (lock.isOpen()) {
      try (lock;
          channel) {
        Files.deleteIfExists(path);
      }
    }
  }

  private static void makePrivateFolder(Path folder) throws IOException {
    Files.createDirectories(folder, PosixFilePermissions.asFileAttribute(OWNER_ONLY));
    PosixFileAttributes found =
        Files.readAttributes(folder, PosixFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
    if (!found.isDirectory()
        || !found.owner().equals(Wire.ownUser())
        || !found.permissions().equals(OWNER_ONLY)) {
      throw new RunFailure(
          folder
              + " must be a folder of your own that nobody else can enter; remove it, or name"
              + " another in SLUICE_SERVER");
    }
  }
}
