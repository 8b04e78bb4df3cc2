package dev.sluice.flink.chain;

import static java.util.Objects.requireNonNull;

import dev.sluice.batch.Batch;
import dev.sluice.environment.MemoryPool;
import dev.sluice.flink.EmbeddedRun;
import dev.sluice.plan.Exchange;
import dev.sluice.plan.Plan;
import dev.sluice.plan.Task;
import dev.sluice.runtime.exchange.LocalExchange;
import dev.sluice.runtime.task.SubtaskHost;
import dev.sluice.runtime.task.Tally;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Gives a subtask of a {@link TaskChain} its local exchanges, and its part of the run. */
final class ChainHost implements SubtaskHost {
  private static final long MOST_BUFFER_BYTES = 256 << 10;

  /** How many times the senders' buffers fit in the pool. */
  private static final int POOL_PER_BUFFERS = 16;

  private final EmbeddedRun run;
  private final Task task;
  private final int index;
  private final ChainInvokable slot;
  private final Map<Integer, LocalExchange.Sender> senders = new HashMap<>();

  ChainHost(EmbeddedRun run, Task task, int index, TaskInputs inputs, ChainInvokable slot) {
    this.run = run;
    this.task = task;
    this.index = index;
    this.slot = slot;
    Plan plan = run.plan();
    List<Exchange> outputs = plan.exchangesFrom(task);
    long share = memory().fullShare(plan.parallelism() * outputs.size()) / POOL_PER_BUFFERS;
    for (Exchange output : outputs) {
      senders.put(
          output.id(), inputs.exchange(output).newSender(Math.min(MOST_BUFFER_BYTES, share)));
    }
  }

  /** Completes the subtask's part of each exchange. */
  void flush() {
    senders.values().forEach(LocalExchange.Sender::flush);
  }

  @Override
  public int index() {
    return index;
  }

  @Override
  public void send(Exchange exchange, int target, Batch batch) {
    requireNonNull(senders.get(exchange.id())).send(target, batch);
  }

  @Override
  public void publish(Tally tally) {
    run.publish(task, index, tally);
  }

  @Override
  public MemoryPool memory() {
    return run.environment().memory();
  }

  @Override
  public int holdersAtOnce() {
    return run.holdersAtOnce();
  }

  @Override
  public Path newSpillFolder() throws IOException {
    return Files.createTempDirectory(run.folder(), "sluice-spill-");
  }

  @Override
  public void checkRunning() {
    slot.checkRunning();
  }
}
