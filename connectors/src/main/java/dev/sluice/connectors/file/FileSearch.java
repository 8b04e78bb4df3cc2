package dev.sluice.connectors.file;

import static java.util.stream.Collectors.toSet;

import dev.sluice.connectors.file.storage.FilePattern;
import dev.sluice.connectors.file.storage.FileTarget;
import dev.sluice.connectors.file.storage.FoundFile;
import dev.sluice.failure.JobMistakes;
import dev.sluice.failure.Mistakes;
import dev.sluice.failure.RunFailure;
import dev.sluice.option.FilePath;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds the files that the paths of a {@code read} stand for. It reads no content.
 *
 * @param format what the option {@code format} says
 */
record FileSearch(List<FilePath> paths, @Nullable Format format) {
  private static final Pattern IN_ZIP = Pattern.compile("(?is)\\.(?:zip|yxzp)!/(.*)");

  /** A file of one table, and the values that the folders above it give its rows. */
  record Found(FoundFile file, Format format, Map<String, @Nullable String> labels) {
    /** It orders the files of an archive too. */
    String place() {
      return file.ref().location()
          + (file.member() == null ? "" : FoundFile.INSIDE + file.member().name());
    }
  }

  /** The files in the order of their paths, each once however the paths spell it. */
  List<Found> files(Consumer<String> notices) {
    return files(notices, false);
  }

  /** As {@link #files(Consumer)}. A path may stand for none, if that is allowed. */
  List<Found> files(Consumer<String> notices, boolean mayBeEmpty) {
    List<Listing> listings = Mistakes.mapAll(paths, path -> list(path, mayBeEmpty));
    Map<String, Found> byLocation = new TreeMap<>();
    listings.forEach(
        listing -> listing.files().forEach(found -> byLocation.put(found.place(), found)));
    listings.forEach(listing -> listing.check(byLocation.keySet(), notices));
    Set<String> seen = new HashSet<>();
    Set<Found> once =
        byLocation.values().stream()
            .sorted(Comparator.comparing(found -> found.file().ref().isLink()))
            .filter(found -> seen.add(found.file().canonical()))
            .collect(toSet());
    return byLocation.values().stream().filter(once::contains).toList();
  }

  /** Whether a file that is written to the output will be among the files, or already is. */
  Predicate<FileTarget> coverage() {
    Map<FilePath, FilePattern> patterns = new HashMap<>();
    return output -> {
      for (FilePath path : paths) {
        try {
          if (!patterns.containsKey(path)) {
            patterns.put(path, pattern(path));
          }
          if (patterns.get(path).covers(output)) {
            return true;
          }
        } catch (IOException e) {
          throw unreachable(path, e);
        }
      }
      return false;
    };
  }

  private Listing list(FilePath path, boolean mayBeEmpty) {
    try {
      FilePattern pattern = pattern(path);
      FilePattern.Found found = pattern.find(mayBeEmpty);
      leaveOutXmlBesideTables(path, found);
      Contents contents = new Contents(path, format, membersOf(path));
      List<Found> files = new ArrayList<>();
      for (FoundFile file : found.files()) {
        file.attempt(() -> contents.of(file))
            .forEach(
                table ->
                    files.add(new Found(table.file(), table.format(), pattern.valuesAbove(file))));
      }
      return new Listing(path, files, found);
    } catch (IOException e) {
      throw unreachable(path, e);
    }
  }

  /** In a folder of other tables, XML most likely describes them. */
  private void leaveOutXmlBesideTables(FilePath path, FilePattern.Found found) {
    List<FoundFile> xml =
        found.files().stream()
            .filter(file -> Format.extensionOf(file.name()).equals("xml"))
            .toList();
    if (format == null
        && !xml.isEmpty()
        && xml.size() < found.files().size()
        && !path.written().toLowerCase(Locale.ROOT).contains("xml")) {
      found.files().removeAll(xml);
      xml.forEach(file -> found.passedOver().add(file.name()));
    }
  }

  /** What follows the name of a zip archive, if anything. */
  private static @Nullable String membersOf(FilePath path) {
    Matcher inside = IN_ZIP.matcher(path.written());
    return inside.find() ? inside.group(1) : null;
  }

  private FilePattern pattern(FilePath path) throws IOException {
    String members = membersOf(path);
    FilePath outer =
        members == null ? path : path.withoutEnd(FoundFile.INSIDE.length() + members.length());
    return new FilePattern(
        outer, name -> format != null || Format.isTable(name.replaceFirst("(?i)\\.zip$", "")));
  }

  private static JobMistakes unreachable(FilePath path, IOException cause) {
    String message = RunFailure.of("cannot read " + path.written(), cause).getMessage();
    return new JobMistakes(path.location(), String.valueOf(message));
  }
}
