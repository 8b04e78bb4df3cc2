package dev.sluice.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Runs other programs to their end. */
final class Processes {
  private Processes() {}

  /** Runs a command in a folder. Its output is shown only if it fails, in the exception. */
  static String run(Path folder, List<String> command) throws IOException, InterruptedException {
    var builder = new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true);
    // Keeps Spark from looking for a network interface.
    builder.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
    // A server that the user has running would make every time a warm one.
    builder.environment().put("SLUICE_SERVER", "off");
    Process process = builder.start();
    process.getOutputStream().close();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
    int status = process.waitFor();
    if (status != 0) {
      throw new IOException("a process ended with status " + status + ":\n" + output);
    }
    return output;
  }
}
