package dev.sluice.components.formula;

import dev.sluice.formula.Formula;
import dev.sluice.option.Doc;
import dev.sluice.option.Main;
import dev.sluice.step.BindContext;
import dev.sluice.step.Binding;
import dev.sluice.step.RowStep;
import dev.sluice.step.StepContext;

/** The step {@code filter}. */
@Doc(
    """
    Sends each row to the port `true` or `false`, by whether a condition holds.\
    """)
public record FilterStep(
    @Main @Doc("A formula that is true or false. Null counts as false.") Formula condition)
    implements RowStep {

  @Override
  public void checkUnbound(StepContext context) {
    condition.checkUnbound(context);
  }

  @Override
  public Binding bind(BindContext context) {
    return new Filter(condition.root()).bind(context);
  }
}
