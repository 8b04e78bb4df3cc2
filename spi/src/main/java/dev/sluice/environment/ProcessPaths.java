package dev.sluice.environment;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** Paths that lead somewhere else, or with other rights, in each process. */
public final class ProcessPaths {
  private static final Pattern STREAM =
      Pattern.compile("(?:^|^file:|\\.\\.)[/.]*/(?:dev/+(?:std|fd|tty)|proc/)");

  /** Flink keeps a file system, with the credentials that it first found, for the whole process. */
  private static final Pattern REMOTE = Pattern.compile("(?!file:)[a-zA-Z][a-zA-Z0-9+.-]+:/");

  private static final int MOST_LINKS = 40;

  private ProcessPaths() {}

  /** Calls {@link RunEnvironment#requireOwnProcess} if an absolute path or a URI is such a one. */
  public static void check(String path) {
    RunEnvironment environment = RunEnvironment.current();
    if (environment.isGuest() && isStream(path)) {
      environment.requireOwnProcess("it names one of its own streams as a file");
    }
    if (environment.isGuest() && REMOTE.matcher(path).lookingAt()) {
      environment.requireOwnProcess("it uses a remote file system");
    }
  }

  /** Links are followed one by one, since the last would lead on to this process's own stream. */
  private static boolean isStream(String path) {
    try {
      Path file = Path.of(path.replaceFirst("^file:", ""));
      for (int links = 0;
          links < MOST_LINKS
              && !STREAM.matcher(file.toString()).find()
              && Files.isSymbolicLink(file);
          links++) {
        file = file.resolveSibling(Files.readSymbolicLink(file));
      }
      return STREAM.matcher(path).find() || STREAM.matcher(file.toString()).find();
    } catch (IOException | InvalidPathException e) {
      return true;
    }
  }
}
