package dev.sluice.components.match.model;

import dev.sluice.step.RowRandom;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;

/** What a blocking rule takes from one column. */
record KeyPart(int column, Cut cut) implements Serializable {
  private static final int LENGTH = 4;

  /**
   * The words are drawn by weighted min-hash, so texts that share rare words tend to draw alike.
   */
  enum Cut {
    WHOLE("%s"),
    START("the start of %s"),
    END("the end of %s"),
    WORD("a word of %s"),
    OTHER_WORD("another word of %s");

    private final String label;

    Cut(String label) {
      this.label = label;
    }
  }

  /** Those that are worth trying for a column. A block is part of every rule anyway. */
  static Stream<KeyPart> of(TrainingSet sample, int column) {
    double words = sample.meanWords(column);
    int cuts =
        switch (sample.kinds.get(column)) {
          case BLOCK -> 0;
          case WORDS, SOUNDS -> words > 1.5 ? 5 : 3;
          case DATE, CODE, EMAIL -> 3;
        };
    return Stream.of(Cut.values())
        .limit(words == 0 ? 0 : cuts)
        .map(cut -> new KeyPart(column, cut));
  }

  /** It is 0 for a missing value. */
  long keyOf(MatchEntry entry, List<Vocabulary> columns) {
    MatchValue value = entry.value(column);
    int length = value.text.length;
    int taken =
        Math.min(length, columns.get(column).kind() == ContentKind.CODE && length > 8 ? 7 : LENGTH);
    if (value.isMissing()) {
      return 0;
    }
    return switch (cut) {
      case WHOLE ->
          value.form != 0 && columns.get(column).kind() == ContentKind.SOUNDS
              ? value.form
              : value.hash;
      case START -> MatchValue.hash(value.text, 0, taken);
      case END ->
          value.form != 0 ? value.form : MatchValue.hash(value.text, length - taken, length);
      case WORD, OTHER_WORD -> drawWord(value, columns.get(column).words());
    };
  }

  private long drawWord(MatchValue value, Frequencies known) {
    long drawn = 0;
    double lowest = Double.POSITIVE_INFINITY;
    for (int word = 0; word < value.words(); word++) {
      long hash = value.hashOf(word);
      double bits = 1 + Math.min(10, known.bitsOf(hash));
      double rank = (RowRandom.mix(hash + cut.ordinal()) >>> Integer.SIZE) / (bits * bits * bits);
      if (rank < lowest) {
        lowest = rank;
        drawn = hash;
      }
    }
    return drawn;
  }

  String label(MatchPlan plan) {
    return cut.label.replace("%s", plan.fields().get(column).name());
  }
}
