package dev.sluice.components.match;

import dev.sluice.components.match.model.DisjointSets;
import java.util.stream.IntStream;

/**
 * Joins the entries of a block into groups as their pairs are tried, and keeps each entry's best
 * score. The order in which pairs come, and how often, makes no difference.
 */
final class Groups implements CandidatePairs.Pairs {
  private final Scorer scorer;

  private final DisjointSets groups = new DisjointSets();

  private final int[] bestScores;

  Groups(Block block, Scorer scorer) {
    this.scorer = scorer;

    this.bestScores = new int[block.entries()];
    scorer.turnTo(block);
    for (int entry = 0; entry < bestScores.length; entry++) {
      boolean isRepeated = block.firstRowOf(entry + 1) - block.firstRowOf(entry) > 1;
      bestScores[entry] = isRepeated ? scorer.ceiling(entry, entry) : MatchRule.NO_MATCH;
    }
  }

  @Override
  public void compare(int entry, int other) {
    int ceiling = scorer.ceiling(entry, other);
    if (ceiling != MatchRule.NO_MATCH && couldChangeAnything(entry, other, ceiling)) {
      int score = scorer.score(entry, other);
      if (score != MatchRule.NO_MATCH) {
        bestScores[entry] = Math.max(bestScores[entry], score);
        bestScores[other] = Math.max(bestScores[other], score);
        groups.join(entry, other);
      }
    }
  }

  /** The entry that stands for an entry's group. */
  int rootOf(int entry) {
    return groups.rootOf(entry);
  }

  /** The best score of an entry's rows with any other row, or {@link MatchRule#NO_MATCH}. */
  int bestScore(int entry) {
    return bestScores[entry];
  }

  /** How many entries the largest group has. */
  int largest() {
    return IntStream.range(0, bestScores.length).map(groups::sizeOf).max().orElse(0);
  }

  private boolean couldChangeAnything(int entry, int other, int ceiling) {
    return ceiling > Math.min(bestScores[entry], bestScores[other])
        || rootOf(entry) != rootOf(other);
  }
}
