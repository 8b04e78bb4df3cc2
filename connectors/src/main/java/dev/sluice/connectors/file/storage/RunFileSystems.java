package dev.sluice.connectors.file.storage;

import dev.sluice.environment.RunEnvironment;
import dev.sluice.environment.RunResources;
import java.io.IOException;
import java.net.URI;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.core.fs.FileSystem;
import org.apache.flink.core.fs.FileSystemFactory;

/**
 * Finds Flink's file system for a URI. A run outside Flink makes its own from the jars on the class
 * path, so that runs in one process can have different endpoints and credentials.
 */
final class RunFileSystems {
  /**
   * Otherwise each request asks for all the rest of its object, and each write tries to delete the
   * markers of all folders above it, which the account may not touch.
   */
  private static final Map<String, String> DEFAULTS =
      Map.of(
          "s3.experimental.input.fadvise",
          "random",
          "s3.readahead.range",
          "2M",
          "s3.directory.marker.retention",
          "keep");

  private RunFileSystems() {}

  static Optional<FileSystem> ofRun(URI uri) throws IOException {
    RunResources resources = RunEnvironment.current().resources();
    Optional<Map<String, String>> settings = resources.fileSystemSettings();
    if (settings.isEmpty()) {
      return Optional.empty();
    }
    for (FileSystemFactory factory :
        ServiceLoader.load(FileSystemFactory.class, RunFileSystems.class.getClassLoader())) {
      if (factory.getScheme().equalsIgnoreCase(uri.getScheme())) {
        return Optional.of(
            resources.once(
                Arrays.asList(uri.getScheme(), uri.getAuthority(), settings),
                FileSystem.class,
                () -> {
                  Configuration all = Configuration.fromMap(DEFAULTS);
                  settings.get().forEach(all::setString);
                  factory.configure(all);
                  return factory.create(uri);
                }));
      }
    }
    if ("s3".equalsIgnoreCase(uri.getScheme())) {
      // Flink's own advice names a plugins folder that only a cluster has.
      throw new IOException("S3 needs Flink's flink-s3-fs-hadoop jar in Sluice's lib/ folder");
    }
    return Optional.empty();
  }
}
