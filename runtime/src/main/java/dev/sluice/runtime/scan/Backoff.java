package dev.sluice.runtime.scan;

import java.util.function.BooleanSupplier;

/**
 * Spaces out a scan filter's look at the values. The rows that it lets pass are tested again, so it
 * looks ever less often while it finds matches.
 */
public final class Backoff {
  private static final int LONGEST_PAUSE = 64;

  private int pause;
  private int untested;

  /** Whether the next batch may match. The test is run unless this is a pause. */
  public boolean mayMatch(BooleanSupplier test) {
    if (untested > 0) {
      untested--;
      return true;
    }
    boolean matches = test.getAsBoolean();
    untested = matches ? pause : 0;
    pause = matches ? Math.min(LONGEST_PAUSE, 2 * pause + 1) : 0;
    return matches;
  }
}
