package dev.sluice.components.match.model;

/** The levels at which two values can agree. What each means for a kind is in {@link Judge}. */
public enum Agreement {
  EQUAL("equal", 0.62, 6),
  REARRANGED("in another form", 0.03, 5),
  ONE_TYPO("one typo", 0.09, 3),
  TWO_TYPOS("two typos", 0.03, 1),
  SHORTENED("shortened", 0.03, 1),
  ALIKE("alike", 0.04, -99),
  CROSSED("in another column", 0.01, -99),
  PARTLY_ALIKE("partly alike", 0.04, -99),
  OTHER_NUMBER("alike but for a number", 0.01, -99),
  FAINTLY_ALIKE("faintly alike", 0.02, -99),
  DIFFERENT("different", 0.08, -99),
  MISSING("missing", 0, -3);

  static final Agreement[] ALL = values();

  private final String label;

  /** The share of matches that have this level, before the data has had its say. */
  final double usualShare;

  /** Its weight where there are too few rows to learn from. Any real difference is a veto. */
  final double cautiousBits;

  Agreement(String label, double usualShare, double cautiousBits) {
    this.label = label;
    this.usualShare = usualShare;
    this.cautiousBits = cautiousBits;
  }

  public String label() {
    return label;
  }

  boolean isClose() {
    return compareTo(CROSSED) <= 0;
  }
}
