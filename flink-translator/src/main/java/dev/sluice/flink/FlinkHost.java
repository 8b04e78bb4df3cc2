package dev.sluice.flink;

import dev.sluice.batch.Batch;
import dev.sluice.environment.MemoryPool;
import dev.sluice.environment.RunEnvironment;
import dev.sluice.plan.Exchange;
import dev.sluice.plan.Plan;
import dev.sluice.plan.Task;
import dev.sluice.runtime.task.SubtaskHost;
import dev.sluice.runtime.task.Tally;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.apache.flink.api.common.functions.RuntimeContext;
import org.apache.flink.configuration.TaskManagerOptions;
import org.apache.flink.runtime.execution.CancelTaskException;
import org.apache.flink.runtime.execution.Environment;
import org.apache.flink.streaming.api.operators.Output;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.runtime.tasks.StreamTask;
import org.apache.flink.util.OutputTag;
import org.jspecify.annotations.Nullable;

/** Gives a subtask that has a vertex to itself Flink's exchanges, accumulators and metrics. */
final class FlinkHost implements SubtaskHost {

  private final Plan plan;
  private final Task task;
  private final StreamTask<?, ?> flinkTask;
  private final Environment environment;
  private final @Nullable EmbeddedRun embedded;
  private final StepMetrics metrics = new StepMetrics();
  private final Output<StreamRecord<Message>> output;
  private final Map<Integer, OutputTag<Message>> tagsByCarrier = new HashMap<>();
  private final TallyAccumulator accumulator = new TallyAccumulator();

  FlinkHost(
      Plan plan,
      Task task,
      Carriers carriers,
      StreamTask<?, ?> flinkTask,
      Output<StreamRecord<Message>> output) {
    this.plan = plan;
    this.task = task;
    this.flinkTask = flinkTask;
    this.environment = flinkTask.getEnvironment();
    this.embedded = EmbeddedRun.withId(plan.graph().run().id()).orElse(null);
    this.output = output;
    plan.exchangesFrom(task).stream()
        .filter(exchange -> carriers.of(exchange).id() == exchange.id())
        .forEach(exchange -> tagsByCarrier.put(exchange.id(), carriers.tagOf(exchange)));
  }

  void register(RuntimeContext context) {
    if (embedded == null) {
      context.addAccumulator(TallyAccumulator.NAME, accumulator);
      metrics.register(plan, task, context);
    }
  }

  @Override
  public int index() {
    return environment.getTaskInfo().getIndexOfThisSubtask();
  }

  @Override
  public void send(Exchange exchange, int target, Batch batch) {
    OutputTag<Message> tag = tagsByCarrier.get(exchange.id());
    if (tag == null) {
      return; // Its carrier is sent the same batch.
    }
    try {
      output.collect(tag, new StreamRecord<>(new Message.Rows(exchange.id(), target, batch)));
    } catch (UncheckedIOException e) {
      // The exchange has failed, so this must not pass for the sending step's own file or database.
      throw FailureCarrier.forFlink(e);
    }
  }

  @Override
  public void publish(Tally tally) {
    if (embedded == null) {
      accumulator.replace(tally);
      metrics.update(tally);
    } else {
      embedded.publish(task, index(), tally);
    }
  }

  @Override
  public MemoryPool memory() {
    return RunEnvironment.current().memory();
  }

  /** A slot runs one subtask at a time, and on a cluster any other slot may be some other job's. */
  @Override
  public int holdersAtOnce() {
    return embedded == null
        ? environment.getTaskManagerInfo().getConfiguration().get(TaskManagerOptions.NUM_TASK_SLOTS)
        : embedded.holdersAtOnce();
  }

  @Override
  public Path newSpillFolder() throws IOException {
    // Only its owner may enter a temporary folder.
    File place = environment.getIOManager().createChannel().getPathFile();
    return Files.createTempDirectory(place.getParentFile().toPath(), "sluice-spill-");
  }

  @Override
  public void checkRunning() {
    if (flinkTask.isCanceled()) {
      throw new CancelTaskException();
    }
  }
}
