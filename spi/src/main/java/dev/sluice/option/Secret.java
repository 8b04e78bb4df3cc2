package dev.sluice.option;

import dev.sluice.environment.ProcessPaths;
import dev.sluice.environment.RunEnvironment;
import dev.sluice.failure.JobMistakes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/** A reference to a secret. Only the process that needs the secret reads it. */
public record Secret(Store store, String name) implements Template.Part {
  /** Where a secret is kept. */
  public enum Store {
    ENV,
    FILE
  }

  public Secret {
    if (store == Store.FILE) {
      ProcessPaths.check(name);
    }
  }

  /** Reads the secret. A file's final line break is not part of it. */
  public String reveal() {
    if (store == Store.ENV) {
      return RunEnvironment.current()
          .variable(name)
          .orElseThrow(() -> new JobMistakes("the environment variable " + name + " is not set"));
    }
    if (FilePath.hasScheme(name)) {
      throw new JobMistakes(
          "the secret file " + name + " must be on a mounted disk; give its absolute path");
    }
    try {
      return Files.readString(Path.of(name)).replaceFirst("\\r?\\n\\z", "");
    } catch (IOException e) {
      throw new JobMistakes("cannot read the secret file " + name);
    }
  }

  /** The reference, never the secret. */
  @Override
  public String toString() {
    return "${" + store.name().toLowerCase(Locale.ROOT) + ":" + name + "}";
  }
}
