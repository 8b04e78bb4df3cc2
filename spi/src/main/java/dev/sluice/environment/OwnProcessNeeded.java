package dev.sluice.environment;

/** Says that a guest must start anew in its own process. See {@link RunEnvironment#isGuest}. */
public final class OwnProcessNeeded extends RuntimeException {
  private static final long serialVersionUID = 1L;

  OwnProcessNeeded(String reason) {
    super(reason);
  }
}
