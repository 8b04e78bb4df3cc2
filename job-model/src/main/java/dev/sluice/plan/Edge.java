package dev.sluice.plan;

import dev.sluice.step.Link;

/** One input of a node: where its rows come from, and how. */
public record Edge(Outlet from, Link.Routing routing, Link.Role role) implements Exchange.Payload {
  /** Whether the rows stay in their subtask, so that the two nodes can fuse. */
  public boolean isLocal() {
    return routing == Link.Routing.DIRECT || routing == Link.Routing.SAMPLED;
  }

  public boolean carriesRows() {
    return routing != Link.Routing.NONE;
  }

  /** The same edge from the same port of another node. */
  public Edge fromNode(int node) {
    return withFrom(from.ofNode(node));
  }

  public Edge withFrom(Outlet other) {
    return new Edge(other, routing, role);
  }
}
