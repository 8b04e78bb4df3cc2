package dev.sluice.components.join;

import dev.sluice.components.join.pairing.Side;
import dev.sluice.environment.RunEnvironment;
import dev.sluice.step.Lowering;
import dev.sluice.step.SizeEstimate;
import java.io.Serializable;
import java.util.Optional;

/**
 * How a join runs. It decides speed, never the result.
 *
 * @param build the side whose rows are kept in a table; the other, the probe side, streams past
 *     them
 */
record Strategy(Side build, Distribution distribution) implements Serializable {
  /** What an input of unknown size, such as a query, is taken to be. */
  private static final double ASSUMED_BYTES = 64 << 20;

  /** What a row costs beside its values, in the index or in an exchange. */
  private static final int ROW_OVERHEAD = 16;

  /** How the rows that match come to be in one subtask. */
  enum Distribution {
    /** There is only one. */
    SINGLE,
    /** Each process holds the whole build side, and the probe side stays where it is. */
    BROADCAST,
    /** Both sides are scattered by their keys. */
    PARTITIONED
  }

  /**
   * What a strategy is chosen by.
   *
   * @param memoryBytes the most that one table may take in a process
   */
  record Situation(
      JoinType type,
      Optional<SizeEstimate> left,
      Optional<SizeEstimate> right,
      int parallelism,
      long memoryBytes) {
    static Situation of(JoinType type, Lowering lowering) {
      return new Situation(
          type,
          lowering.sizeOf(0),
          lowering.sizeOf(1),
          lowering.parallelism(),
          RunEnvironment.current().memory().fullShare(1));
    }

    Side smaller() {
      return bytes(Side.LEFT) < bytes(Side.RIGHT) ? Side.LEFT : Side.RIGHT;
    }

    /**
     * Broadcasts the build side if it fits with room to spare, and if building on it in one thread
     * costs less than moving the probe side in all of them.
     *
     * <p>A side that the join preserves is not broadcast. Which of its rows are unmatched would be
     * known only after every subtask had ended, and all the joined rows would wait for them.
     */
    Strategy buildingOn(Side build) {
      if (parallelism == 1) {
        return new Strategy(build, Distribution.SINGLE);
      }
      boolean broadcasts =
          !type.preserves(build)
              && build.choose(left, right).isPresent()
              && bytes(build) <= memoryBytes / 2.0
              && bytes(build) * Math.max(2, parallelism / 2) <= bytes(build.other());
      return new Strategy(build, broadcasts ? Distribution.BROADCAST : Distribution.PARTITIONED);
    }

    /**
     * Rows with no key would all be scattered to one subtask, so a side is broadcast if any may be.
     */
    Strategy withoutKeys() {
      Side build = type.preserves(smaller()) ? smaller().other() : smaller();
      return parallelism == 1 || type.preserves(build)
          ? buildingOn(smaller())
          : new Strategy(build, Distribution.BROADCAST);
    }

    private double bytes(Side side) {
      return side.choose(left, right)
          .map(size -> size.bytes() + size.rows() * ROW_OVERHEAD)
          .orElse(ASSUMED_BYTES);
    }
  }

  Side probe() {
    return build.other();
  }

  /** As {@code explain} says it. */
  String description() {
    String held = "builds on the " + build.choose("left", "right") + " input";
    return switch (distribution) {
      case SINGLE -> held;
      case BROADCAST -> held + ", broadcast to one table in each process";
      case PARTITIONED -> held + ", with both inputs partitioned by key";
    };
  }
}
