package dev.sluice.flink.chain;

import dev.sluice.flink.EmbeddedRun;
import org.apache.flink.runtime.execution.CancelTaskException;
import org.apache.flink.runtime.execution.Environment;
import org.apache.flink.runtime.jobgraph.tasks.AbstractInvokable;

/** What Flink runs in each slot of a {@link TaskChain}'s vertex. */
public final class ChainInvokable extends AbstractInvokable {
  private final ChainedJob job;
  private volatile boolean isCancelled;

  public ChainInvokable(Environment environment) {
    super(environment);
    this.job = ChainedJob.of(environment);
  }

  @Override
  public void invoke() {
    try {
      run().environment().run(() -> job.chainOf(getEnvironment()).work(this));
    } catch (Error e) {
      // For some errors Flink would halt the process, and with it all other runs.
      throw new IllegalStateException(e);
    }
  }

  /** Flink also interrupts the thread. */
  @Override
  public void cancel() {
    isCancelled = true;
  }

  void checkRunning() {
    if (isCancelled || run().isClosed()) {
      throw new CancelTaskException();
    }
  }

  EmbeddedRun run() {
    return job.run();
  }
}
