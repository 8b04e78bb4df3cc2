package dev.sluice.flink.engine;

import dev.sluice.environment.RunEnvironment;
import dev.sluice.failure.JobMistakes;
import dev.sluice.failure.Location;
import dev.sluice.job.Job;
import dev.sluice.plan.Plan;
import dev.sluice.runtime.task.Tally;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * See {@link Target#embedded()}.
 *
 * @param warm the cluster that runs share, if there is one
 */
record EmbeddedTarget(@Nullable WarmCluster warm) implements Target {
  @Override
  public boolean isCluster() {
    return false;
  }

  @Override
  public int parallelism() {
    return RunEnvironment.current().cores();
  }

  @Override
  public Target detached() {
    throw new JobMistakes(
        Location.NOWHERE,
        "--detach needs --target, since the embedded engine ends with the command");
  }

  @Override
  public Engine engine(
      Plan plan, List<Job.Setting> flinkSettings, @Nullable Consumer<Tally> watcher) {
    return new EmbeddedEngine(plan, flinkSettings, watcher, warm);
  }
}
