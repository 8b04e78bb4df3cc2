package dev.sluice.flink.table;

import dev.sluice.step.StepFamily;
import dev.sluice.step.StepType;
import java.util.List;

/** Registers the steps that reach Flink's Table connectors. */
public final class TableSteps implements StepFamily {
  @Override
  public List<StepType> types() {
    return List.of(
        StepType.of("read-table", ReadTable.class).withInputs(StepType.Inputs.NONE),
        StepType.of("write-table", WriteTable.class).keepingColumns());
  }
}
