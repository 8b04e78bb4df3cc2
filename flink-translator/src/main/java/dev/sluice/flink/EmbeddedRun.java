package dev.sluice.flink;

import dev.sluice.environment.RunEnvironment;
import dev.sluice.plan.Plan;
import dev.sluice.plan.PlanNode;
import dev.sluice.plan.Task;
import dev.sluice.runtime.task.Tally;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Consumer;
import org.apache.flink.runtime.execution.CancelTaskException;
import org.jspecify.annotations.Nullable;

/**
 * What the subtasks of a run in this process get from the engine and tell it, without passing
 * through Flink: the environment, a temporary folder and the tally.
 */
public final class EmbeddedRun implements AutoCloseable {
  private static final Map<String, EmbeddedRun> BY_ID = new ConcurrentHashMap<>();

  private final Plan plan;
  private final RunEnvironment environment;
  private final Path folder;
  private final int slots;
  private final @Nullable Consumer<Tally> watcher;

  /** The latest of each subtask, in the order of the plan. */
  private final Map<Long, Tally> tallies = new ConcurrentSkipListMap<>();

  private volatile boolean isClosed;

  /**
   * Makes a run known to its subtasks, until it is closed.
   *
   * @param slots how many subtasks run at once
   * @param watcher gets the tally before each stage of a commit, which waits for it
   */
  public EmbeddedRun(
      Plan plan,
      RunEnvironment environment,
      Path folder,
      int slots,
      @Nullable Consumer<Tally> watcher) {
    this.plan = plan;
    this.environment = environment;
    this.folder = folder;
    this.slots = slots;
    this.watcher = watcher;
    BY_ID.put(plan.graph().run().id(), this);
  }

  /** Empty if this process is part of a cluster. */
  static Optional<EmbeddedRun> withId(String runId) {
    return Optional.ofNullable(BY_ID.get(runId));
  }

  public Plan plan() {
    return plan;
  }

  public RunEnvironment environment() {
    return environment;
  }

  /** For rows that do not fit in memory. Only its owner may enter it. */
  public Path folder() {
    return folder;
  }

  public int slots() {
    return slots;
  }

  /** See {@link SubtaskHost#holdersAtOnce}. */
  public int holdersAtOnce() {
    return Math.min(slots, plan.mostAtOnce(this::holdsRows) * plan.parallelism());
  }

  /** Puts a subtask's latest figures in place of the ones before. */
  public void publish(Task task, int subtask, Tally tally) {
    tallies.put((long) task.id() << Integer.SIZE | subtask, tally);
    if (isClosed && tally.isPublishing()) {
      throw new CancelTaskException();
    }
    if (task.isCommitter()) {
      tellWatcher();
    }
  }

  /** One thread does so at a time, so that the watcher never gets an older tally after a newer. */
  public synchronized void tellWatcher() {
    if (watcher != null) {
      watcher.accept(tally());
    }
  }

  /** The figures of all subtasks so far. */
  public Tally tally() {
    return tallies.values().stream().reduce(Tally.EMPTY, Tally::plus);
  }

  public boolean isClosed() {
    return isClosed;
  }

  /** From now on no commit begins to publish, so the tally tells of all that may have. */
  @Override
  public void close() {
    isClosed = true;
    BY_ID.remove(plan.graph().run().id());
  }

  private boolean holdsRows(Task task) {
    return plan.nodesOf(task).stream().anyMatch(node -> node.is(PlanNode.Trait.HOLDS_ROWS));
  }
}
