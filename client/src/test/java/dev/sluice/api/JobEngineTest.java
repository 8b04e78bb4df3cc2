package dev.sluice.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.UnixOperatingSystemMXBean;
import dev.sluice.environment.RunEnvironment;
import dev.sluice.failure.JobMistakes;
import dev.sluice.report.RunReport;
import dev.sluice.testing.Probe;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.filefilter.WildcardFileFilter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(240)
class JobEngineTest {
  private static final String SORT = "steps: [read: in.csv, sort: n, write: out.csv]";
  private static final int ROUNDS = Integer.getInteger("sluice.test.soak-rounds", 8);

  @TempDir private Path folder;

  /** What a run could leave behind in the process. */
  private record Level(int threads, long openFiles, long temporaryFiles, long reservedBytes) {
    static Level now() throws IOException {
      try (Stream<Path> temporary = Files.list(FileUtils.getTempDirectory().toPath())) {
        String ownLock = ProcessHandle.current().pid() + "-*.lock";
        return new Level(
            Thread.getAllStackTraces().size(),
            ((UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean())
                .getOpenFileDescriptorCount(),
            temporary
                .filter(each -> each.getFileName().toString().startsWith("sluice-engine-"))
                .map(
                    each ->
                        each.toFile()
                            .list(WildcardFileFilter.builder().setWildcards(ownLock).get()))
                .filter(locks -> locks != null && locks.length > 0)
                .count(),
            RunEnvironment.ofProcess().memory().reservedBytes());
      }
    }

    boolean exceeds(Level other) {
      return threads > other.threads
          || openFiles > other.openFiles
          || temporaryFiles > other.temporaryFiles
          || reservedBytes > other.reservedBytes;
    }
  }

  @Test
  void runsShareTheEngineUntilItIsClosed() throws Exception {
    Files.writeString(folder.resolve("in.csv"), "n\nb\na\n");
    JobEngine engine = JobEngine.open();
    JobRunner runner = engine.runner().parallelism(1);
    Probe.meeting.set(new CountDownLatch(2));
    String meeting = "steps: [read: in.csv, probe: {meets: true}]";

    FutureTask<RunReport> other = new FutureTask<>(() -> runner.run(job(meeting)));
    new Thread(other).start();
    runner.run(job(meeting));
    other.get();
    runner.run(job(SORT));
    engine.close();

    assertThat(folder.resolve("out.csv")).hasContent("n\na\nb");
    assertThatThrownBy(() -> runner.run(job(SORT))).hasMessage("the engine is closed");
  }

  @Test
  void mixedRunsLeaveNothingBehind() throws Exception {
    Files.writeString(folder.resolve("in.csv"), "n\n" + "b\na\n".repeat(5000));
    try (JobEngine engine = JobEngine.open()) {
      runOneOfEach(engine);
      Level first = Level.now();
      List<WeakReference<RunEnvironment>> environments = new ArrayList<>();

      for (int round = 0; round < ROUNDS; round++) {
        Probe.atFirstRows.set(
            () -> environments.add(new WeakReference<>(RunEnvironment.current())));
        runOneOfEach(engine);
      }

      // Idle threads take a second to end. The test's time limit fails it if they never do.
      while (Level.now().exceeds(first)
          || environments.stream().anyMatch(run -> run.get() != null)) {
        System.gc();
        Thread.sleep(100);
      }
      assertThat(environments).hasSize(ROUNDS);
    }
  }

  private void runOneOfEach(JobEngine engine) throws InterruptedException {
    JobRunner runner = engine.runner();
    runner.run(
        job(
            "steps: [read: in.csv, probe: {}, sort: n, write: a.parquet, {phase: 1, write:"
                + " a.csv}]"));
    runner.run(
        job("steps: [read: in.csv, write-db: {url: 'jdbc:sqlite:a.db', table: t, mode: replace}]"));
    engine.runner().flinkSetting("restart-strategy.type", "fixed-delay").run(job(SORT));
    assertThatThrownBy(
            () ->
                runner.run(
                    job(
                        "steps: [read: in.csv, sort: n, select: {types: {n: int32}}, write:"
                            + " b.csv]")))
        .isInstanceOf(JobFailedException.class);
    assertThatThrownBy(() -> runner.run(job("steps: [read: none.csv]")))
        .isInstanceOf(JobMistakes.class);
    Probe.atFirstRows.set(Thread.currentThread()::interrupt);
    assertThatThrownBy(
            () ->
                runner.run(
                    job(
                        "steps: [read: in.csv, sort: n, write: c.csv, probe: {gate: '%s'}]"
                            .formatted(folder))))
        .isInstanceOf(InterruptedException.class);
  }

  private JobText job(String yaml) {
    return new JobText(yaml, "job", folder);
  }
}
