package dev.sluice.flink.engine;

import dev.sluice.environment.RunEnvironment;
import dev.sluice.flink.FlinkSettings;
import dev.sluice.flink.Fragment;
import dev.sluice.job.Job;
import dev.sluice.plan.Plan;
import dev.sluice.plan.Task;
import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.configuration.JobManagerOptions;
import org.apache.flink.configuration.MemorySize;
import org.apache.flink.configuration.NettyShuffleEnvironmentOptions;
import org.apache.flink.configuration.ResourceManagerOptions;
import org.apache.flink.configuration.RestartStrategyOptions;
import org.apache.flink.configuration.RpcOptions;
import org.apache.flink.configuration.TaskManagerOptions;

/** Sizes an embedded cluster for this JVM's heap, and for one plan or for many. */
final class EmbeddedSettings {
  /** Four of the widest jobs can share a cluster, or sixteen that have one branch. */
  private static final int SHARED_SLOTS_PER_CORE = 16;

  /** More independent branches than this take turns, so that each has enough memory. */
  private static final int MOST_TASKS_AT_ONCE = 4;

  /** The batches in flight are outside the pool, and each running subtask has its own. */
  private static final long HEAP_BYTES_PER_SLOT = 48 << 20;

  /** The only edges of a chained job are the gates between its phases, which carry nothing. */
  private static final int GATE_BUFFER_BYTES = 4 << 10;

  private static final int GATE_BUFFERS = 8;

  private static final int BUFFER_BYTES = 32 << 10;
  private static final int BUFFERS_PER_OUTPUT = 64;
  private static final int BUFFERS_PER_CHANNEL = 4;
  private static final int BUFFERS_PER_INPUT = 2;

  /** Enough for one partition of each kind, to tasks of one subtask and of many. */
  private static final int LEAST_OUTPUTS = 6;

  private static final int OUTPUTS_PER_FRAGMENT_SLOT = 6;
  private static final long LEAST_MANAGED_BYTES_PER_SLOT = 64 << 20;

  private EmbeddedSettings() {}

  /** The settings of a run, and of a cluster that it has to itself. */
  static Configuration of(Plan plan, List<Job.Setting> given) {
    int slots = slots(plan);
    boolean isChained =
        chainsTasks(
            plan, FlinkSettings.forJob(plan, FlinkSettings.with(new Configuration(), given)));
    Configuration sized = isChained ? forGates(slots) : forExchanges(plan, slots);
    Configuration settings = FlinkSettings.forJob(plan, FlinkSettings.with(sized, given));
    return isChained ? withPlainScheduler(settings) : settings;
  }

  /** The settings of a cluster that chained jobs share. */
  static Configuration shared(int slots) {
    return withPlainScheduler(forGates(slots));
  }

  static int sharedSlots() {
    return SHARED_SLOTS_PER_CORE * RunEnvironment.current().cores();
  }

  /** Whether a run needs nothing of its cluster that {@link #shared} lacks. */
  static boolean fitsSharedCluster(Plan plan, List<Job.Setting> given) {
    return Fragment.stepsIn(plan).isEmpty()
        && given.stream().allMatch(setting -> setting.key().equals(CoreOptions.TMP_DIRS.key()));
  }

  /**
   * Whether the job can be a {@link ChainedJob}. Flink's own operators need Flink's exchanges, and
   * so does a restart, which reads an exchange again.
   */
  static boolean chainsTasks(Plan plan, Configuration settings) {
    String restarts = settings.getOptional(RestartStrategyOptions.RESTART_STRATEGY).orElse("none");
    return Fragment.stepsIn(plan).isEmpty()
        && RestartStrategyOptions.RestartStrategyType.NO_RESTART_STRATEGY
            .getAllAvailableValues()
            .contains(restarts.toLowerCase(Locale.ROOT));
  }

  private static Configuration forGates(int slots) {
    Configuration settings = forSlots(slots, new MemorySize(0));
    setBuffers(settings, GATE_BUFFER_BYTES, GATE_BUFFERS, 4 * GATE_BUFFERS * slots);
    return settings;
  }

  private static Configuration forExchanges(Plan plan, int slots) {
    Configuration settings = forSlots(slots, managedMemory(plan, slots));
    settings.set(FlinkSettings.MOST_PARTITIONS, mostOutputs(plan, slots));
    // A channel within one process reads its producer's buffers, and needs none of its own.
    settings.set(
        NettyShuffleEnvironmentOptions.NETWORK_READ_MAX_REQUIRED_BUFFERS_PER_GATE,
        BUFFERS_PER_INPUT);
    setBuffers(settings, BUFFER_BYTES, BUFFERS_PER_OUTPUT, buffersAtOnce(plan, slots));
    return settings;
  }

