package dev.sluice.flink;

import static java.util.Objects.requireNonNull;

import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.jspecify.annotations.Nullable;

/** Gives a {@link Fragment} its job, and packs its result. */
final class FragmentEnds implements Fragment.Ends {
  private final String stepId;
  private final StreamExecutionEnvironment environment;
  private final int exchange;
  private final int parallelism;
  private @Nullable DataStream<Message> result;

  FragmentEnds(
      String stepId, StreamExecutionEnvironment environment, int exchange, int parallelism) {
    this.stepId = stepId;
    this.environment = environment;
    this.exchange = exchange;
    this.parallelism = parallelism;
  }

  /** Attaches the fragment, and returns its result as messages of the exchange. */
  DataStream<Message> attach(Fragment fragment) {
    fragment.attach(this);
    return requireNonNull(result);
  }

  @Override
  public StreamExecutionEnvironment environment() {
    return environment;
  }

  @Override
  public int parallelism() {
    return parallelism;
  }

  @Override
  public <T> void output(DataStream<T> rows, Fragment.Packer.Factory<T> packers) {
    result =
        rows.transform(
                "result of " + stepId,
                new MessageType(),
                new PackingOperator<>(stepId, packers, exchange, parallelism))
            .setParallelism(rows.getParallelism());
  }
}
