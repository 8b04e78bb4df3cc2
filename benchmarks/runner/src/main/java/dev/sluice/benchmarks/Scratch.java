package dev.sluice.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;

/** The folder and the servers that contenders work in. All go when the JVM ends, also by Ctrl-C. */
final class Scratch {
  private final Path folder;
  private @Nullable PostgresServer database;
  private @Nullable WarmServer sluice;

  Scratch() throws IOException {
    folder = Files.createTempDirectory("sluice-benchmark");
    Runtime.getRuntime().addShutdownHook(new Thread(this::remove));
  }

  /** Returns the folder, without what the last contender left there. */
  Path emptyFolder() throws IOException {
    FileUtils.cleanDirectory(folder.toFile());
    return folder;
  }

  /** Returns the server, which starts on first use. */
  synchronized PostgresServer database() throws IOException, InterruptedException {
    if (database == null) {
      database = PostgresServer.start();
    }
    return database;
  }

  /** Returns Sluice's server, which starts on first use. */
  synchronized WarmServer sluice() throws IOException {
    if (sluice == null) {
      sluice = WarmServer.start();
    }
    return sluice;
  }

  private synchronized void remove() {
    try {
      if (sluice != null) {
        sluice.stopAndDelete();
      }
      if (database != null) {
        database.stopAndDelete();
      }
      FileUtils.deleteDirectory(folder.toFile());
    } catch (IOException | InterruptedException failure) {
      System.err.println("Could not clean up: " + failure);
    }
  }
}
