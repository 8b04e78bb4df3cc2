package dev.sluice.connectors.file.storage;

import dev.sluice.format.Piece;
import dev.sluice.option.FilePath;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.io.IOUtils;
import org.apache.flink.core.fs.FSDataInputStream;
import org.apache.flink.core.fs.FileStatus;
import org.apache.flink.core.fs.FileSystem;
import org.apache.flink.core.fs.Path;

/** A file behind a URI that one of Flink's file systems serves. */
record RemoteFile(String location) implements FileRef {
  /** Flink's file systems that have no atomic rename, and show a file only once it is whole. */
  private static final Set<String> OBJECT_STORES = Set.of("s3", "s3a", "s3p", "gs", "oss");

  /** What S3 has answered, which its client repeats among class names and request numbers. */
  private static final Pattern S3_ANSWER = Pattern.compile("AmazonS3Exception: (.+?) \\(Service: ");

  private static FileRef at(Path path) {
    return new RemoteFile(path.toString());
  }

  private Path path() {
    return new Path(location);
  }

  private FileSystem system() throws IOException {
    Optional<FileSystem> own = RunFileSystems.ofRun(path().toUri());
    return own.isPresent() ? own.get() : path().getFileSystem();
  }

  @Override
  public String name() {
    return path().getName();
  }

  @Override
  public Optional<FileRef> parent() {
    return Optional.ofNullable(path().getParent()).map(RemoteFile::at);
  }

  @Override
  public FileRef child(String name) {
    return new RemoteFile(FilePath.resolve(location, "") + name);
  }

  @Override
  public FileRef canonical() {
    return at(path());
  }

  @Override
  public Optional<Status> status() throws IOException {
    try {
      return Optional.of(statusOf(system().getFileStatus(path())));
    } catch (FileNotFoundException e) {
      return Optional.empty();
    } catch (IOException e) {
      Matcher answer = S3_ANSWER.matcher(String.valueOf(e.getMessage()));
      throw answer.find() && !(e instanceof AccessDeniedException)
          ? new IOException(answer.group(1), e)
          : e;
    }
  }

  @Override
  public boolean isLink() {
    return false;
  }

  @Override
  public List<FileRef> children() throws IOException {
    return Arrays.stream(system().listStatus(path()))
        .map(entry -> child(entry.getPath().getName()))
        .toList();
  }

  @Override
  public InputStream open(long offset) throws IOException {
    FSDataInputStream stream = system().open(path());
    stream.seek(offset);
    return stream;
  }

  @Override
  public OutputStream create() throws IOException {
    return system().create(path(), FileSystem.WriteMode.NO_OVERWRITE);
  }

  @Override
  public void assemble(List<Piece> pieces) throws IOException {
    try (OutputStream target = create();
        InputStream joined = new JoinedPieces(pieces)) {
      joined.transferTo(target);
    }
  }

  @Override
  public void makeFolders() throws IOException {
    if (!isOnObjectStore()) {
      system().mkdirs(path());
    }
  }

  @Override
  public void moveTo(FileRef target, boolean replace) throws IOException {
    boolean taken = target.status().isPresent();
    if (taken && !replace) {
      throw new FileAlreadyExistsException(target.location());
    }
    Path to = new Path(target.location());
    if (isOnObjectStore()) {
      uploadTo(to);
    } else if (taken) {
      renameOver(to);
    } else {
      rename(path(), to);
    }
  }

  /**
   * Closing the stream is what makes the object appear, in place of the old one. So a stream that
   * has not got every byte is never closed, neither here nor by Flink's guard when the task ends.
   */
  private void uploadTo(Path target) throws IOException {
    long size = system().getFileStatus(path()).getLen();
    Optional<FileSystem> own = RunFileSystems.ofRun(target.toUri());
    OutputStream upload =
        (own.isPresent() ? own.get() : FileSystem.getUnguardedFileSystem(target.toUri()))
            .create(target, FileSystem.WriteMode.OVERWRITE);
    try (InputStream source = open(0)) {
      if (source.transferTo(upload) != size) {
        throw JoinedPieces.cutShort();
      }
    }
    try {
      upload.close();
    } catch (IOException e) {
      throw new UnansweredRequest(e.getMessage(), e);
    }
  }

  /** HDFS does not rename over a file, so the old one steps aside, and comes back on a failure. */
  private void renameOver(Path target) throws IOException {
    Path aside = new Path(target.getParent(), "." + target.getName() + "." + name());
    try {
      rename(target, aside);
      try {
        rename(path(), target);
      } catch (UnansweredRequest e) {
        throw e;
      } catch (IOException e) {
        putBack(aside, target, e);
        throw e;
      }
    } catch (UnansweredRequest e) {
      throw new UnansweredRequest(
          e.getMessage() + "; the old file may now be " + aside.getName(), e);
    }
    // The new file is in place, so an old one that stays hidden beside it is no failure.
    IOUtils.closeQuietly(() -> system().delete(aside, false));
  }

  private void putBack(Path aside, Path target, IOException reason) throws UnansweredRequest {
    try {
      rename(aside, target);
    } catch (IOException e) {
      throw new UnansweredRequest(reason.getMessage(), e);
    }
  }

  /** A failure may be only that of the answer, so the names are then looked at. */
  private void rename(Path from, Path to) throws IOException {
    FileSystem system = system();
    try {
      if (system.rename(from, to)) {
        return;
      }
    } catch (IOException failure) {
      try {
        if (!system.exists(from) && system.exists(to)) {
          return;
        }
      } catch (IOException e) {
        throw new UnansweredRequest(failure.getMessage(), failure);
      }
      throw failure;
    }
    throw new IOException("the file system refused to rename it");
  }

  @Override
  public void delete() throws IOException {
    system().delete(path(), true);
  }

  @Override
  public boolean isOnObjectStore() {
    return OBJECT_STORES.contains(path().toUri().getScheme().toLowerCase(Locale.ROOT));
  }

  @Override
  public Map<FileRef, Optional<Status>> listing() throws IOException {
    return Arrays.stream(system().listStatus(path()))
        .collect(
            Collectors.toMap(
                entry -> child(entry.getPath().getName()),
                entry -> Optional.of(statusOf(entry)),
                (one, other) -> one));
  }

  /** An object store's listing may have a finer time than its answer for one object. */
  private Status statusOf(FileStatus found) {
    long millis = found.getModificationTime();
    return new Status(
        found.isDir() ? Kind.FOLDER : Kind.FILE,
        found.getLen(),
        TimeUnit.MILLISECONDS.toNanos(isOnObjectStore() ? millis - millis % 1000 : millis),
        null);
  }
}
