package dev.sluice.flink;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.environment.MemoryPool;
import dev.sluice.environment.Reservation;
import dev.sluice.environment.RunEnvironment;
import dev.sluice.testing.Probe;
import dev.sluice.testkit.Workbench;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;

/** A job on the MiniCluster, while others hold nearly all of the process's memory. */
@Isolated
class SpillOnFlinkTest {
  private static final int ROWS = 40_000;
  private static final String PADDING = "x".repeat(200);

  private final MemoryPool pool = RunEnvironment.current().memory();
  private final Reservation others = pool.reserve();

  @BeforeEach
  void leaveAFewMegabytes() {
    others.resize(pool.heapBytes() / 2 - (6 << 20));
  }

  @AfterEach
  void giveThemBack() {
    others.close();
  }

  private static String csv(IntUnaryOperator key) {
    return IntStream.range(0, ROWS)
        .mapToObj(row -> key.applyAsInt(row) + "," + PADDING + "\n")
        .collect(joining("", "n,text\n", ""));
  }

  @Test
  void aSortSpillsToFlinksTemporaryFolderAndLeavesNothing(
      @TempDir Path folder, @TempDir Path temporary) {
    List<Path> whileMerging = new CopyOnWriteArrayList<>();
    Probe.atFirstRows.set(
        () -> {
          try (Stream<Path> files = Files.walk(temporary)) {
            files.forEach(whileMerging::add);
          }
        });
    Workbench bench = new FlinkWorkbench(folder).write("in.csv", csv(row -> row * 7919 % ROWS));

    bench
        .run(
            """
            flink: {io.tmp.dirs: '%s'}
            steps:
              - read: {path: in.csv, types: {n: int32}}
              - sort: [n]
              - probe: {}
              - write: out.csv
            """
                .formatted(temporary),
            "--parallelism",
            "1")
        .succeeded();

    assertThat(whileMerging)
        .anyMatch(file -> file.toString().matches(".*/sluice-engine-[^/]+/sluice-spill-\\d+"));
    assertThat(folder.resolve("out.csv")).hasContent(csv(row -> row));
    assertThat(temporary).isEmptyDirectory();
  }
}
