package dev.sluice.flink;

import dev.sluice.batch.Vector;
import dev.sluice.plan.Plan;
import dev.sluice.plan.PlanNode;
import dev.sluice.step.Operation;
import java.io.Serializable;
import java.util.List;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/**
 * An operation whose work is done by operators of Flink's own, as a connector's is. Its node has
 * one partitioned link that brings no rows. The kernel gets those of the operators instead.
 */
public interface Fragment extends Operation {
  /** Adds the operators to the job. */
  void attach(Ends ends);

  /** The ids of the steps that have operators of Flink's own, for reading or for writing. */
  static List<String> stepsIn(Plan plan) {
    return plan.graph().nodes().stream()
        .filter(
            node ->
                node.operation() instanceof Fragment || node.operation() instanceof ConnectorSink)
        .map(PlanNode::stepId)
        .toList();
  }

  /** Where a fragment meets the rest of the job. */
  interface Ends {
    StreamExecutionEnvironment environment();

    /** The parallelism of the job. */
    int parallelism();

    /** Takes the result. The rows of each of its subtasks keep their order. */
    <T> void output(DataStream<T> rows, Packer.Factory<T> packers);
  }

  /** Collects the rows of one subtask into columns. */
  interface Packer<T> {
    /** Copies a row, and says whether the batch is full. */
    boolean add(T row);

    /** The columns of the rows that were added since the last call. */
    Vector[] take();

    /** Makes the packer of a subtask. */
    @FunctionalInterface
    interface Factory<T> extends Serializable {
      Packer<T> open();
    }
  }
}
