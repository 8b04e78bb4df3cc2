package dev.sluice.importers;

/** Says why a component has no exact translation. It then becomes a {@code todo} step. */
public final class Untranslatable extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public Untranslatable(String reason) {
    super(reason);
  }
}
