package dev.sluice.flink.chain;

import static java.util.Objects.requireNonNull;

import dev.sluice.flink.EmbeddedRun;
import dev.sluice.plan.Plan;
import dev.sluice.plan.Task;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.flink.api.common.JobID;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ConfigOptions;
import org.apache.flink.runtime.execution.Environment;
import org.apache.flink.runtime.io.network.partition.ResultPartitionType;
import org.apache.flink.runtime.jobgraph.DistributionPattern;
import org.apache.flink.runtime.jobgraph.IntermediateDataSetID;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.runtime.jobgraph.JobGraphBuilder;
import org.apache.flink.runtime.jobgraph.JobVertex;
import org.apache.flink.runtime.jobmanager.scheduler.SlotSharingGroup;

/**
 * The Flink job for a plan whose subtasks all run in this process, and never restart.
 *
 * <p>A vertex costs a cold JVM tens of milliseconds, and each of its exchanges network buffers and
 * files. So the tasks of a phase are one vertex, a {@link TaskChain}. A committer that a later
 * phase waits for is a vertex of its own, and Flink's edges, which carry nothing, keep those in
 * order.
 */
public final class ChainedJob implements AutoCloseable {
  private static final ConfigOption<Integer> CHAIN =
      ConfigOptions.key("sluice.chain").intType().noDefaultValue();

  private static final Map<JobID, ChainedJob> RUNNING = new ConcurrentHashMap<>();

  private final JobID id = new JobID();
  private final EmbeddedRun run;
  private final TaskInputs inputs;
  private final List<TaskChain> chains = new ArrayList<>();

  /** Prepares a job, which must be closed once Flink has ended it. */
  public ChainedJob(EmbeddedRun run) {
    this.run = run;
    Plan plan = run.plan();
    this.inputs = new TaskInputs(plan, run.environment().memory(), run.folder());
    List<Task> tasks = plan.tasks();
    int start = 0;
    for (Task task : tasks.subList(0, Math.max(0, tasks.size() - 1))) {
      if (task.isCommitter()) {
        chains.add(new TaskChain(plan, tasks.subList(start, task.id()), inputs));
        chains.add(new TaskChain(plan, List.of(task), inputs));
        start = task.id() + 1;
      }
    }
    chains.add(new TaskChain(plan, tasks.subList(start, tasks.size()), inputs));
    RUNNING.put(id, this);
  }

  /** The job that a subtask belongs to. */
  static ChainedJob of(Environment subtask) {
    return requireNonNull(RUNNING.get(subtask.getJobID()));
  }

  EmbeddedRun run() {
    return run;
  }

  TaskChain chainOf(Environment subtask) {
    return chains.get(subtask.getTaskConfiguration().get(CHAIN));
  }

  public JobGraph graph() {
    SlotSharingGroup sharing = new SlotSharingGroup();
    List<JobVertex> vertices = new ArrayList<>();
    for (TaskChain chain : chains) {
      JobVertex vertex = new JobVertex(chain.name());
      vertex.setInvokableClass(ChainInvokable.class);
      vertex.setParallelism(chain.parallelism(run.slots()));
      vertex.setSlotSharingGroup(sharing);
      vertex.getConfiguration().set(CHAIN, vertices.size());
      if (!vertices.isEmpty()) {
        vertex.connectNewDataSetAsInput(
            vertices.get(vertices.size() - 1),
            DistributionPattern.ALL_TO_ALL,
            ResultPartitionType.BLOCKING,
            new IntermediateDataSetID(),
            /* isBroadcast= */ true,
            /* isForward= */ false);
      }
      vertices.add(vertex);
    }
    return JobGraphBuilder.newBatchJobGraphBuilder()
        .setJobId(id)
        .setJobName(run.plan().name())
        .addJobVertices(vertices)
        .build();
  }

  @Override
  public void close() {
    RUNNING.remove(id);
    inputs.close();
  }
}
