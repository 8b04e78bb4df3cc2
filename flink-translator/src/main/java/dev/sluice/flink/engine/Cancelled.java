package dev.sluice.flink.engine;

import dev.sluice.failure.SluiceException;

/** The user stopped the run. */
public final class Cancelled extends SluiceException {
  private static final long serialVersionUID = 1L;

  /** What a shell expects after Ctrl-C. */
  public static final int AFTER_INTERRUPT = 130;

  private final int exitCode;

  public Cancelled() {
    this(AFTER_INTERRUPT);
  }

  public Cancelled(int exitCode) {
    super("cancelled", null);
    this.exitCode = exitCode;
  }

  @Override
  public int exitCode() {
    return exitCode;
  }
}
