package dev.sluice.batch;

import java.util.Arrays;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * The slots of a batch that are in use, ascending. A filter narrows one instead of copying rows.
 *
 * <p>A kernel sizes its result by {@link #limit()} and loops over {@link #slots()}:
 *
 * <pre>{@code
 * int[] slots = rows.slots();
 * for (int i = 0; i < rows.size(); i++) { int row = slots[i]; ... }
 * }</pre>
 */
public final class Selection {
  private static final int[] ALL_SLOTS = IntStream.range(0, Batch.MAX_ROWS).toArray();

  public static final Selection NONE = first(0);

  private final int[] slots;
  private final int size;

  /** Takes over the array, whose first {@code size} entries must ascend. */
  public Selection(int[] slots, int size) {
    this.slots = slots;
    this.size = size;
  }

  /** The slots from 0 up to {@code size}. */
  public static Selection first(int size) {
    return new Selection(ALL_SLOTS, Objects.checkIndex(size, Batch.MAX_ROWS + 1));
  }

  /** The array itself, of which the first {@link #size()} entries count. */
  public int[] slots() {
    return slots;
  }

  public int size() {
    return size;
  }

  public boolean isEmpty() {
    return size == 0;
  }

  /** One more than the highest slot: the length that an array needs for these rows. */
  public int limit() {
    return size == 0 ? 0 : slots[size - 1] + 1;
  }

  /** Whether every slot below {@link #limit()} is in use. */
  public boolean isDense() {
    return limit() == size;
  }

  /** The rows whose flag has the wanted value. */
  public Selection where(boolean[] flags, boolean wanted) {
    int[] kept = new int[size];
    int count = 0;
    for (int i = 0; i < size; i++) {
      int row = slots[i];
      kept[count] = row;
      count += (flags[row] ^ !wanted) ? 1 : 0;
    }
    return count == size ? this : new Selection(kept, count);
  }

  /** The rows that are not in {@code subset}, which must hold only rows of this selection. */
  public Selection without(Selection subset) {
    if (subset.isEmpty()) {
      return this;
    }
    if (subset.size == size) {
      return NONE;
    }
    boolean[] dropped = new boolean[limit()];
    for (int i = 0; i < subset.size; i++) {
      dropped[subset.slots[i]] = true;
    }
    return where(dropped, false);
  }

  /** The rows from the {@code from}th up to, and not including, the {@code to}th. */
  public Selection range(int from, int to) {
    return from == 0
        ? new Selection(slots, to)
        : new Selection(Arrays.copyOfRange(slots, from, to), to - from);
  }

  /** The rows of each of some parts, given the part of each slot. */
  public Selection[] split(int[] partOfSlot, int parts) {
    int[] counts = new int[parts];
    for (int i = 0; i < size; i++) {
      counts[partOfSlot[slots[i]]]++;
    }
    Selection[] split = new Selection[parts];
    Arrays.setAll(split, part -> new Selection(new int[counts[part]], counts[part]));
    for (int i = size - 1; i >= 0; i--) {
      int part = partOfSlot[slots[i]];
      split[part].slots[--counts[part]] = slots[i];
    }
    return split;
  }
}
