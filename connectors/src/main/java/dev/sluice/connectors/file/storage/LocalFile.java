package dev.sluice.connectors.file.storage;

import static java.util.Objects.requireNonNull;

import dev.sluice.environment.NewFiles;
import dev.sluice.failure.RunFailure;
import dev.sluice.failure.Wording;
import dev.sluice.format.Piece;
import dev.sluice.format.SeekableFile;
import dev.sluice.option.FilePath;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/** A file on a disk that this machine has mounted. */
record LocalFile(String location) implements FileRef {
  /** Whether files have inodes, owners and modes. */
  static final boolean IS_UNIX =
      FileSystems.getDefault().supportedFileAttributeViews().contains("unix");

  private static final String BASICS = "isDirectory,isRegularFile,size,lastModifiedTime";
  private static final int MOST_LINKS = 40;

  private static FileRef at(Path path) {
    return new LocalFile(path.toString());
  }

  Path path() {
    try {
      return Path.of(location);
    } catch (InvalidPathException e) {
      throw new RunFailure(
          "cannot use the path %s (%s); if it is not ASCII, set LC_ALL=C.UTF-8"
              .formatted(Wording.quote(location), e.getReason()),
          e);
    }
  }

  @Override
  public String name() {
    return Objects.toString(path().getFileName(), "");
  }

  @Override
  public Optional<FileRef> parent() {
    return Optional.ofNullable(path().getParent()).map(LocalFile::at);
  }

  @Override
  public FileRef child(String name) {
    return new LocalFile(FilePath.resolve(location, "") + name);
  }

  @Override
  public FileRef canonical() throws IOException {
    return at(resolveLinks(path(), MOST_LINKS));
  }

  /** As {@link Path#toRealPath}, but the end of the path, or of a link, need not exist. */
  private static Path resolveLinks(Path path, int linksLeft) throws IOException {
    if (Files.exists(path)) {
      return path.toRealPath();
    }
    Path folder = resolveLinks(requireNonNull(path.getParent()), linksLeft);
    Path resolved = folder.resolve(path.getFileName()).normalize();
    if (!Files.isSymbolicLink(resolved)) {
      return resolved;
    }
    if (linksLeft == 0) {
      throw new FileSystemException(path.toString(), null, "its symbolic links form a loop");
    }
    return resolveLinks(folder.resolve(Files.readSymbolicLink(resolved)), linksLeft - 1);
  }

  @Override
  public Optional<Status> status() throws IOException {
    try {
      Map<String, Object> found =
          Files.readAttributes(
              path(), IS_UNIX ? "unix:" + FileStamp.ATTRIBUTES + "," + BASICS : BASICS);
      Kind kind =
          Boolean.TRUE.equals(found.get("isDirectory"))
              ? Kind.FOLDER
              : Boolean.TRUE.equals(found.get("isRegularFile")) ? Kind.FILE : Kind.SPECIAL;
      return Optional.of(
          new Status(
              kind,
              (Long) requireNonNull(found.get("size")),
              ((FileTime) requireNonNull(found.get("lastModifiedTime"))).to(TimeUnit.NANOSECONDS),
              IS_UNIX ? FileStamp.of(found) : null));
    } catch (NoSuchFileException e) {
      return Optional.empty();
    }
  }

  @Override
  public boolean isLink() {
    return Files.isSymbolicLink(path());
  }

  @Override
  public List<FileRef> children() throws IOException {
    try (Stream<Path> entries = Files.list(path())) {
      return entries.map(LocalFile::at).toList();
    }
  }

  @Override
  public InputStream open(long offset) throws IOException {
    return Channels.newInputStream(FileChannel.open(path()).position(offset));
  }

  @Override
  public OutputStream create() throws IOException {
    return Files.newOutputStream(createEmpty(), StandardOpenOption.WRITE);
  }

  private Path createEmpty() throws IOException {
    return NewFiles.createFile(path(), NewFiles.USUAL_MODE);
  }

  /**
   * A first piece that is a whole file is not copied: that file gets a second name, and grows. What
   * it held stays as it was, and a second attempt copies it, since it is then no longer whole.
   */
  @Override
  public void assemble(List<Piece> pieces) throws IOException {
    Path first = pathOf(pieces.get(0).file());
    long kept = pieces.get(0).length();
    boolean linked = kept == Files.size(first) && link(path(), first);
    try (FileChannel target =
        linked
            ? FileChannel.open(path(), StandardOpenOption.WRITE).position(kept)
            : FileChannel.open(createEmpty(), StandardOpenOption.WRITE)) {
      for (Piece piece : pieces.subList(linked ? 1 : 0, pieces.size())) {
        copy(piece, target);
      }
    }
  }

  private static void copy(Piece piece, FileChannel target) throws IOException {
    try (FileChannel source = FileChannel.open(pathOf(piece.file()))) {
      if (source.size() < piece.end()) {
        throw JoinedPieces.cutShort();
      }
      for (long next = piece.start(); next < piece.end(); ) {
        next += source.transferTo(next, piece.end() - next, target);
      }
    }
  }

  @Override
  public void makeFolders() throws IOException {
    NewFiles.createFolders(path());
  }

  @Override
  public void moveTo(FileRef target, boolean replace) throws IOException {
    Path to = pathOf(target);
    if (replace) {
      Files.move(path(), to, StandardCopyOption.ATOMIC_MOVE);
    } else if (link(to, path())) { // Unlike a rename, it refuses a taken name atomically.
      FileUtils.deleteQuietly(path().toFile());
    } else {
      Files.move(path(), to);
    }
  }

  /** Waits until this file's content, or this folder's names, would outlast a loss of power. */
  void sync() throws IOException {
    try (FileChannel channel = FileChannel.open(path())) {
      channel.force(true);
    }
  }

  /** Gives a file a second name. Returns false if the file system has no hard links. */
  private static boolean link(Path name, Path file) throws IOException {
    try {
      Files.createLink(name, file);
      return true;
    } catch (FileAlreadyExistsException e) {
      throw e;
    } catch (FileSystemException | UnsupportedOperationException e) {
      return false;
    }
  }

  @Override
  public void delete() throws IOException {
    try {
      if (Files.isDirectory(path(), LinkOption.NOFOLLOW_LINKS)) {
        for (FileRef child : children()) {
          child.delete();
        }
      }
      Files.delete(path());
    } catch (NoSuchFileException e) {
      // It was never there, or another run cleared it first.
    }
  }

  private static Path pathOf(SeekableFile neighbour) {
    return ((LocalFile) neighbour).path();
  }
}
