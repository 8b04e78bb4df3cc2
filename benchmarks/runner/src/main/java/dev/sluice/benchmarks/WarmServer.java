package dev.sluice.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;

/**
 * A {@code sluice serve} with a socket of its own, so that only the warm contenders find it.
 *
 * @param folder what {@code SLUICE_SERVER} must name to reach it
 */
record WarmServer(Process process, Path folder) {
  /** Returns once it has warmed up, so that it takes no core from a timed run. */
  static WarmServer start() throws IOException {
    Path folder = Files.createTempDirectory("sluice-benchmark-server");
    var builder = new ProcessBuilder(Checkout.launcher(), "serve", "--verbose");
    builder.redirectErrorStream(true).environment().put("SLUICE_SERVER", folder.toString());
    Process process = builder.start();
    BufferedReader log = process.inputReader(UTF_8);
    if (log.lines().noneMatch(line -> line.contains("warmed up"))) {
      throw new IOException("sluice serve ended before it had warmed up");
    }
    var reader = new Thread(() -> discard(log));
    reader.setDaemon(true);
    reader.start();
    return new WarmServer(process, folder);
  }

  private static void discard(BufferedReader log) {
    try {
      log.transferTo(Writer.nullWriter());
    } catch (IOException closed) {
      // The server has ended.
    }
  }

  void stopAndDelete() throws IOException, InterruptedException {
    process.destroy();
    process.waitFor();
    FileUtils.deleteDirectory(folder.toFile());
  }
}
