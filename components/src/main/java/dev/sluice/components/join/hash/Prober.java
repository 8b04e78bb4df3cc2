package dev.sluice.components.join.hash;

import static java.util.Objects.requireNonNull;

import dev.sluice.batch.Batch;
import dev.sluice.batch.Selection;
import dev.sluice.batch.Vector;
import dev.sluice.components.join.pairing.JoinKey;
import dev.sluice.runtime.hash.GroupTable;
import dev.sluice.runtime.output.FanOut;
import dev.sluice.step.ScanFilter;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Optional;
import org.apache.commons.io.function.IOBiConsumer;

/** One thread's probing of a complete {@link JoinTable}. */
final class Prober implements HashJoin {
  private final JoinTable table;
  private final SideLayout probe;
  private final Matches matches;
  private final GroupTable.Finder finder;
  private final KeyFilter filter;
  private final UnmatchedBits unmatched;

  Prober(JoinTable table, SideLayout probe, Matches matches) {
    this.table = table;
    this.probe = probe;
    this.matches = matches;
    this.finder = table.finder();
    this.filter = new KeyFilter(table, finder, probe.key().places());
    // With a condition the rows of a key match one by one, and otherwise all together.
    int units = matches.hasCondition() ? table.rows().size() : table.rowsByKey().keyCount();
    this.unmatched = new UnmatchedBits(matches.wantsBuildRows() ? units : 0);
  }

  @Override
  public Optional<ScanFilter> keyFilter() {
    return probe.key().needsConversion() || table.hasNullKeys()
        ? Optional.empty()
        : Optional.of(filter);
  }

  @Override
  public void close() {
    filter.release();
  }

  @Override
  public void probe(Batch batch) throws IOException {
    matches.probed(batch, pair(batch));
  }

  /** Gives only the pairs of a keyed batch, and returns the rows that are in one. */
  Selection pair(Batch batch) throws IOException {
    Vector[] keys = probe.key().in(batch);
    Selection complete =
        table.hasNullKeys() ? probe.key().matchable(batch) : JoinKey.complete(keys, batch.rows());
    int[] ids = finder.find(keys, complete);
    Selection found = GroupTable.found(ids, complete);
    if (found.isEmpty()) {
      return found;
    }
    if (matches.hasCondition()) {
      return new Candidates(batch).pair(ids, found);
    }
    if (matches.refusesRepeats()) {
      refuseRepeats(batch, ids, found);
    }
    unmatched.clear(ids, found);
    if (!matches.wantsPairs()) {
      return found;
    }
    if (table.rowsByKey().areKeysUnique() && table.rows().fitBatch(ids, found)) {
      // Each build row goes to the slot of its probe row, so nothing of the probe side is copied.
      matches.pairs(batch.copyColumns(), buildRows(ids, found), found);
    } else {
      new Candidates(batch).pair(ids, found);
    }
    return found;
  }

  /** Gives the build rows that are wanted for themselves. */
  @Override
  public void finish() throws IOException {
    if (!matches.wantsBuildRows()) {
      return;
    }
    BitSet rows = unmatchedRows();
    give(rows, matches::unmatchedBuild);
    if (matches.wantsMatchedBuildRows()) {
      rows.flip(0, table.rows().size());
      give(rows, matches::matchedBuild);
    }
  }

  private BitSet unmatchedRows() {
    BitSet bits = unmatched.toBitSet();
    if (matches.hasCondition()) {
      return bits;
    }
    RowsByKey rowsByKey = table.rowsByKey();
    BitSet rows = rowsByKey.areKeysUnique() ? bits : new BitSet();
    if (!rowsByKey.areKeysUnique()) {
      bits.stream().forEach(key -> rows.set(rowsByKey.start(key), rowsByKey.end(key)));
    }
    rows.set(rowsByKey.start(rowsByKey.keyCount()), table.rows().size());
    return rows;
  }

