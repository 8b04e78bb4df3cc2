package dev.sluice.components.join.lookup;

import static java.util.Objects.requireNonNull;

import dev.sluice.batch.Batch;
import dev.sluice.batch.BytesVector;
import dev.sluice.batch.Segment;
import dev.sluice.batch.Selection;
import dev.sluice.batch.Vector;
import dev.sluice.components.join.pairing.OrdinateAxis;
import dev.sluice.components.join.pairing.Side;
import dev.sluice.components.join.store.HeldRows;
import dev.sluice.environment.Reservation;
import dev.sluice.failure.RunFailure;
import dev.sluice.failure.Wording;
import dev.sluice.formula.bound.Ordering;
import dev.sluice.runtime.hash.ByteStrings;
import dev.sluice.runtime.hash.GroupTable;
import dev.sluice.runtime.output.FanOut;
import dev.sluice.step.Workspace;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The entries of a {@link LookupTable} in memory, numbered in their order, and an index of them.
 */
final class HeldEntries {
  private final LookupLayout layout;
  private final BitSet takenColumns;
  private final int keyParts;
  private final Reservation memory;

  /** Parts cannot spill, so they do not give way to other holders: those do to them. */
  private final long mostBytes;

  private final GroupTable keys;
  private final HeldRows entries;

  /** For as-of: where the entries of each key start, and the word of each entry. */
  private final IntStream.Builder keyStarts = IntStream.builder();

  private final OrdinateAxis axis = new OrdinateAxis();
  private int[] starts = {};
  private long[] words = {};

  /** The keys again, if they are sought as parts. */
  private final ByteStrings parts = new ByteStrings();

  private long partBytes;
  private @Nullable PartFinder partFinder;

  HeldEntries(LookupLayout layout, Workspace workspace) {
    this.layout = layout;
    this.takenColumns = layout.takenColumns();
    this.keyParts = layout.keyTypes().size();
    this.memory = workspace.reserve();
    this.mostBytes = layout.findsParts() ? workspace.pool().fullShare(1) : Long.MAX_VALUE;
    this.keys = new GroupTable(layout.keyTypes());
    this.entries = new HeldRows(layout.table(), takenColumns);
  }

  /** Takes the next keyed rows. Unless there is an as-of, only the first with each key counts. */
  void add(Batch keyed) {
    Vector[] key = keyOf(keyed, Side.RIGHT);
    Selection firsts = keys.addNew(key, keyed.rows());
    if (layout.asOf() != null) {
      for (int i = 0, next = 0; next < firsts.size(); i++) {
        if (keyed.rows().slots()[i] == firsts.slots()[next]) {
          keyStarts.add(entries.size() + i);
          next++;
        }
      }
      axis.add(keyed.column(keyed.width() - 1), keyed.rows());
    }
    entries.add(layout.asOf() == null ? keyed.select(firsts) : keyed);
    if (layout.findsParts()) {
      addParts(key[0].asBytes(), firsts);
    }
    reserve();
  }

  /** Ends the adding. From now on several threads may read. */
  void complete() {
    starts = keyStarts.add(entries.size()).build().toArray();
    words = axis.complete();
    // After the entries comes a row of nulls, which stands for none.
    entries.add(Batch.of(FanOut.nulls(layout.table(), takenColumns), 1, Segment.START, 0));
    entries.complete(takenColumns, HeldRows.numbers(0, entries.size()), memory);
    reserve();
    if (layout.findsParts()) {
      partFinder = new PartFinder(parts);
    }
  }

  /** Finds the entry for each row of a keyed batch, by slot, for one thread. */
  Function<Batch, int[]> finder() {
    GroupTable.Finder exact = keys.finder();
    return keyed -> {
      Vector[] key = keyOf(keyed, Side.LEFT);
      if (partFinder != null) {
        return partFinder.find(key[0].asBytes(), keyed.rows());
      }
      int[] ids = exact.find(key, keyed.rows());
      return layout.asOf() == null ? ids : latest(ids, keyed);
    };
  }

  PartFinder parts() {
    return requireNonNull(partFinder);
  }

  /** The taken columns of the entry in each matched slot. They are null in the other rows. */
  Vector[] take(int[] found, Selection matched, Selection rows) {
    int[] numbers = found;
    if (matched.size() < rows.size()) {
      numbers = new int[rows.limit()];
      Arrays.fill(numbers, entries.size() - 1);
      for (int i = 0; i < matched.size(); i++) {
        numbers[matched.slots()[i]] = found[matched.slots()[i]];
      }
    }
    Vector[] columns = entries.gather(takenColumns, numbers, rows);
    return layout.taken().stream().map(column -> columns[column]).toArray(Vector[]::new);
  }

  /** Whether the entries in the matched slots are few or narrow enough for one batch. */
  boolean fitBatch(int[] found, Selection matched) {
    return entries.fitBatch(found, matched);
  }

  /** All rows halve their ranges in step, so that their cache misses overlap. */
  private int[] latest(int[] ids, Batch keyed) {
    Selection found = GroupTable.found(ids, keyed.rows());
    long[] sought = axis.place(keyed.column(keyed.width() - 1), found);
    int[] slots = found.slots();
    int[] low = new int[found.size()];
    int[] left = new int[found.size()];
    int open = 0;
    for (int i = 0; i < low.length; i++) {
      low[i] = starts[ids[slots[i]]];
      left[i] = starts[ids[slots[i]] + 1] - low[i];
      open |= left[i];
    }
    for (; open > 1; open = (open + 1) / 2) {
      for (int i = 0; i < low.length; i++) {
        int half = left[i] >>> 1;
        low[i] += half & (Ordering.isLess(sought[slots[i]], words[low[i] + half]) - 1);
        left[i] -= half;
      }
    }
    int[] latest = new int[keyed.rows().limit()];
    Arrays.fill(latest, GroupTable.ABSENT);
    for (int i = 0; i < low.length; i++) {
      latest[slots[i]] = words[low[i]] <= sought[slots[i]] ? low[i] : GroupTable.ABSENT;
    }
    return latest;
  }

  private Vector[] keyOf(Batch keyed, Side side) {
    int first = layout.schema(side).size();
    return keyed.columns(HeldRows.numbers(first, first + keyParts));
  }

  private void addParts(BytesVector texts, Selection rows) {
    for (int i = 0; i < rows.size(); i++) {
      int row = rows.slots()[i];
      parts.add(texts.data(), texts.starts()[row], texts.ends()[row]);
      partBytes += texts.length(row);
    }
  }

  private void reserve() {
    long finderBytes = layout.findsParts() ? PartFinder.memoryBytes(keys.size(), partBytes) : 0;
    finderBytes += layout.asOf() == null ? 0 : 3L * Long.BYTES * entries.size();
    long bytes = keys.memoryBytes() + entries.memoryBytes() + parts.memoryBytes() + finderBytes;
    if (bytes > mostBytes) {
      throw new RunFailure(
          "the table is too large to look for parts in: its first "
              + Wording.count(keys.size(), "different value")
              + " fill the step's memory. Match whole values, which works with a table of any"
              + " size, or give Java more memory with SLUICE_JAVA_OPTS=-Xmx...");
    }
    memory.resize(bytes);
  }
}
