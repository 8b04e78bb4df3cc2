package dev.sluice.runtime.task;

import dev.sluice.step.BindContext;
import dev.sluice.step.Binding;
import dev.sluice.step.ErrorPolicy;
import dev.sluice.step.Flow;
import dev.sluice.step.Link;
import dev.sluice.step.Node;
import dev.sluice.step.Operation;
import dev.sluice.step.Step;
import dev.sluice.step.Wiring;
import dev.sluice.type.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Runs a step whose very nodes depend on columns that are known only at run time. A job's graph is
 * fixed before it starts, so the step gets a row of general {@link NestedStage}s. One node plans
 * the step as a small job of its own once the columns are known, and the stages run that plan's
 * tasks, each those of one depth.
 */
public final class NestedPlan {
  private NestedPlan() {}

  /**
   * Wires a step with one port.
   *
   * @param shuffles a bound on the exchanges that a row passes within the step
   * @param ordered whether the step's rows have an order
   */
  public static void wire(Wiring wiring, Step step, int shuffles, boolean ordered) {
    List<Flow> tables = wiring.inputs();
    Planning planning =
        new Planning(
            step,
            tables.stream().map(NestedJob.Input::of).toList(),
            shuffles,
            wiring.isOptimizing());
    Link planned =
        wiring.add(planning, tables.stream().map(Flow::schemaOnly).toList()).out().fact();
    List<Node> stages = new ArrayList<>();
    List<Link> links = tables.stream().map(Flow::direct).toList();
    for (int depth = 0; depth <= shuffles; depth++) {
      Node stage =
          wiring
              .add(
                  new NestedStage(depth),
                  Stream.concat(links.stream(), Stream.of(planned)).toList())
              .holdingRows()
              .withVaryingSegments();
      stages.add(stage);
      links = NestedStage.linksFrom(stage);
    }
    wiring.publish("out", collect(wiring, stages, NestedStage.OUT).ordered(ordered).out());
    if (wiring.onError() == ErrorPolicy.REJECT) {
      wiring.publishRejects(collect(wiring, stages, NestedStage.REJECTS).ordered(false).out());
    }
  }

  private static Node collect(Wiring wiring, List<Node> stages, int port) {
    return wiring.add(
        new Collect(), stages.stream().map(stage -> stage.port(port).direct()).toList());
  }

  /** Passes on the rows of whichever stage has them. */
  private record Collect() implements Operation {
    @Override
    public Binding bind(BindContext context) {
      return Binding.mapping(context.input(), batch -> batch);
    }
  }

  /** Plans the step, once, and emits the {@link NestedJob.Planned} as a fact. */
  private record Planning(Step step, List<NestedJob.Input> inputs, int shuffles, boolean optimizes)
      implements Operation {
    @Override
    public Binding bind(BindContext context) {
      List<Schema> schemas = context.inputs();
      return Binding.ofFact(task -> plan((RunningNode) task, schemas));
    }

    private NestedJob.Planned plan(RunningNode node, List<Schema> schemas) {
      NestedJob job = NestedJob.plan(node, step, inputs, schemas, optimizes);
      if (job.depth() > shuffles) {
        throw node.mistake(
            "query",
            "the query has too many parts to be planned during the run; give its inputs' columns"
                + " types with a select step, or split it into two steps");
      }
      job.plan().notices().forEach(node::relay);
      return job.packed();
    }
  }
}
