package dev.sluice.importers.clover;

import dev.sluice.importers.Untranslatable;
import java.util.List;
import java.util.Set;

/**
 * The rows of an edge, as the job has them.
 *
 * @param from the step and port that give them
 * @param isOrdered whether Sluice knows their order, which it does not for those of a database
 * @param sortedBy the key by which they are known to be sorted
 */
record CloverRows(String from, boolean isOrdered, List<CloverKey> sortedBy) {
  static CloverRows ordered(String from) {
    return new CloverRows(from, true, List.of());
  }

  /** Rows in the same order, from another step. */
  CloverRows at(String other) {
    return new CloverRows(other, isOrdered, sortedBy);
  }

  CloverRows port(String port) {
    return at(from + "." + port);
  }

  CloverRows sorted(List<CloverKey> keys) {
    return new CloverRows(from, true, keys);
  }

  /** The same rows, once the columns of their key may have changed. */
  CloverRows unsorted() {
    return new CloverRows(from, isOrdered, List.of());
  }

  CloverRows requireOrder() {
    if (!isOrdered) {
      throw new Untranslatable("it depends on the order of rows that have none; sort them first");
    }
    return this;
  }

  /** Whether rows that agree in these fields are known to follow each other. */
  boolean isGroupedBy(List<String> names) {
    return sortedBy.size() >= names.size()
        && Set.copyOf(CloverKey.names(sortedBy.subList(0, names.size()))).equals(Set.copyOf(names));
  }
}
