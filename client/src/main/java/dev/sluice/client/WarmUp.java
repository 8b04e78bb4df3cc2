package dev.sluice.client;

import static java.util.Objects.requireNonNull;

import dev.sluice.failure.RunFailure;
import dev.sluice.flink.engine.TemporaryFolder;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Jobs that use the common steps and formats on rows of their own, in a temporary folder. */
final class WarmUp implements AutoCloseable {
  /** The planner and Flink need many runs to get compiled, and a kernel many rows. */
  private static final int SMALL_RUNS = 60;

  private static final int LARGE_RUNS = 2;

  private final TemporaryFolder folder = TemporaryFolder.create();

  /** A quick job, which loads most classes. */
  Path first() {
    return unpack("small.yaml");
  }

  /** The others, in order. */
  List<Path> rest() {
    List<Path> jobs = new ArrayList<>(List.of(unpack("rows.yaml")));
    jobs.addAll(Collections.nCopies(LARGE_RUNS, unpack("large.yaml")));
    jobs.addAll(Collections.nCopies(LARGE_RUNS, unpack("query.yaml")));
    jobs.addAll(Collections.nCopies(SMALL_RUNS, unpack("small-query.yaml")));
    jobs.addAll(Collections.nCopies(SMALL_RUNS, folder.path().resolve("small.yaml")));
    return jobs;
  }

  @Override
  public void close() {
    folder.close();
  }

  private Path unpack(String name) {
    Path job = folder.path().resolve(name);
    try (InputStream text = requireNonNull(WarmUp.class.getResourceAsStream("warm-up/" + name))) {
      Files.copy(text, job);
      return job;
    } catch (IOException e) {
      throw RunFailure.of("cannot write to the temporary folder", e);
    }
  }
}
