package dev.sluice.step;

/**
 * How a flow reaches a node. Every routing but the first two waits until its producer has ended.
 */
public record Link(Flow flow, Routing routing, Role role) {
  /** Which subtask gets a row. {@link Flow} describes each. */
  public enum Routing {
    DIRECT,
    SAMPLED,
    PARTITIONED,
    BROADCAST,
    GATHERED,
    NONE
  }

  /** When the node gets the rows: all facts first, then all side inputs, then the main ones. */
  public enum Role {
    FACT,
    SIDE,
    MAIN
  }

  /** This partitioned link as a side input, as for the build side of a join. */
  public Link asSideInput() {
    return new Link(flow, routing, Role.SIDE);
  }
}