  private void give(BitSet rows, IOBiConsumer<Vector[], Selection> taker) throws IOException {
    int[] numbers = new int[FanOut.rowsPerBatch(table.rows().widestRow())];
    for (int row = rows.nextSetBit(0); row >= 0; ) {
      int count = 0;
      for (; row >= 0 && count < numbers.length; row = rows.nextSetBit(row + 1)) {
        numbers[count++] = row;
      }
      Selection given = Selection.first(count);
      taker.accept(table.rows().gather(table.layout().alone(), numbers, given), given);
    }
  }

  private void refuseRepeats(Batch batch, int[] ids, Selection found) {
    RowsByKey rowsByKey = table.rowsByKey();
    for (int i = 0; i < found.size(); i++) {
      int key = ids[found.slots()[i]];
      boolean isInBuildSide = rowsByKey.end(key) - rowsByKey.start(key) > 1;
      if (isInBuildSide || !unmatched.clear(key)) {
        throw matches.repeated(isInBuildSide, batch, found.slots()[i]);
      }
    }
  }

  /** The pairs of one batch's rows with build rows, which are taken a batch at a time. */
  private final class Candidates {
    private final Batch batch;
    private final int[] slots;
    private final int[] places;
    private final boolean[] hasMatched;
    private int count;

    Candidates(Batch batch) {
      this.batch = batch;
      this.slots = new int[FanOut.rowsPerBatch(FanOut.widestRow(batch))];
      this.places = new int[slots.length];
      this.hasMatched = new boolean[batch.rows().limit()];
    }

    /** Tries each row with the build rows of its key, and returns those that met the condition. */
    Selection pair(int[] ids, Selection found) throws IOException {
      RowsByKey rowsByKey = table.rowsByKey();
      int[] starts = new int[found.size()];
      int[] ends = new int[found.size()];
      // A loop of nothing but loads lets their cache misses overlap.
      for (int i = 0; i < starts.length; i++) {
        starts[i] = rowsByKey.start(ids[found.slots()[i]]);
        ends[i] = rowsByKey.end(ids[found.slots()[i]]);
      }
      RangeIndex ranges = table.ranges();
      RangeIndex.Search search =
          ranges == null
              ? null
              : ranges.search(requireNonNull(probe.interval()), batch.select(found));
      boolean needsOnlyOne = !matches.wantsPairs() && !matches.wantsBuildRows();
      for (int i = 0; i < starts.length; i++) {
        int slot = found.slots()[i];
        if (search == null) {
          for (int place = starts[i]; place < ends[i] && !(needsOnlyOne && hasMatched[slot]); ) {
            add(slot, place++);
          }
          continue;
        }
        search.start(slot, starts[i], ends[i]);
        for (int place = search.next();
            place >= 0 && !(needsOnlyOne && hasMatched[slot]);
            place = search.next()) {
          add(slot, place);
        }
      }
      take(slots, places, count);
      return found.where(hasMatched, true);
    }

    private void add(int slot, int place) throws IOException {
      slots[count] = slot;
      places[count++] = place;
      if (count == slots.length) {
        take(slots, places, count);
        count = 0;
      }
    }

    private void take(int[] probeSlots, int[] buildPlaces, int size) throws IOException {
      Selection pairs = Selection.first(size);
      if (!table.rows().fitBatch(buildPlaces, pairs)) {
        int half = size / 2;
        take(probeSlots, buildPlaces, half);
        take(
            Arrays.copyOfRange(probeSlots, half, size),
            Arrays.copyOfRange(buildPlaces, half, size),
            size - half);
        return;
      }
      Vector[] probed = FanOut.gather(batch, probe.paired(), probeSlots, size);
      Vector[] built = buildRows(buildPlaces, pairs);
      if (matches.hasCondition() && size > 0) {
        pairs = matches.meetingCondition(probed, built, pairs);
        unmatched.clear(buildPlaces, pairs);
        for (int i = 0; i < pairs.size(); i++) {
          hasMatched[probeSlots[pairs.slots()[i]]] = true;
        }
      }
      if (matches.wantsPairs()) {
        matches.pairs(probed, built, pairs);
      }
    }
  }

  private Vector[] buildRows(int[] numbers, Selection rows) {
    return table.rows().gather(table.layout().paired(), numbers, rows);
  }
}