  private static Configuration forSlots(int slots, MemorySize managedMemory) {
    Configuration settings = new Configuration();
    settings.set(TaskManagerOptions.NUM_TASK_SLOTS, slots);
    settings.set(TaskManagerOptions.MANAGED_MEMORY_SIZE, managedMemory);
    settings.set(TaskManagerOptions.NETWORK_BATCH_SHUFFLE_READ_MEMORY, MemorySize.ofMebiBytes(16));
    // Exchanged rows are already compact, and they go to a local disk.
    settings.set(
        NettyShuffleEnvironmentOptions.SHUFFLE_COMPRESSION_CODEC,
        NettyShuffleEnvironmentOptions.CompressionCodec.NONE);
    // Within one process a late answer means a busy machine, never a lost peer.
    settings.set(RpcOptions.ASK_TIMEOUT_DURATION, Duration.ofMinutes(10));
    // Flink would wait 50 ms for more requests before it hands out a slot.
    settings.set(ResourceManagerOptions.REQUIREMENTS_CHECK_DELAY, Duration.ZERO);
    // A cancelled task may still be publishing, and Flink would end it after three minutes.
    settings.set(TaskManagerOptions.TASK_CANCELLATION_TIMEOUT, Duration.ZERO);
    return settings;
  }

  /** With no rows in a job's edges, the adaptive scheduler has nothing to adapt to. */
  private static Configuration withPlainScheduler(Configuration settings) {
    return settings.set(JobManagerOptions.SCHEDULER, JobManagerOptions.SchedulerType.Default);
  }

  /** Every exchange blocks, so subtasks for which there is no slot simply take turns. */
  private static int slots(Plan plan) {
    int tasks = Math.min(MOST_TASKS_AT_ONCE, Math.max(1, plan.mostAtOnce(task -> true)));
    long affordable = RunEnvironment.current().memory().heapBytes() / HEAP_BYTES_PER_SLOT;
    return (int) Math.max(1, Math.min(affordable, (long) tasks * plan.parallelism()));
  }

  /** Steps hold rows on the heap. Only Flink's own operators, in a fragment, use managed memory. */
  private static MemorySize managedMemory(Plan plan, int slots) {
    long forFragments =
        Math.max(
            RunEnvironment.current().memory().heapBytes() / 4,
            slots * LEAST_MANAGED_BYTES_PER_SLOT);
    return new MemorySize(Fragment.stepsIn(plan).isEmpty() ? 0 : forFragments);
  }

  private static void setBuffers(Configuration settings, int bytes, int perOutput, int count) {
    MemorySize network = new MemorySize((long) bytes * count);
    settings.set(TaskManagerOptions.MEMORY_SEGMENT_SIZE, new MemorySize(bytes));
    settings.set(TaskManagerOptions.NETWORK_MEMORY_MIN, network);
    settings.set(TaskManagerOptions.NETWORK_MEMORY_MAX, network);
    settings.set(NettyShuffleEnvironmentOptions.NETWORK_SORT_SHUFFLE_MIN_BUFFERS, perOutput);
  }

  /** Enough for the neediest subtasks to fill the slots. They are all allocated at the start. */
  private static int buffersAtOnce(Plan plan, int slots) {
    int forFragments =
        Fragment.stepsIn(plan).isEmpty()
            ? 0
            : slots * OUTPUTS_PER_FRAGMENT_SLOT * buffersPerOutput(plan);
    return plan.tasks().stream()
        .flatMap(
            task ->
                Collections.nCopies(plan.parallelismOf(task), buffersPerSubtask(plan, task, slots))
                    .stream())
        .sorted(Comparator.reverseOrder())
        .limit(slots)
        .reduce(forFragments, Integer::sum);
  }

  private static int buffersPerSubtask(Plan plan, Task task, int slots) {
    int outputs = Math.min(plan.exchangesFrom(task).size(), mostOutputs(plan, slots));
    return task.inputs().size() * BUFFERS_PER_INPUT + outputs * buffersPerOutput(plan);
  }

  /**
   * Buffers lie outside the heap, but the JVM limits them by its size. They get a third of that.
   */
  private static int mostOutputs(Plan plan, int slots) {
    long buffers = RunEnvironment.current().memory().heapBytes() / 3 / BUFFER_BYTES;
    return (int) Math.max(LEAST_OUTPUTS, buffers / slots / buffersPerOutput(plan));
  }

  private static int buffersPerOutput(Plan plan) {
    return Math.max(BUFFERS_PER_OUTPUT, BUFFERS_PER_CHANNEL * plan.parallelism());
  }
}
