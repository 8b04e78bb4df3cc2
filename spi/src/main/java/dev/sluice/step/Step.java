package dev.sluice.step;

import dev.sluice.option.Doc;
import dev.sluice.option.Options;
import dev.sluice.option.Value;
import java.io.Serializable;
import java.util.List;

/**
 * A step of a job. An implementation is the record of its options, which {@link Options} fills from
 * the job file and whose {@link Doc} annotations are its manual.
 */
public interface Step extends Serializable {
  /**
   * Adds the nodes that do this step's work, and publishes its ports. No schema is known here: the
   * shape of the graph must not depend on columns, since they may bind only during the run.
   *
   * @throws JobMistakes if the step cannot be used as the job uses it
   */
  void wire(Wiring wiring);

  /**
   * The options that name a {@code step} or {@code step.port} whose rows this step consults. They
   * follow those of its {@code from} in {@link Wiring#inputs()}, and do not count as its rows in.
   */
  default List<Value> consults() {
    return List.of();
  }

  /** This step, told what its inputs are called where it stands, as in a macro. */
  default Step withInputNames(List<Wiring.InputName> names) {
    return this;
  }

  /** The step that the job has here, if this one stands in for it. */
  default Step asWritten() {
    return this;
  }

  /** Its type, for a step whose ports depend on how many inputs its {@code from} names. */
  default StepType narrow(StepType type, int namedInputs) {
    return type;
  }
}
