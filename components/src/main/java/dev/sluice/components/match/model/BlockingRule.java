package dev.sluice.components.match.model;

import static java.util.stream.Collectors.joining;

import dev.sluice.step.RowRandom;
import java.io.Serializable;
import java.util.List;

/**
 * Says which entries are compared: those that agree in all parts of a key.
 *
 * @param order the column by which a block is sorted, so that likely pairs are near in a huge one
 */
record BlockingRule(List<KeyPart> parts, int order) implements Serializable {
  /** It is 0 if a part is missing. */
  long keyOf(MatchEntry entry, List<Vocabulary> columns, int number) {
    int last = columns.size() - 1;
    long key =
        number + (columns.get(last).kind() == ContentKind.BLOCK ? entry.value(last).hash : 1);
    for (KeyPart part : parts) {
      long own = part.keyOf(entry, columns);
      if (own == 0) {
        return 0;
      }
      key = RowRandom.mix(key) + own;
    }
    return RowRandom.mix(key);
  }

  String label(MatchPlan plan) {
    return parts.isEmpty()
        ? "all pairs"
        : parts.stream().map(part -> part.label(plan)).collect(joining(" and "));
  }
}
