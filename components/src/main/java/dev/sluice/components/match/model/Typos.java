package dev.sluice.components.match.model;

/** Counts the characters that are missing, added, wrong or swapped with a neighbour. */
final class Typos {
  private Typos() {}

  /** Whether two ranges of code points are at most so many typos apart. It is for one or two. */
  static boolean atMost(int most, int[] one, int from, int to, int[] two, int start, int end) {
    if (Math.abs(to - from - (end - start)) > most) {
      return false;
    }
    int i = from;
    int j = start;
    while (i < to && j < end && one[i] == two[j]) {
      i++;
      j++;
    }
    if (i == to || j == end) {
      return true;
    }
    return most > 0
        && (atMost(most - 1, one, i + 1, to, two, j + 1, end)
            || atMost(most - 1, one, i + 1, to, two, j, end)
            || atMost(most - 1, one, i, to, two, j + 1, end)
            || (i + 1 < to
                && j + 1 < end
                && one[i] == two[j + 1]
                && one[i + 1] == two[j]
                && atMost(most - 1, one, i + 2, to, two, j + 2, end)));
  }

  static boolean atMost(int most, int[] one, int[] two) {
    return atMost(most, one, 0, one.length, two, 0, two.length);
  }
}
