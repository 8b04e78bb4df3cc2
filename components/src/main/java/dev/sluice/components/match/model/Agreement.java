package dev.sluice.components.match.model;

/** The levels at which two values can agree. What each means for a kind is in {@link Judge}. */
public enum Agreement {
  EQUAL("equal", 0.62),
  REARRANGED("in another form", 0.03),
  ONE_TYPO("one typo", 0.09),
  TWO_TYPOS("two typos", 0.03),
  SHORTENED("shortened", 0.03),
  ALIKE("alike", 0.04),
  CROSSED("in another column", 0.01),
  PARTLY_ALIKE("partly alike", 0.04),
  OTHER_WORD("alike but for a word", 0.02),
  OTHER_NUMBER("alike but for a number", 0.01),
  FAINTLY_ALIKE("faintly alike", 0.02),
  DIFFERENT("different", 0.08),
  MISSING("missing", 0);

  static final Agreement[] ALL = values();

  private final String label;

  /** The share of matches that have this level, before the data has had its say. */
  final double usualShare;

  Agreement(String label, double usualShare) {
    this.label = label;
    this.usualShare = usualShare;
  }

  public String label() {
    return label;
  }

  boolean isClose() {
    return compareTo(CROSSED) <= 0;
  }
}
