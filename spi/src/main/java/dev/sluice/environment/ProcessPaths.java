package dev.sluice.environment;

import java.util.regex.Pattern;

/** Paths that lead somewhere else, or with other rights, in each process. */
public final class ProcessPaths {
  private static final Pattern STREAM =
      Pattern.compile("(?:^|^file:|\\.\\.)[/.]*/(?:dev/+(?:std|fd|tty)|proc/)");

  /** Flink keeps a file system, with the credentials that it first found, for the whole process. */
  private static final Pattern REMOTE = Pattern.compile("(?!file:)[a-zA-Z][a-zA-Z0-9+.-]+:/");

  private ProcessPaths() {}

  /** Calls {@link RunEnvironment#requireOwnProcess} if an absolute path or a URI is such a one. */
  public static void check(String path) {
    RunEnvironment environment = RunEnvironment.current();
    if (environment.isGuest() && STREAM.matcher(path).find()) {
      environment.requireOwnProcess("it names one of its own streams as a file");
    }
    if (environment.isGuest() && REMOTE.matcher(path).lookingAt()) {
      environment.requireOwnProcess("it uses a remote file system");
    }
  }
}
