package dev.sluice.components.join.hash;

import static java.util.Objects.requireNonNull;

import dev.sluice.batch.Batch;
import dev.sluice.batch.BytesVector;
import dev.sluice.batch.LongVector;
import dev.sluice.batch.Selection;
import dev.sluice.batch.Vector;
import dev.sluice.components.join.pairing.JoinKey;
import dev.sluice.components.join.store.HeldRows;
import dev.sluice.environment.Reservation;
import dev.sluice.runtime.hash.GroupTable;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Build rows in memory, and an index of their keys. The index is made when all rows are there, so
 * it has the right kind and size at once, and the rows are put in its order. Then any number of
 * threads may probe it.
 */
final class JoinTable {
  private static final int MAX_ROWS = 1 << 28;

  /** What a hash table takes for a key, at most: for the key, each part, and each byte of text. */
  private static final int HASHED_BYTES_PER_KEY = 32;

  private static final int HASHED_BYTES_PER_PART = 8;
  private static final int HASHED_BYTES_PER_TEXT = 48;

  /**
   * What putting a row in order takes meanwhile: its key's id and start, its place, and a value.
   */
  private static final int SORTING_BYTES_PER_ROW = 3 * Integer.BYTES + Long.BYTES;

  /** With so many numbers for each row, a dense index is still no larger than a hash table. */
  private static final int DENSE_SPREAD = 128;

  /** One that stays in the caches is quicker even if it is far more sparse. */
  private static final int CACHED_SPREAD = 2048;

  private static final int MAX_CACHED_WIDTH = 1 << 25;

  private final SideLayout layout;
  private final Reservation memory;
  private final HeldRows rows;
  private final KeySpan[] spans;
  private int keyedRows;
  private long keyBytes;
  private boolean hasNullKeys;
  private @Nullable RangeIndex ranges;

  private RowsByKey rowsByKey = new RowsByKey(0, 0);
  private @Nullable Supplier<GroupTable.Finder> finders;

  /** Takes the keys of so many rows from the first on, and the slots of those that can match. */
  private interface KeyReader {
    void read(Vector[] keys, Selection complete, int firstRow, int count);
  }

  JoinTable(SideLayout layout, Reservation memory) {
    this.layout = layout;
    this.memory = memory;
    this.rows = new HeldRows(layout.key().keyedSchema(), layout.stored());
    this.spans = new KeySpan[layout.key().types().size()];
    Arrays.setAll(spans, part -> new KeySpan());
  }

  /** Adds a keyed batch, and says whether there is room for more. */
  boolean add(Batch batch) {
    rows.add(batch);
    Vector[] keys = layout.key().in(batch);
    Selection complete = layout.key().matchable(batch);
    keyedRows += complete.size();
    hasNullKeys |= JoinKey.complete(keys, complete).size() < complete.size();
    keyBytes += (long) HASHED_BYTES_PER_KEY * complete.size();
    for (int part = 0; part < keys.length; part++) {
      keyBytes += (long) HASHED_BYTES_PER_PART * complete.size();
      if (keys[part] instanceof LongVector longs) {
        spans[part].widen(longs.values(), longs.nonNull(complete));
      } else if (keys[part] instanceof BytesVector texts) {
        keyBytes += (long) HASHED_BYTES_PER_TEXT * complete.size() + texts.totalLength(complete);
      }
    }
    long indexBytes = suitsDenseIndex() ? DenseIndex.memoryBytes(spans[0].width()) : keyBytes;
    indexBytes += layout.interval() == null ? 0 : RangeIndex.memoryBytes(rows);
    long bytes = rows.memoryBytes() + indexBytes + (long) SORTING_BYTES_PER_ROW * rows.size();
    return rows.size() < MAX_ROWS && memory.tryResize(bytes);
  }

  /** Makes the index. No more rows may be added. */
  void complete() {
    int[] keyOfRow = new int[rows.size()];
    long indexBytes;
    if (suitsDenseIndex()) {
      DenseIndex index = new DenseIndex(spans[0].least(), spans[0].width());
      forEachKey(
          (keys, complete, firstRow, count) -> index.add(keys[0].asLongs().values(), complete));
      index.rank();
      identify(index.finder(), keyOfRow);
      finders = index::finder;
      rowsByKey = new RowsByKey(index.size(), rows.size());
      indexBytes = DenseIndex.memoryBytes(spans[0].width());
    } else {
      GroupTable index = new GroupTable(layout.key().types());
      index.expect(keyedRows);
      identify(index::add, keyOfRow);
      finders = index::finder;
      rowsByKey = new RowsByKey(index.size(), rows.size());
      indexBytes = index.memoryBytes();
    }
    rows.complete(layout.carried(), rowsByKey.sort(keyOfRow, keyedRows), memory);
    if (layout.interval() != null) {
      ranges = new RangeIndex(layout.interval(), rows, layout.paired(), rowsByKey);
      indexBytes += RangeIndex.memoryBytes(rows);
    }
    memory.resize(rows.memoryBytes() + indexBytes + rowsByKey.memoryBytes());
  }

  SideLayout layout() {
    return layout;
  }

  HeldRows rows() {
    return rows;
  }

  RowsByKey rowsByKey() {
    return rowsByKey;
  }

  @Nullable RangeIndex ranges() {
    return ranges;
  }

  /** Whether a key with a null in it can match. */
  boolean hasNullKeys() {
    return hasNullKeys;
  }

  KeySpan span(int part) {
    return spans[part];
  }

  /** Finds the ids of keys that can match, for one thread. */
  GroupTable.Finder finder() {
    return requireNonNull(finders).get();
  }

  /** Notes the id of every row's key, and marks the spans on the way. */
  private void identify(GroupTable.Finder index, int[] keyOfRow) {
    forEachKey(
        (keys, complete, firstRow, count) -> {
          for (int part = 0; part < keys.length; part++) {
            if (keys[part] instanceof LongVector longs) {
              spans[part].mark(longs.values(), longs.nonNull(complete));
            }
          }
          int[] ids = index.find(keys, complete);
          if (complete.size() == count) {
            System.arraycopy(ids, 0, keyOfRow, firstRow, count);
            return;
          }
          Arrays.fill(keyOfRow, firstRow, firstRow + count, GroupTable.ABSENT);
          for (int i = 0; i < complete.size(); i++) {
            keyOfRow[firstRow + complete.slots()[i]] = ids[complete.slots()[i]];
          }
        });
  }

  private void forEachKey(KeyReader reader) {
    BitSet keyColumns = layout.key().columns();
    for (int first = 0; first < rows.size(); ) {
      Batch batch = rows.batchFrom(first, keyColumns);
      Vector[] keys = layout.key().in(batch);
      reader.read(keys, layout.key().matchable(batch), first, batch.size());
      first += batch.size();
    }
  }

  private boolean suitsDenseIndex() {
    long cached = Math.min(MAX_CACHED_WIDTH, (long) CACHED_SPREAD * keyedRows);
    return spans.length == 1
        && !hasNullKeys
        && spans[0].width() < Math.max(cached, (long) DENSE_SPREAD * keyedRows);
  }
}
