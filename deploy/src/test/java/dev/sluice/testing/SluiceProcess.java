package dev.sluice.testing;

import dev.sluice.cli.Launch;
import dev.sluice.testkit.Workbench;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Starts the command line in a process of its own, on the tests' class path. */
public final class SluiceProcess {
  /** The program that runs the tests. */
  public static final String JAVA =
      Path.of(System.getProperty("java.home"), "bin", "java").toString();

  private SluiceProcess() {}

  /** The words of a command that keeps its temporary files in the given folder. */
  public static List<String> command(Path temporary, String... arguments) {
    return command(List.of("-Djava.io.tmpdir=" + temporary), arguments);
  }

  /**
   * The words of a command with the given options for its JVM. It heeds Ctrl-C even if the tests
   * run in the background of a script, where that is ignored.
   */
  public static List<String> command(List<String> options, String... arguments) {
    List<String> words =
        new ArrayList<>(
            List.of(
                "env",
                "--default-signal=INT",
                JAVA,
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC"));
    // An empty entry at the end would put the working folder on the class path.
    words.addAll(List.of("-cp", System.getProperty("java.class.path").replaceFirst(":+$", "")));
    words.addAll(options);
    words.add(Launch.class.getName());
    words.addAll(List.of(arguments));
    return words;
  }

  /** What a process has open, as Linux names it. */
  public static List<String> openFiles(ProcessHandle process) throws IOException {
    List<String> open = new ArrayList<>();
    for (File descriptor : new File("/proc/" + process.pid() + "/fd").listFiles()) {
      try {
        open.add(Files.readSymbolicLink(descriptor.toPath()).toString());
      } catch (NoSuchFileException closedMeanwhile) {
        // It is not open, then.
      }
    }
    return open;
  }

  /** The lines of the kernel's tables for a process's TCP sockets. */
  public static List<String> tcpSockets(Process process) throws IOException {
    List<String> open = openFiles(process.toHandle());
    List<String> sockets = new ArrayList<>();
    for (String name : List.of("tcp", "tcp6")) {
      Path table = Path.of("/proc/" + process.pid() + "/net/" + name);
      sockets.addAll(Files.exists(table) ? Files.readAllLines(table) : List.of());
    }
    sockets.removeIf(line -> !open.contains("socket:[" + line.strip().split("\\s+", -1)[9] + "]"));
    return sockets;
  }

  public static Process start(Workbench bench, Path temporary, String... arguments)
      throws IOException {
    return new ProcessBuilder(command(temporary, arguments))
        .directory(bench.folder().toFile())
        .start();
  }
}
