package dev.sluice.components.join.hash;

import dev.sluice.components.join.pairing.JoinKey;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * What a hash join needs of the keyed batches of one side.
 *
 * @param paired the columns that the pairs need
 * @param alone the columns that the unmatched rows need
 * @param interval if a join's condition has ranges, the one of each row
 */
public record SideLayout(JoinKey key, BitSet paired, BitSet alone, @Nullable Interval interval) {
  public SideLayout(JoinKey key, BitSet paired, BitSet alone) {
    this(key, paired, alone, null);
  }

  /** The columns that leave the join. */
  BitSet carried() {
    BitSet columns = (BitSet) paired.clone();
    columns.or(alone);
    return columns;
  }

  /** The columns of a row that has yet to be matched. */
  BitSet stored() {
    BitSet columns = key.columns();
    columns.or(carried());
    return columns;
  }
}
