package dev.sluice.option;

import dev.sluice.environment.ProcessPaths;
import dev.sluice.environment.RunEnvironment;
import dev.sluice.failure.Location;
import dev.sluice.failure.Wording;
import java.io.Serializable;
import java.util.regex.Pattern;

/**
 * A path in a job.
 *
 * @param written the path as the user gave it, for messages
 * @param resolved an absolute local path, or a URI. A final {@code /} is kept.
 */
public record FilePath(String written, String resolved, Location location) implements Serializable {
  private static final Pattern SCHEME = Pattern.compile("[a-zA-Z][a-zA-Z0-9+.-]+:/");

  public FilePath {
    ProcessPaths.check(resolved);
  }

  @Syntax("path")
  public static FilePath parse(Value value) {
    Value.Scalar scalar = value.asScalar("a path");
    String written = scalar.text();
    if (written.isBlank() || written.indexOf('\0') >= 0) {
      throw value.mistake("expected a path, not " + Wording.quote(written));
    }
    if (written.startsWith("jdbc:")) {
      throw value.mistake("expected a path, not a database URL; use read-db or write-db");
    }
    Scope scope = scalar.scope();
    String folder = scalar.template().startsOnCommandLine() ? scope.commandBase() : scope.jobBase();
    return new FilePath(
        written, scope.base().resolve(folder, written, value.location()), value.location());
  }

  /**
   * Starts a relative path at the base, which is an absolute folder or a URI, and {@code ~/} at
   * home.
   */
  public static String resolve(String base, String path) {
    if (hasScheme(path) || path.startsWith("/")) {
      return path;
    }
    if (path.startsWith("~/")) {
      return RunEnvironment.current().home() + path.substring(1);
    }
    return base.endsWith("/") ? base + path : base + "/" + path;
  }

  public static boolean hasScheme(String path) {
    return SCHEME.matcher(path).lookingAt();
  }

  @Override
  public String toString() {
    return written;
  }
}
