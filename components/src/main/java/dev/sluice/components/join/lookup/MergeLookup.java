package dev.sluice.components.join.lookup;

import dev.sluice.batch.Batch;
import dev.sluice.batch.BytesVector;
import dev.sluice.batch.BytesVectorBuilder;
import dev.sluice.batch.Positions;
import dev.sluice.batch.Segment;
import dev.sluice.batch.Selection;
import dev.sluice.batch.SelectionBuilder;
import dev.sluice.batch.Values;
import dev.sluice.batch.Vector;
import dev.sluice.components.join.store.HeldRows;
import dev.sluice.formula.bound.Overlay;
import dev.sluice.runtime.encoding.KeyColumn;
import dev.sluice.runtime.encoding.RowEncoding;
import dev.sluice.runtime.output.FanOut;
import dev.sluice.runtime.rowid.RowIds;
import dev.sluice.runtime.rowid.RowResults;
import dev.sluice.runtime.sort.BatchSorter;
import dev.sluice.runtime.sort.RowOrder;
import dev.sluice.runtime.spill.SpillBuffer;
import dev.sluice.step.Workspace;
import dev.sluice.type.Schema;
import dev.sluice.type.Type;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A lookup in entries that lie on disk. The rows wait, while their keys are sorted and merged with
 * the entries. Each answer then goes back to its row by number.
 */
final class MergeLookup implements AutoCloseable {
  private final LookupLayout layout;
  private final Schema probes;
  private final BatchSorter sorter;
  private final SpillBuffer waiting;
  private final List<SpillBuffer.Extent> waitingBatches = new ArrayList<>();
  private final RowResults results;
  private final RowEncoding answers;
  private long nextId;

  /** Takes some rows, the taken columns for them, and which of them matched. */
  interface Outcome {
    void accept(Batch rows, Vector[] taken, Selection matched) throws IOException;
  }

  MergeLookup(LookupLayout layout, Workspace workspace) {
    this.layout = layout;
    this.probes = layout.keyed(Schema.of(RowIds.COLUMN));
    RowOrder order = RowOrder.by(KeyColumn.ascending(HeldRows.numbers(1, probes.size())));
    this.sorter = new BatchSorter(probes, order, probes.all(), workspace, Long.MAX_VALUE);
    this.waiting = new SpillBuffer(workspace::newSpillFile, 0);
    this.results = new RowResults(workspace);
    this.answers = RowEncoding.payload(layout.table(), layout.takenColumns());
  }

  /** Takes a batch, and those of its rows that can match. */
  void add(Batch batch, Batch keyed) {
    waitingBatches.add(waiting.add(batch));
    Vector[] columns = Arrays.copyOfRange(keyed.copyColumns(), batch.width() - 1, keyed.width());
    columns[0] = RowIds.counting(nextId, batch.rows());
    if (keyed.size() > 0) {
      sorter.add(
          new Batch(columns, keyed.rows(), Segment.START, Positions.counting(Segment.START, 0)));
    }
    nextId += batch.size();
  }

  void finish(Iterator<Batch> entries, Outcome outcome) throws IOException {
    Cursor entry = new Cursor(entries);
    for (Batch sorted = sorter.next(); sorted != null; sorted = sorter.next()) {
      answer(sorted, entry);
    }
    sorter.close();
    Batch nulls =
        Batch.of(FanOut.nulls(layout.table(), layout.takenColumns()), 1, Segment.START, 0);
    Vector none = Values.constant(Type.BYTES, answers.encode(nulls).copyBytes(0));
    for (SpillBuffer.Extent extent : waitingBatches) {
      results.inParts(waiting.readBatch(extent), part -> give(part, none, outcome));
    }
  }

  @Override
  public void close() {
    sorter.close();
    waiting.close();
    results.close();
  }

  private void give(Batch batch, Vector none, Outcome outcome) throws IOException {
    BytesVector found = results.next(batch.rows());
    Selection matched = found.nonNull(batch.rows());
    Vector[] columns = RowEncoding.absentColumns(layout.table().size());
    Vector encoded =
        new Overlay(batch.rows())
            .add(none, batch.rows().without(matched))
            .add(found, matched)
            .build();
    answers.decode(encoded.asBytes(), batch.rows(), columns);
    outcome.accept(
        batch, layout.taken().stream().map(at -> columns[at]).toArray(Vector[]::new), matched);
  }

  private void answer(Batch sorted, Cursor entry) {
    Keys sought = new Keys(sorted, probes);
    for (int row = 0; row < sorted.size(); ) {
      BytesVectorBuilder found = new BytesVectorBuilder(sorted.size(), 0);
      SelectionBuilder matched = new SelectionBuilder(sorted.size());
      for (; row < sorted.size() && found.sink().size() < Batch.TARGET_BYTES; row++) {
        if (entry.copyAnswer(sought, row, found)) {
          matched.add(row);
        }
      }
      Vector[] columns = {sorted.column(0), found.build()};
      results.add(Batch.of(columns, 0, Segment.START, 0).select(matched.build()));
    }
  }

  /** What is compared of each row of a keyed batch, and the part of that which must be equal. */
  private final class Keys {
    final BytesVector whole;
    final BytesVector equal;

    Keys(Batch keyed, Schema schema) {
      int end = schema.size() - (layout.asOf() == null ? 0 : 1);
      int first = end - layout.keyTypes().size();
      whole = RowEncoding.key(schema, HeldRows.numbers(first, schema.size())).encode(keyed);
      equal =
          end == schema.size()
              ? whole
              : RowEncoding.key(schema, HeldRows.numbers(first, end)).encode(keyed);
    }
  }

  /** The last entry that is not above a key, for keys that ascend. */
  private final class Cursor {
    private record Page(Keys keys, BytesVector answers, int size) {}

    private final Iterator<Batch> batches;
    private @Nullable Page current;
    private int at;
    private @Nullable Page ahead;
    private int next;

    Cursor(Iterator<Batch> batches) {
      this.batches = batches;
      turnPage();
    }

    /** Moves on to a row's entry. If that matches, it sets the row's answer and says so. */
    boolean copyAnswer(Keys sought, int row, BytesVectorBuilder found) {
      while (ahead != null && ahead.keys.whole.compare(next, sought.whole, row) <= 0) {
        current = ahead;
        at = next++;
        if (next == ahead.size) {
          turnPage();
        }
      }
      if (current == null || current.keys.equal.compare(at, sought.equal, row) != 0) {
        return false;
      }
      BytesVector answer = current.answers;
      found.setSlice(row, answer.data(), answer.starts()[at], answer.ends()[at]);
      return true;
    }

    private void turnPage() {
      Batch batch = batches.hasNext() ? batches.next() : null;
      ahead =
          batch == null
              ? null
              : new Page(
                  new Keys(batch, layout.keyed(layout.table())),
                  answers.encode(batch),
                  batch.size());
      next = 0;
    }
  }
}
