package dev.sluice.components.join;

import dev.sluice.components.join.pairing.Side;

/** Which rows a join gives although they match nothing. */
public enum JoinType {
  INNER,
  LEFT,
  RIGHT,
  FULL;

  /** Whether every row of the side is among the joined rows. */
  public boolean preserves(Side side) {
    return this == FULL || this == side.choose(LEFT, RIGHT);
  }
}
