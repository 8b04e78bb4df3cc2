package dev.sluice.step;

import java.io.Serializable;
import java.util.List;

/**
 * Registers a kind of step.
 *
 * @param name the key that names it in a job file
 * @param ports its ports, the default one first, and without {@code rejects}
 * @param keepsColumns whether every port has the columns of the first input, whatever the options
 */
public record StepType(
    String name,
    Class<? extends Step> options,
    Inputs inputs,
    List<String> ports,
    boolean keepsColumns)
    implements Serializable {
  /** The port that every step has, for the rows that {@code on-error: reject} turns away. */
  public static final String REJECTS = "rejects";

  /** How many inputs a step takes. */
  public enum Inputs {
    NONE,
    ONE,
    TWO,
    NONE_OR_ONE,
    ONE_OR_TWO,
    ONE_OR_MORE;

    public boolean allows(int count) {
      return switch (this) {
        case NONE -> count == 0;
        case ONE -> count == 1;
        case TWO -> count == 2;
        case NONE_OR_ONE -> count <= 1;
        case ONE_OR_TWO -> count == 1 || count == 2;
        case ONE_OR_MORE -> count >= 1;
      };
    }
  }

  /** A step with one input and the port {@code out}. */
  public static StepType of(String name, Class<? extends Step> options) {
    return new StepType(name, options, Inputs.ONE, List.of("out"), false);
  }

  public StepType withInputs(Inputs count) {
    return new StepType(name, options, count, ports, keepsColumns);
  }

  public StepType withPorts(String... names) {
    return new StepType(name, options, inputs, List.of(names), keepsColumns);
  }

  /** Lets the steps below one of this kind be checked even when it has a mistake itself. */
  public StepType keepingColumns() {
    return new StepType(name, options, inputs, ports, true);
  }
}
