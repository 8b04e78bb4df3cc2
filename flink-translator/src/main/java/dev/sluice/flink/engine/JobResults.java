package dev.sluice.flink.engine;

import dev.sluice.failure.SluiceException;
import dev.sluice.flink.TallyAccumulator;
import dev.sluice.runtime.task.Tally;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.apache.flink.api.common.accumulators.AccumulatorHelper;
import org.apache.flink.runtime.jobmaster.JobResult;
import org.jspecify.annotations.Nullable;

/** Reads what Flink says about a job. */
final class JobResults {
  private JobResults() {}

  /** Waits for the result. Meanwhile the watcher, if there is one, gets the tally at intervals. */
  static JobResult await(
      Future<JobResult> result,
      long pollMillis,
      @Nullable Consumer<Tally> watcher,
      Callable<Tally> liveTally)
      throws ExecutionException, InterruptedException {
    while (watcher != null) {
      try {
        return result.get(pollMillis, TimeUnit.MILLISECONDS);
      } catch (TimeoutException stillRunning) {
        try {
          watcher.accept(liveTally.call());
        } catch (InterruptedException e) {
          throw e;
        } catch (Exception e) {
          // Only the result decides the run, so a progress report that fails is passed over.
        }
      }
    }
    return result.get();
  }

  static Outcome outcome(JobResult result, FlinkFailures failures)
      throws IOException, ClassNotFoundException {
    Map<String, Object> accumulators =
        AccumulatorHelper.deserializeAndUnwrapAccumulators(
            result.getAccumulatorResults(), Tally.class.getClassLoader());
    return new Outcome(tallyAmong(accumulators), failureOf(result, failures));
  }

  /** Null for a job that has succeeded. */
  static @Nullable SluiceException failureOf(JobResult result, FlinkFailures failures) {
    return result.isSuccess()
        ? null
        : result.getSerializedThrowable().map(failures::explain).orElseGet(Cancelled::new);
  }

  static Tally tallyAmong(Map<String, Object> accumulators) {
    return (Tally) accumulators.getOrDefault(TallyAccumulator.NAME, Tally.EMPTY);
  }
}
