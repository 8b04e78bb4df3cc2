package dev.sluice.query;

import dev.sluice.step.StepFamily;
import dev.sluice.step.StepType;
import java.util.List;

/** Registers the step {@code sql}. */
public final class QuerySteps implements StepFamily {
  @Override
  public List<StepType> types() {
    return List.of(StepType.of("sql", SqlStep.class).withInputs(StepType.Inputs.ONE_OR_MORE));
  }
}
