package dev.sluice.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * All about a process that decides what a command does there, and that a guest cannot bring along:
 * its Java, its jars, its rights and its view of the machine. A server runs only the commands of
 * processes that agree with it in each.
 */
final class ProcessIdentity {
  private static final List<String> PROPERTIES =
      List.of("java.home", "java.runtime.version", "sun.jnu.encoding", "file.encoding");

  /** Database drivers read these themselves. */
  private static final List<String> VARIABLES =
      List.of(
          "PGPASSFILE",
          "PGSERVICEFILE",
          "PGSYSCONFDIR",
          "KRB5CCNAME",
          "KRB5_CONFIG",
          "TZ",
          "TZDIR",
          "SQLITE_TMPDIR");

  private static final List<String> LINES_IN_PROC =
      List.of("Uid:", "Gid:", "Groups:", "CapEff:", "Cpus_allowed_list:", "Max file size");

  private ProcessIdentity() {}

  /** One line for each fact. */
  static List<String> ofThisProcess() throws IOException {
    List<String> facts = new ArrayList<>();
    for (String name : PROPERTIES) {
      facts.add(name + "=" + System.getProperty(name));
    }
    for (String name : VARIABLES) {
      facts.add(name + "=" + System.getenv(name));
    }
    for (String path : System.getProperty("java.class.path", "").split(File.pathSeparator, -1)) {
      File jar = new File(path);
      facts.add(jar.getAbsolutePath() + " " + jar.length() + " " + jar.lastModified());
    }
    if (new File("/proc/self/ns/mnt").exists()) {
      facts.add(Files.readSymbolicLink(Path.of("/proc/self/ns/mnt")).toString());
      facts.add(Files.readSymbolicLink(Path.of("/proc/self/ns/net")).toString());
      addLines("/proc/self/status", facts);
      addLines("/proc/self/limits", facts);
    }
    return facts;
  }

  private static void addLines(String file, List<String> facts) throws IOException {
    try (InputStream content = new FileInputStream(file)) {
      for (String line : new String(content.readAllBytes(), UTF_8).split("\n", -1)) {
        for (String start : LINES_IN_PROC) {
          if (line.startsWith(start)) {
            facts.add(line);
          }
        }
      }
    }
  }
}
