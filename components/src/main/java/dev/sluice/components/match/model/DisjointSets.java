package dev.sluice.components.match.model;

import java.util.Arrays;

/** A union-find structure over the numbers from 0. It grows as they are joined. */
public final class DisjointSets {
  /** For a root, one less than the size of its tree. For any other, its parent's complement. */
  private int[] links = {};

  /** The number that stands for a member's set. */
  public int rootOf(int member) {
    int root = member;
    while (root < links.length && links[root] < 0) {
      root = ~links[root];
    }
    return root;
  }

  public int sizeOf(int member) {
    return member < links.length ? links[rootOf(member)] + 1 : 1;
  }

  public boolean areJoined(int one, int other) {
    return rootOf(one) == rootOf(other);
  }

  /** Hangs the smaller tree below the larger, which keeps them all shallow. */
  public void join(int one, int other) {
    int highest = Math.max(one, other);
    if (highest >= links.length) {
      links = Arrays.copyOf(links, Math.addExact(highest, highest / 4 + 1));
    }
    int larger = rootOf(sizeOf(one) >= sizeOf(other) ? one : other);
    int smaller = rootOf(larger == rootOf(one) ? other : one);
    if (larger != smaller) {
      links[larger] += links[smaller] + 1;
      links[smaller] = ~larger;
    }
  }

  /** A number above all that have been joined. */
  public int limit() {
    return links.length;
  }
}
