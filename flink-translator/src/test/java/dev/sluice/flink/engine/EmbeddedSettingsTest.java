package dev.sluice.flink.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.failure.Location;
import dev.sluice.job.Job;
import dev.sluice.plan.Plan;
import dev.sluice.testkit.Workbench;
import java.nio.file.Path;
import java.util.List;
import org.apache.flink.configuration.TaskManagerOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EmbeddedSettingsTest {
  private static final Job.Setting RESTARTS =
      new Job.Setting("restart-strategy.type", "fixed-delay", Location.NOWHERE);

  @Test
  void theCommitterOfManyTasksDoesNotMakeEverySlotLarge(@TempDir Path folder) {
    String job = "steps: [" + "{read: in.csv}, {sort: [k]}, ".repeat(12) + "]";
    Plan plan = new Workbench(folder).write("in.csv", "k\n1\n").plan(job, 16);

    assertThat(
            EmbeddedSettings.of(plan, List.of(RESTARTS))
                .get(TaskManagerOptions.NETWORK_MEMORY_MAX)
                .getMebiBytes())
        .isLessThan(600);
  }
}
