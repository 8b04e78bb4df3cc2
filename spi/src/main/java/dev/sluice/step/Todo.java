package dev.sluice.step;

import dev.sluice.option.Default;
import dev.sluice.option.Doc;
import dev.sluice.option.Main;
import java.util.List;

/** The step {@code todo}. The planner leaves it out unless something needs its rows. */
@Doc(
    """
    Stands for work that is still to do. `sluice import` writes one for each tool that it cannot translate. \
    It is a mistake only if a writer, a report or a preview needs its rows. Its inputs are those \
    that `from` names.\
    """)
public record Todo(
    @Main @Doc("What is to be done, and why.") String reason,
    @Default("[out]") @Doc("The ports that other steps may read.") List<String> ports)
    implements Step {
  @Override
  public StepType narrow(StepType type, int namedInputs) {
    return type.withInputs(namedInputs == 0 ? StepType.Inputs.NONE : StepType.Inputs.ONE_OR_MORE)
        .withPorts(ports.toArray(String[]::new));
  }

  @Override
  public void wire(Wiring wiring) {
    throw wiring.mistake("this step is still to do: " + reason);
  }
}
