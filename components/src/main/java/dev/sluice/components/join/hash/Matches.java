package dev.sluice.components.join.hash;

import dev.sluice.batch.Batch;
import dev.sluice.batch.Selection;
import dev.sluice.batch.Vector;
import dev.sluice.failure.RunFailure;
import java.io.IOException;

/**
 * Says what a hash join is to find, and takes that as the columns of keyed batches. By default it
 * wants only to know which probe rows match.
 */
public interface Matches {
  /** Takes each probe row once, and which of them are in any pair. */
  void probed(Batch batch, Selection matched) throws IOException;

  default boolean wantsPairs() {
    return false;
  }

  /** Takes pairs of rows, each pair in one slot of the two sides' columns. */
  default void pairs(Vector[] probe, Vector[] build, Selection rows) throws IOException {}

  /** Whether it must be known which build rows are in no pair. */
  default boolean wantsBuildRows() {
    return false;
  }

  default void unmatchedBuild(Vector[] columns, Selection rows) throws IOException {}

  default boolean wantsMatchedBuildRows() {
    return false;
  }

  default void matchedBuild(Vector[] columns, Selection rows) throws IOException {}

  /** Whether rows with equal keys must pass a further test to be a pair. */
  default boolean hasCondition() {
    return false;
  }

  /** Those of some candidates for {@link #pairs} that pass that test. */
  default Selection meetingCondition(Vector[] probe, Vector[] build, Selection rows)
      throws IOException {
    return rows;
  }

  /** Whether a key may be in only one pair. */
  default boolean refusesRepeats() {
    return false;
  }

  /** The failure for the key of a probe row that is in more. */
  default RunFailure repeated(boolean isInBuildSide, Batch probe, int row) {
    throw new IllegalStateException("keys may repeat");
  }
}
