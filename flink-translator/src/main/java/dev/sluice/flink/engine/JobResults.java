package dev.sluice.flink.engine;

import dev.sluice.failure.SluiceException;
import dev.sluice.flink.TallyAccumulator;
import dev.sluice.runtime.task.Tally;
import java.io.IOException;
import java.util.Map;
import org.apache.flink.api.common.accumulators.AccumulatorHelper;
import org.apache.flink.runtime.jobmaster.JobResult;
import org.jspecify.annotations.Nullable;

/** Reads what Flink says about a job. */
final class JobResults {
  private JobResults() {}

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
