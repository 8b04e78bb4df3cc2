package dev.sluice.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.environment.RunEnvironment;
import dev.sluice.flink.engine.Cancelled;
import dev.sluice.flink.engine.Engine;
import dev.sluice.flink.engine.Outcome;
import dev.sluice.flink.engine.Target;
import dev.sluice.job.Job;
import dev.sluice.plan.Plan;
import dev.sluice.runtime.task.Tally;
import dev.sluice.server.Wire.Kind;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The server's engine for one guest. It keeps the client told of what would be known if it died.
 */
final class WatchedTarget implements Target {
  private final Target target;
  private final RunEnvironment environment;
  private final Replies client;
  private @Nullable Engine engine;
  private String lastWord = "";

  WatchedTarget(Target target, RunEnvironment environment, Replies client) {
    this.target = target;
    this.environment = environment;
    this.client = client;
  }

  /** Whether a job has got as far as the engine. None does once the guest is cancelled. */
  synchronized boolean hasStarted() {
    return engine != null;
  }

  synchronized boolean mayBePublishing() {
    return engine != null && engine.mayBePublishing();
  }

  @Override
  public boolean isCluster() {
    return target.isCluster();
  }

  @Override
  public int parallelism() {
    return target.parallelism();
  }

  @Override
  public Target detached() {
    return target.detached();
  }

  @Override
  public synchronized Engine engine(
      Plan plan, List<Job.Setting> flinkSettings, @Nullable Consumer<Tally> watcher) {
    if (environment.isCancelled()) {
      throw new Cancelled();
    }
    Consumer<Tally> telling = tally -> tell(Outcome.accountIfLost(plan, tally));
    engine =
        target.engine(plan, flinkSettings, watcher == null ? telling : telling.andThen(watcher));
    return engine;
  }

  /** The engine makes one call at a time. */
  private void tell(String account) {
    if (!account.equals(lastWord)) {
      lastWord = account;
      client.send(Kind.LAST_WORD, account.getBytes(UTF_8));
    }
  }
}
