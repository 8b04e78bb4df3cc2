package dev.sluice.runtime.task;

import dev.sluice.plan.Exchange;
import dev.sluice.step.BindContext;
import dev.sluice.step.Binding;
import dev.sluice.step.Link;
import dev.sluice.step.Node;
import dev.sluice.step.Operation;
import dev.sluice.type.Column;
import dev.sluice.type.Schema;
import dev.sluice.type.Type;
import java.util.List;

/**
 * One of the nodes that run a {@link NestedJob}. Its first four ports lead to the next stage, and
 * carry the batches of any of the job's exchanges, each packed into one value.
 */
record NestedStage(int depth) implements Operation {
  /** The ways to the next stage, by port. */
  private static final List<Way> WAYS =
      List.of(
          new Way(Link.Routing.PARTITIONED, Link.Role.MAIN),
          new Way(Link.Routing.PARTITIONED, Link.Role.SIDE),
          new Way(Link.Routing.BROADCAST, Link.Role.MAIN),
          new Way(Link.Routing.BROADCAST, Link.Role.SIDE));

  static final int MAIN = 0;
  static final int OUT = 4;
  static final int REJECTS = 5;

  private record Way(Link.Routing routing, Link.Role role) {}

  static List<Link> linksFrom(Node stage) {
    return WAYS.stream()
        .map(way -> new Link(stage.port(WAYS.indexOf(way)), way.routing, way.role))
        .toList();
  }

  /**
   * The port that stands in for an exchange. A nested job knows its columns, so it has no facts.
   */
  static int portFor(Exchange exchange) {
    boolean isBroadcast = exchange.routing() == Link.Routing.BROADCAST;
    return WAYS.indexOf(
        new Way(isBroadcast ? Link.Routing.BROADCAST : Link.Routing.PARTITIONED, exchange.role()));
  }

  @Override
  public Binding bind(BindContext context) {
    NestedJob.Planned planned = context.fact(NestedJob.Planned.class);
    Schema packed = Schema.of(new Column("channel", Type.INT64), new Column("batch", Type.BYTES));
    return Binding.of(
        List.of(packed, packed, packed, packed, planned.out(), planned.rejects()),
        task ->
            depth > planned.depth()
                ? (input, batch) -> {}
                : new NestedTasks(planned.unpacked(), depth, (RunningNode) task).opened());
  }
}
