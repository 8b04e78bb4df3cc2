package dev.sluice.flink;

import dev.sluice.batch.Batch;
import dev.sluice.plan.Plan;
import dev.sluice.plan.PlanNode;
import dev.sluice.step.Operation;
import java.util.List;
import org.apache.flink.api.common.functions.FlatMapFunction;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.streaming.api.datastream.DataStream;

/**
 * An operation whose one input goes to operators of Flink's own, once the last phase has committed.
 * Its link is partitioned, and its node's kernel gets no rows.
 */
public interface ConnectorSink extends Operation {
  /** Adds the operators to the job. */
  void attach(Rows rows, int parallelism);

  /** The input, as the records that an unpacker makes of its batches. */
  interface Rows {
    <T> DataStream<T> as(FlatMapFunction<Batch, T> unpacker, TypeInformation<T> type);
  }

  /** A message of those operators as it may be shown. */
  String masked(String message);

  static List<ConnectorSink> in(Plan plan) {
    return plan.graph().nodes().stream()
        .map(PlanNode::operation)
        .filter(ConnectorSink.class::isInstance)
        .map(ConnectorSink.class::cast)
        .toList();
  }
}
