package dev.sluice.importers.clover;

import dev.sluice.failure.JobMistakes;
import dev.sluice.importers.SourceElement;
import dev.sluice.importers.Untranslatable;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The folder at which a graph's paths start. No file outside it is opened by the import. */
record CloverProject(Path folder) {
  private static final int MOST_BYTES = 8 << 20;
  private static final Pattern URL = Pattern.compile("(?s)\\s*[A-Za-z][\\w+.-]+:.*");

  /** The nearest folder with a {@code workspace.prm}, or else the one above {@code graph}. */
  static CloverProject around(Path graph) {
    Path own = Objects.requireNonNull(graph.toAbsolutePath().normalize().getParent());
    for (Path folder = own; folder != null; folder = folder.getParent()) {
      if (Files.exists(folder.resolve("workspace.prm"))) {
        return new CloverProject(folder);
      }
    }
    return new CloverProject(own.endsWith("graph") ? own.resolve("..").normalize() : own);
  }

  /** The message does not repeat a URL, which may hold a password. */
  Path resolve(String url) {
    if (url.isBlank() || url.equals("-") || URL.matcher(url).matches()) {
      throw new Untranslatable("its file URL is not the path of a local file");
    }
    try {
      return folder.resolve(url.strip().replace('\\', '/')).normalize();
    } catch (InvalidPathException e) {
      throw new Untranslatable("its file URL is not a valid path");
    }
  }

  byte[] read(String url) {
    Path file = resolve(url);
    try {
      if (!Files.isRegularFile(file)
          || !file.toRealPath().startsWith(folder.toRealPath())
          || Files.size(file) > MOST_BYTES) {
        throw new Untranslatable(url + " is not a file of up to 8 MiB in the graph's project");
      }
      return Files.readAllBytes(file);
    } catch (IOException e) {
      throw new Untranslatable(url + " cannot be read");
    }
  }

  SourceElement xml(String url) {
    try {
      return SourceElement.parse(new ByteArrayInputStream(read(url)), url);
    } catch (IOException | JobMistakes e) {
      throw new Untranslatable(url + " is not sound XML");
    }
  }

  Map<String, String> properties(String url) {
    Properties properties = new Properties();
    try {
      properties.load(new ByteArrayInputStream(read(url)));
    } catch (IOException | IllegalArgumentException e) {
      throw new Untranslatable(url + " is not a file of properties");
    }
    return properties.stringPropertyNames().stream()
        .collect(Collectors.toMap(name -> name, properties::getProperty));
  }
}
