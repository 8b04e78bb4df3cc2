package dev.sluice.engine;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testing.CommandWorkbench;
import dev.sluice.testing.SluiceProcess;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** What only shows in a process of its own. */
@EnabledOnOs(OS.LINUX)
class ProcessTest {
  @Test
  @Timeout(300)
  void aRunListensOnNoPortAndASignalRemovesWhatItStaged(
      @TempDir Path folder, @TempDir Path temporary) throws Exception {
    CommandWorkbench bench =
        new CommandWorkbench(folder)
            .write("in.csv", "a\n" + "some text\n".repeat(200_000))
            .write("out.csv", "old\n")
            .write(
                "job.yaml",
                "steps: [{read: in.csv}, {write: out.csv}, {filter: \"a = 'last'\"}, {probe:"
                    + " {hangs: rows}}]");
    Files.writeString(folder.resolve("in.csv"), "last\n", StandardOpenOption.APPEND);
    Process run = SluiceProcess.start(bench, temporary, "run", "job.yaml");
    try {
      assertThat(run.inputReader().readLine()).isEqualTo("hanging");
      assertThat(bench.files().get(0)).startsWith(".sluice-");
      assertThat(Files.getPosixFilePermissions(folder.resolve(bench.files().get(0))))
          .isEqualTo(PosixFilePermissions.fromString("rwx------"));
      assertThat(SluiceProcess.tcpSockets(run)).isEmpty();

      run.toHandle().destroy();

      assertThat(run.errorReader().lines().collect(joining("\n")))
          .contains("failed")
          .doesNotContain("\tat ", "org.apache.flink");
      assertThat(run.waitFor()).isEqualTo(143);
      assertThat(bench.files()).containsExactly("in.csv", "job.yaml", "out.csv");
      assertThat(bench.read("out.csv")).isEqualTo("old\n");
      assertThat(temporary).isEmptyDirectory();
    } finally {
      run.destroyForcibly();
    }
  }
}
