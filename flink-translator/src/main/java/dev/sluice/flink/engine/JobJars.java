package dev.sluice.flink.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.sluice.environment.RunEnvironment;
import dev.sluice.failure.RunFailure;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.PipelineOptions;

/**
 * The code that goes to a session cluster with a job: the distribution's job jar, or else this
 * program's own class path without Flink, and the jars that the user has added. A JobManager takes
 * 60 ms for each jar, however small, so the class path goes as one.
 */
final class JobJars implements AutoCloseable {
  /** Flink and what its {@code lib/} has, and the libraries of the terminal and of drawings. */
  private static final Pattern NEVER_LOADED_THERE =
      Pattern.compile(
          "(flink-(?!connector-jdbc)|(kryo|commons-math3|commons-compiler|snappy-java|lz4-java|picocli|progressbar)-\\d"
              + "|jline-|org\\.eclipse\\.(elk|xtext)\\.).*\\.jar");

  private static final String CACHED = "class-path-";

  private final RunEnvironment environment = RunEnvironment.current();
  private final List<File> temporary = new ArrayList<>();

  /**
   * The settings with the jars in them, unless they name their own, as those of {@code flink run}
   * do.
   */
  Configuration addTo(Configuration settings) {
    if (settings.contains(PipelineOptions.JARS)) {
      return settings;
    }
    List<File> plugIns = plugIns();
    File own =
        environment
            .property("sluice.home")
            .map(home -> new File(home, "sluice-job.jar"))
            .orElseGet(() -> merge(classPathWithout(plugIns)));
    List<String> jars =
        Stream.concat(Stream.of(own), plugIns.stream()).map(jar -> jar.toURI().toString()).toList();
    return new Configuration(settings).set(PipelineOptions.JARS, jars);
  }

  @Override
  public void close() {
    temporary.forEach(FileUtils::deleteQuietly);
  }

  private List<File> plugIns() {
    return environment.property("sluice.plugins").stream()
        .map(folder -> new File(folder).getAbsoluteFile())
        .filter(File::isDirectory)
        .flatMap(folder -> FileUtils.listFiles(folder, new String[] {"jar"}, false).stream())
        .sorted()
        .toList();
  }

  private List<File> classPathWithout(List<File> plugIns) {
    return Arrays.stream(
            environment.property("java.class.path").orElse("").split(File.pathSeparator))
        .filter(entry -> !entry.isEmpty())
        .map(entry -> new File(entry).getAbsoluteFile())
        .filter(
            entry -> entry.isDirectory() || (entry.isFile() && entry.getName().endsWith(".jar")))
        .filter(entry -> !NEVER_LOADED_THERE.matcher(entry.getName()).matches())
        .filter(entry -> !plugIns.contains(entry))
        .distinct()
        .toList();
  }

  /** The launcher has a folder in which the result is kept until a jar changes. */
  private File merge(List<File> classPath) {
    Optional<Path> cache =
        environment.property("sluice.cache").map(Path::of).filter(Files::isWritable);
    String stamps =
        classPath.stream()
            .map(jar -> jar + " " + jar.length() + " " + jar.lastModified())
            .collect(joining("\n"));
    Optional<Path> cached =
        cache.map(
            folder ->
                folder.resolve(CACHED + UUID.nameUUIDFromBytes(stamps.getBytes(UTF_8)) + ".jar"));
    if (cached.filter(Files::exists).isPresent()) {
      return cached.get().toFile();
    }
    try {
      File jar =
          (cache.isEmpty()
                  ? Files.createTempFile("sluice-", ".jar")
                  : Files.createTempFile(cache.get(), CACHED, ".new"))
              .toFile();
      temporary.add(jar);
      MergedJar.write(classPath, jar.toPath());
      return cached.isEmpty()
          ? jar
          : Files.move(jar.toPath(), cached.get(), StandardCopyOption.ATOMIC_MOVE).toFile();
    } catch (IOException e) {
      throw RunFailure.of("cannot pack the class path for the cluster", e);
    }
  }
}
