package dev.sluice.runtime.task;

import static java.util.Objects.requireNonNull;

import dev.sluice.batch.AbsentVector;
import dev.sluice.batch.Batch;
import dev.sluice.batch.BatchCodec;
import dev.sluice.batch.ByteSink;
import dev.sluice.batch.ByteSource;
import dev.sluice.batch.BytesVector;
import dev.sluice.batch.ObjectBatch;
import dev.sluice.batch.Segment;
import dev.sluice.batch.Values;
import dev.sluice.batch.Vector;
import dev.sluice.batch.Words;
import dev.sluice.environment.MemoryPool;
import dev.sluice.plan.Exchange;
import dev.sluice.plan.Plan;
import dev.sluice.plan.PlanNode;
import dev.sluice.plan.Task;
import dev.sluice.step.Kernel;
import dev.sluice.step.KernelContext;
import dev.sluice.step.Link;
import dev.sluice.type.Type;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The kernel of a {@link NestedStage}, and the host of the nested tasks of its depth. What is meant
 * for a deeper task is passed on unopened.
 */
final class NestedTasks implements Kernel, SubtaskHost {
  /**
   * A way into a task: an exchange, or the source of an input.
   *
   * @param wanted the columns that a source must have
   */
  private record Channel(Task task, int depth, int port, int source, BitSet wanted) {}

  private final Plan plan;
  private final int depth;
  private final RunningNode stage;
  private final Map<Task, Integer> depths;

  /** By the id of an exchange, or the complement of an input's number. */
  private final Map<Integer, Channel> channels = new HashMap<>();

  private final Map<Task, Subtask> subtasks = new LinkedHashMap<>();
  private final SubtaskResources resources = new SubtaskResources(this::newSpillFolder);

  NestedTasks(NestedJob job, int depth, RunningNode stage) {
    this.plan = job.plan();
    this.depth = depth;
    this.stage = stage;
    this.depths = job.depths();
    depths.forEach(this::addChannels);
  }

  private void addChannels(Task task, int taskDepth) {
    for (Exchange input : task.inputs()) {
      channels.put(
          input.id(), new Channel(task, taskDepth, NestedStage.portFor(input), -1, new BitSet()));
    }
    for (PlanNode node : plan.nodesOf(task)) {
      if (node.outputs() instanceof PlanNode.Outputs.Known known) {
        NestedJob.inputOf(node)
            .ifPresent(
                input ->
                    channels.put(
                        ~input,
                        new Channel(
                            task, taskDepth, NestedStage.MAIN, node.id(), known.wanted().get(0))));
      }
    }
  }

  NestedTasks opened() {
    depths.forEach(
        (task, taskDepth) -> {
          if (taskDepth == depth && index() < plan.parallelismOf(task)) {
            subtasks.put(task, resources.add(Subtask.of(plan, task, this)));
          }
        });
    try {
      end(Link.Role.FACT);
    } catch (RuntimeException | Error failure) {
      close();
      throw failure;
    }
    return this;
  }

  KernelContext stage() {
    return stage;
  }

  @Override
  public void accept(int input, Batch batch) {
    if (depth == 0) {
      acceptInput(~input, batch);
      return;
    }
    BytesVector packed = batch.column(1).asBytes();
    int id = (int) batch.column(0).asLongs().values()[0];
    Channel channel = requireNonNull(channels.get(id));
    if (channel.depth == depth) {
      byte[] bytes =
          Arrays.copyOfRange(packed.data(), packed.starts()[0], packed.ends()[0] + Words.SLACK);
      deliver(id, channel, BatchCodec.decode(new ByteSource(bytes)));
    } else {
      stage.emit(portTo(channel), batch);
    }
  }

  private void acceptInput(int id, Batch batch) {
    Channel channel = channels.get(id);
    if (channel != null && channel.depth == 0) {
      deliver(id, channel, batch);
    } else if (channel != null) {
      Vector[] columns = new Vector[batch.width()];
      Arrays.setAll(
          columns,
          column -> channel.wanted.get(column) ? batch.column(column) : AbsentVector.INSTANCE);
      pack(id, index(), batch.withColumns(columns));
    }
  }

  private void deliver(int id, Channel channel, Batch batch) {
    Subtask subtask = subtasks.get(channel.task);
    if (id < 0) {
      requireNonNull(subtask)
          .read(new SplitAssignment(channel.source, new NestedJob.Rows(batch), 0));
    } else if (subtask != null) {
      subtask.accept(id, batch);
    }
  }

  private void pack(int id, int target, Batch batch) {
    ByteSink bytes = new ByteSink(0);
    BatchCodec.encode(batch, bytes);
    Vector[] columns = {
      Values.vectorOf(Type.INT64, List.of((long) id)),
      new BytesVector(bytes.bytes(), new int[] {0}, new int[] {bytes.size()}, Vector.NO_NULLS)
    };
    stage.send(
        portTo(requireNonNull(channels.get(id))), target, Batch.of(columns, 1, Segment.START, 0));
  }

  /**
   * Until the last stage before its task, a batch waits as main input, so that it is not copied.
   */
  private int portTo(Channel channel) {
    return channel.depth == depth + 1 ? channel.port : NestedStage.MAIN;
  }

  @Override
  public void sideInputsEnded() {
    end(Link.Role.SIDE);
  }

  @Override
  public void finish() {
    end(Link.Role.MAIN);
  }

  private void end(Link.Role role) {
    subtasks.values().forEach(subtask -> subtask.end(role));
  }

  @Override
  public void close() {
    resources.closeAll();
  }

  @Override
  public int index() {
    return stage.subtask();
  }

  @Override
  public void send(Exchange exchange, int target, Batch batch) {
    if (!exchange.carries(Exchange.Control.TO_COMMITTER)) {
      pack(exchange.id(), exchange.routing() == Link.Routing.GATHERED ? 0 : target, batch);
    } else if (ObjectBatch.open(batch, ToCommitter.class) instanceof ToCommitter.Figures figures) {
      Tally tally = figures.tally();
      stage.count(Tally.ERROR_ROWS, tally.figure(stage.stepId(), Tally.ERROR_ROWS));
      tally.answers().forEach(stage::answer);
      tally.notices().forEach(stage::relay);
    }
  }

  @Override
  public MemoryPool memory() {
    return stage.host().memory();
  }

  @Override
  public int holdersAtOnce() {
    return stage.host().holdersAtOnce() * subtasks.size();
  }

  @Override
  public Path newSpillFolder() throws IOException {
    return stage.host().newSpillFolder();
  }

  /** The stage has its own figures. */
  @Override
  public void publish(Tally tally) {}

  @Override
  public void checkRunning() {
    stage.host().checkRunning();
  }
}
