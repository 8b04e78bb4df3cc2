package dev.sluice.components.window;

import static java.util.Objects.requireNonNull;

import dev.sluice.batch.Batch;
import dev.sluice.batch.Selection;
import dev.sluice.environment.Reservation;
import dev.sluice.runtime.exchange.ParcelPacker;
import dev.sluice.runtime.spill.SpillBuffer;
import dev.sluice.step.Workspace;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Numbered rows that are added at the end, read anywhere and dropped from the start. Batches wait
 * on the heap while the pool has room, and else in a file.
 */
final class Tape implements AutoCloseable {
  /** A reader moves through a few places at once. */
  private static final int CACHED_PAGES = 6;

  private final NavigableMap<Long, Page> pages = new TreeMap<>();
  private final Deque<Page> cached = new ArrayDeque<>();
  private final Reservation memory;
  private final SpillBuffer file;
  private long end;

  /** Takes some rows of one batch, and for each the index at which it was asked for. */
  interface Reader {
    void read(Batch batch, int[] slots, int[] indexes, int count);
  }

  private static final class Page {
    final long first;
    final int size;
    long bytes;
    @Nullable Batch batch;
    SpillBuffer.@Nullable Extent extent;

    Page(long first, int size) {
      this.first = first;
      this.size = size;
    }
  }

  Tape(Workspace workspace) {
    memory = workspace.reserve();
    file = new SpillBuffer(workspace::newSpillFile, 0);
  }

  /** The number after that of the last row. */
  long end() {
    return end;
  }

  /**
   * Adds a batch that fills its first slots. Its rows are numbered from the end, or any later
   * number.
   */
  void add(long first, Batch batch) {
    Page page = new Page(first, batch.size());
    long bytes = ParcelPacker.arrayBytes(batch);
    if (pages.size() < CACHED_PAGES) {
      memory.resize(memory.bytes() + bytes);
    } else if (!memory.tryResize(memory.bytes() + bytes)) {
      page.extent = file.add(batch);
    }
    page.batch = page.extent == null ? batch : null;
    page.bytes = page.extent == null ? bytes : 0;
    pages.put(first, page);
    end = first + batch.size();
  }

  /** The batch whose first row has the number. */
  Batch batchAt(long first) {
    return load(requireNonNull(pages.get(first)));
  }

  /** The number of the first row in the batch that holds a row. */
  long startOfBatch(long row) {
    return requireNonNull(pages.floorKey(row));
  }

  /**
   * Gives the rows with the first few numbers, a batch at a time. A negative number is left out.
   */
  void read(long[] rows, int count, Reader reader) {
    if (count > 0 && rows[0] >= 0 && readFromOnePage(rows, count, reader)) {
      return;
    }
    int[] open = new int[count];
    int left = 0;
    for (int i = 0; i < count; i++) {
      open[left] = i;
      left += rows[i] >= 0 ? 1 : 0;
    }
    while (left > 0) {
      Page page = requireNonNull(pages.floorEntry(rows[open[0]])).getValue();
      int[] slots = new int[left];
      int[] indexes = new int[left];
      int found = 0;
      int kept = 0;
      for (int i = 0; i < left; i++) {
        long slot = rows[open[i]] - page.first;
        if (slot >= 0 && slot < page.size) {
          slots[found] = (int) slot;
          indexes[found++] = open[i];
        } else {
          open[kept++] = open[i];
        }
      }
      Objects.checkIndex(kept, left);
      reader.read(load(page), slots, indexes, found);
      left = kept;
    }
  }

  /** Reads the rows if they are all in the page of the first, as near ones mostly are. */
  private boolean readFromOnePage(long[] rows, int count, Reader reader) {
    Page page = requireNonNull(pages.floorEntry(rows[0])).getValue();
    int[] slots = new int[count];
    long outside = 0;
    for (int i = 0; i < count; i++) {
      long slot = rows[i] - page.first;
      slots[i] = (int) slot;
      outside |= slot | (page.size - 1 - slot);
    }
    if (outside >= 0) {
      reader.read(load(page), slots, Selection.first(count).slots(), count);
    }
    return outside >= 0;
  }

  /** Forgets the batches that end before a row. */
  void dropBefore(long row) {
    while (!pages.isEmpty() && pages.firstKey() + pages.firstEntry().getValue().size <= row) {
      memory.resize(memory.bytes() - pages.pollFirstEntry().getValue().bytes);
    }
  }

  @Override
  public void close() {
    pages.clear();
    cached.clear();
    memory.close();
    file.close();
  }

  private Batch load(Page page) {
    SpillBuffer.Extent extent = page.extent;
    if (extent != null) {
      if (!cached.remove(page)) {
        page.batch = file.readBatch(extent);
      }
      cached.add(page);
      if (cached.size() > CACHED_PAGES) {
        cached.remove().batch = null;
      }
    }
    return requireNonNull(page.batch);
  }
}
