package dev.sluice.step;

/** A node that a step has added. The methods that describe it further return the node itself. */
public interface Node {
  Flow port(int index);

  /** The rows that {@code on-error: reject} turns away. */
  Flow rejects();

  /** Port 0. */
  default Flow out() {
    return port(0);
  }

  /**
   * Says whether the node's output is ordered. By default it is if all its main inputs are, and for
   * a source if it says so.
   */
  Node ordered(boolean ordered);

  /** Promises that the node has no state and no effects, so that it may be run twice. */
  Node rowByRow();

  /** Says that the node may hold many rows, so that it counts in {@link Workspace#fairShare()}. */
  Node holdingRows();

  /**
   * Says that even wanted columns may be absent: they are packed into others, or its reader does
   * without.
   */
  Node withAbsentColumns();

  /** Says that its segments may differ between runs that give the same rows. */
  Node withVaryingSegments();
}
