package dev.sluice.connectors.file.storage;

import static java.util.stream.Collectors.joining;

import dev.sluice.format.Sheet;
import dev.sluice.step.Destination;
import dev.sluice.step.Fate;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * A file or a folder of parts for each value of some columns.
 *
 * @param base the folder that holds them all
 * @param pattern a file's path in it, with {@code {column}} for each value. It is empty for folders
 *     named {@code column=value}.
 * @param others what becomes of the values of an earlier run that this one lacks, if the job says
 * @param sheet the one that each file has, if it may have others
 */
public record PartitionedTarget(
    OutputFile base,
    String pattern,
    List<String> columns,
    @Nullable Others others,
    boolean allowsEmpty,
    @Nullable Sheet sheet)
    implements FileTarget {
  /** The option {@code other-partitions}. */
  public enum Others {
    KEEP,
    REMOVE
  }

  /**
   * Takes a path apart.
   *
   * @throws IllegalArgumentException if it does not give each value a place of its own
   */
  public static PartitionedTarget of(
      OutputFile whole,
      List<String> columns,
      @Nullable Others others,
      boolean allowsEmpty,
      @Nullable Sheet sheet) {
    String written = whole.path().written();
    List<Integer> places =
        columns.stream().map(column -> written.indexOf("{" + column + "}")).toList();
    if (whole.isFolder() ? Collections.max(places) >= 0 : places.contains(-1)) {
      throw new IllegalArgumentException(
          "partition-by needs a folder that ends in /, or a file name that has each of its columns, as in out/{%s}.csv"
              .formatted(columns.get(0)));
    }
    String pattern =
        whole.isFolder()
            ? ""
            : written.substring(written.lastIndexOf('/', Collections.min(places)) + 1);
    if (Stream.of(pattern.split("/", -1)).anyMatch(name -> name.equals("..") || name.equals("."))) {
      throw new IllegalArgumentException(
          "the path may have . and .. only before its first {column}");
    }
    return new PartitionedTarget(
        new OutputFile(
            whole.path().withoutEnd(pattern.length()),
            whole.partNames(),
            whole.mode(),
            whole.mayOverwriteInput()),
        pattern,
        columns,
        others,
        allowsEmpty,
        sheet);
  }

  /** Whether the values name folders, and so are left out of the files. */
  public boolean makesFolders() {
    return pattern.isEmpty();
  }

  /** The path of a part, or of the one file, for some values. */
  String pathOf(List<@Nullable String> values, int part) {
    return fill(
        index ->
            makesFolders()
                ? HiveNames.inFolder(values.get(index))
                : HiveNames.inName(values.get(index)),
        UnaryOperator.identity(),
        base.partNames().name(part));
  }

  private String fill(IntFunction<String> values, UnaryOperator<String> fixed, String part) {
    if (makesFolders()) {
      return IntStream.range(0, columns.size())
              .mapToObj(
                  index ->
                      fixed.apply(HiveNames.inName(columns.get(index)) + "=")
                          + values.apply(index)
                          + "/")
              .collect(joining())
          + part;
    }
    Matcher place =
        Pattern.compile(columns.stream().map(Pattern::quote).collect(joining("|", "\\{(", ")}")))
            .matcher(pattern);
    StringBuilder path = new StringBuilder();
    int done = 0;
    for (; place.find(); done = place.end()) {
      path.append(fixed.apply(pattern.substring(done, place.start())))
          .append(values.apply(columns.indexOf(place.group(1))));
    }
    return path + fixed.apply(pattern.substring(done));
  }

  /** What stays the same for all files of one value. */
  String partitionOf(String path) {
    return makesFolders() ? StringUtils.substringBeforeLast(path, "/") : path;
  }

  @Override
  public String description() {
    return base.description() + pattern;
  }

  @Override
  public PartitionedTarget resolved() {
    return new PartitionedTarget(base.resolved(), pattern, columns, others, allowsEmpty, sheet);
  }

  @Override
  public FileRef firstFile() throws IOException {
    return base.target()
        .child(fill(index -> Glob.ANY_VALUE, UnaryOperator.identity(), base.partNames().name(0)));
  }

  /** Two sets of folders in one place would be read as one table, whatever their columns. */
  @Override
  public boolean clashesWith(Destination other) {
    return FileTarget.super.clashesWith(other)
        || (makesFolders()
            && other instanceof PartitionedTarget that
            && that.makesFolders()
            && base.clashesWith(that.base));
  }

  /** Whether a path of the list has the folders that this output makes. */
  boolean hasItsColumns(String path) {
    return !makesFolders() || path.matches(fill(index -> "[^/]*", Pattern::quote, "[^/]*"));
  }

  /** A folder of partitions is read as a whole, so it may hold no other parts. */
  @Override
  public boolean replaces(FileRef file) throws IOException {
    return (makesFolders() && base.replaces(file)) || matcher(file.location()).matches();
  }

  @Override
  public boolean mayFill(FileRef path) throws IOException {
    Matcher inside = matcher(path.location() + "/");
    return replaces(path)
        || (path.location().startsWith(base.target().location() + "/")
            && !inside.matches()
            && inside.hitEnd());
  }

  private Matcher matcher(String location) throws IOException {
    return Pattern.compile(
            Pattern.quote(base.target().location() + "/")
                + fill(index -> "[^/]*", Pattern::quote, "part-[^/]*"))
        .matcher(location);
  }

  @Override
  public Predicate<String> ownNames() {
    return name -> true;
  }

  @Override
  public Optional<String> obstacle() {
    try {
      Optional<String> own = base.obstacle();
      return own.isPresent() || !makesFolders()
          ? own
          : base.oldFiles().stream()
              .findFirst()
              .map(
                  part ->
                      base.refusal(
                          "it holds "
                              + part.name()
                              + ", which a read of the folder would take too; remove it, or choose"
                              + " another folder"));
    } catch (IOException e) {
      throw base.failure(e);
    }
  }

  /** Publishing again gives the same files, so it does no harm to repeat. */
  @Override
  public Fate lookUp(String receipt) {
    return isRepeatable() ? Fate.PARTLY_PUBLISHED : Fate.UNKNOWN;
  }
}
