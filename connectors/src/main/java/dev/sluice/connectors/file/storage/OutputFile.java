package dev.sluice.connectors.file.storage;

import dev.sluice.failure.RunFailure;
import dev.sluice.format.FileLayout;
import dev.sluice.option.FilePath;
import dev.sluice.step.Commit;
import dev.sluice.step.CommitContext;
import dev.sluice.step.DatasetName;
import dev.sluice.step.Destination;
import dev.sluice.step.Fate;
import dev.sluice.step.KernelContext;
import dev.sluice.step.Origins;
import dev.sluice.step.Run;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A file, or a folder of parts, that a phase publishes when it commits. Each subtask stages its
 * bytes through {@link #stage}, and {@link #commit} joins them in segment order.
 *
 * @param path a folder of parts if it ends in {@code /}
 * @param canonical where the path leads, once it is {@link #resolved}
 */
public record OutputFile(
    FilePath path,
    PartNames partNames,
    WriteMode mode,
    boolean mayOverwriteInput,
    @Nullable String canonical)
    implements FileTarget, WholeOutput {
  /** The empty file that marks a folder of parts as complete. */
  static final String SUCCESS = "_SUCCESS";

  static final String TAKEN =
      "it already exists, and mode is create; remove it, or set mode: replace";

  public OutputFile(FilePath path, PartNames partNames, WriteMode mode, boolean mayOverwriteInput) {
    this(path, partNames, mode, mayOverwriteInput, null);
  }

  /**
   * Opens the writer of one subtask.
   *
   * @param header the bytes that start the file, or each part
   */
  public PieceWriter stage(KernelContext context, byte[] header) {
    return new PieceWriter(this, context, header);
  }

  @Override
  public Commit commit(FileLayout layout) {
    return new FileCommit(this, layout, context -> Origins.NONE);
  }

  /** As {@link #commit}, for a file that only those may read who can read what it was made from. */
  public Commit commitAsPrivateAsInput(FileLayout layout) {
    return new FileCommit(this, layout, CommitContext::origins);
  }

  /** As {@link #commit}, for a file of the job's state, which only its owner may read. */
  public Commit commitToState(FileLayout layout) {
    return new FileCommit(this, layout, context -> Origins.PRIVATE, Commit.Turn.STATE);
  }

  /** Says why nobody could write the target as things stand, if that is so. */
  public Optional<String> conflict() {
    return refusal(this::findConflict);
  }

  /** A {@link #conflict}, or else what keeps this process from writing the target. */
  @Override
  public Optional<String> obstacle() {
    return conflict().or(() -> refusal(this::findLocalObstacle));
  }

  private Optional<String> refusal(IOSupplier<Optional<String>> search) {
    try {
      return search.get().map(this::refusal);
    } catch (IOException e) {
      return Optional.ofNullable(failure(e).getMessage());
    }
  }

  private Optional<String> findLocalObstacle() throws IOException {
    if (!(firstFile() instanceof LocalFile first)) {
      return Optional.empty();
    }
    List<FileRef> replaced = new ArrayList<>(oldFiles());
    if (isFolder()) {
      replaced.add(target().child(SUCCESS));
    }
    return LocalObstacles.find(first, replaced);
  }

  /** The file or the parts that are there now, by name. */
  List<FileRef> oldFiles() throws IOException {
    FileRef target = target();
    if (target.status().isEmpty()) {
      return List.of();
    }
    return isFolder()
        ? parts(target).stream().sorted(Comparator.comparing(FileRef::name)).toList()
        : List.of(target);
  }

  private Optional<String> findConflict() throws IOException {
    FileRef target = target();
    Optional<FileRef.Kind> kind = target.status().map(FileRef.Status::kind);
    if (kind.isEmpty()) {
      return Optional.empty();
    }
    if (kind.get() != (isFolder() ? FileRef.Kind.FOLDER : FileRef.Kind.FILE)) {
      return Optional.of(
          switch (kind.get()) {
            case FILE -> "it is a file, and a path that ends in / names a folder of parts";
            case FOLDER -> "it is a folder; name a file, or end the path with / to write parts";
            case SPECIAL -> "it is a pipe or a device, and only files can be written";
          });
    }
    boolean taken = mode == WriteMode.CREATE && !(isFolder() && parts(target).isEmpty());
    return taken ? Optional.of(TAKEN) : Optional.empty();
  }

  /** In words, any parts that the folder holds and that publishing would leave. */
  public Optional<String> foreignPart() {
    try {
      List<FileRef> files =
          isFolder() && target().status().isPresent() ? target().children() : List.of();
      return files.stream()
          .map(FileRef::name)
          .filter(name -> partNames.isForeign(name) || name.equals(PartitionList.PREFIX))
          .min(Comparator.naturalOrder())
          .map(
              name ->
                  name.equals(PartitionList.PREFIX)
                      ? "partitions"
                      : "parts of another format, such as " + name);
    } catch (IOException e) {
      throw failure(e);
    }
  }

  @Override
  public String description() {
    return path.written();
  }

  @Override
  public OutputFile base() {
    return this;
  }

  @Override
  public OutputFile resolved() {
    try {
      return new OutputFile(path, partNames, mode, mayOverwriteInput, target().location());
    } catch (IOException e) {
      // Whoever needs the target fails in the same way.
      return this;
    }
  }

  @Override
  public boolean isRepeatable() {
    return mode == WriteMode.REPLACE;
  }

  @Override
  public boolean commitsWith(Destination other) {
    return equals(other) && !isFolder();
  }

  @Override
  public Fate lookUp(String receipt) throws IOException {
    return FileReceipt.lookUp(receipt, this);
  }

  @Override
  public Optional<DatasetName> dataset() {
    return Optional.of(DatasetName.of(path));
  }

  @Override
  public void cleanUp(Run run) throws IOException {
    Staging.remove(folder(), run);
  }

  public boolean isFolder() {
    return path.resolved().endsWith("/");
  }

  /** Where the path leads, so that a symbolic link is written through and not replaced. */
  FileRef target() throws IOException {
    return canonical != null ? FileRef.of(canonical) : FileRef.of(path.resolved()).canonical();
  }

  /** The folder that will hold the file or the parts. */
  FileRef folder() throws IOException {
    FileRef target = target();
    return isFolder() ? target : target.parent().orElse(target);
  }

  @Override
  public FileRef firstFile() throws IOException {
    return isFolder() ? target().child(partNames.name(0)) : target();
  }

  @Override
  public boolean replaces(FileRef file) throws IOException {
    return isFolder()
        ? partNames.isOwn(file.name()) && file.parent().equals(Optional.of(target()))
        : file.equals(target());
  }

  @Override
  public Predicate<String> ownNames() throws IOException {
    return isFolder() ? partNames::isOwn : target().name()::equalsIgnoreCase;
  }

  /** Whether this is a file where the other needs a folder. */
  boolean blocks(FileTarget other) throws IOException {
    return !isFolder() && other.firstFile().location().startsWith(target().location() + "/");
  }

  List<FileRef> parts(FileRef folder) throws IOException {
    return folder.children().stream().filter(file -> partNames.isOwn(file.name())).toList();
  }

  RunFailure failure(IOException cause) {
    return RunFailure.of("cannot write " + description(), Staging.withoutPaths(cause));
  }

  String refusal(String reason) {
    return "cannot write " + description() + ": " + reason;
  }
}
