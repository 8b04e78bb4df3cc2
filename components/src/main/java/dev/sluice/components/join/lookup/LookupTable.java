package dev.sluice.components.join.lookup;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.sluice.batch.Batch;
import dev.sluice.batch.BytesVector;
import dev.sluice.batch.Selection;
import dev.sluice.batch.SelectionBuilder;
import dev.sluice.components.join.pairing.Side;
import dev.sluice.components.join.store.PagedRows;
import dev.sluice.convert.ValueWriters;
import dev.sluice.failure.RunFailure;
import dev.sluice.failure.Wording;
import dev.sluice.runtime.encoding.KeyColumn;
import dev.sluice.runtime.encoding.RowEncoding;
import dev.sluice.runtime.sort.BatchSorter;
import dev.sluice.runtime.sort.KeyChanges;
import dev.sluice.runtime.sort.RowOrder;
import dev.sluice.runtime.spill.SpillBuffer;
import dev.sluice.step.SideTable;
import dev.sluice.step.Workspace;
import dev.sluice.type.Schema;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The table of a lookup. It sorts its rows by what is compared, and makes an entry of the first row
 * with each such value. The entries are held in memory if they surely fit, and else lie on disk in
 * that order. Parts are sought in the table's own order, and only in memory.
 */
final class LookupTable implements SideTable {
  /** What an entry takes at most, beside its values. */
  private static final int ENTRY_BYTES = 48;

  private static final int PAGE_BYTES = 64 << 10;

  private final LookupLayout layout;
  private final Workspace workspace;
  private final Schema keyedSchema;
  private final UnaryOperator<Batch> keying;
  private final BitSet stored;
  private final RowEncoding compared;
  private final RowEncoding answers;
  private final BatchSorter sorter;
  private final SpillBuffer file;
  private long mostBytes;

  private final KeyChanges keyChanges = new KeyChanges();
  private final KeyChanges answerChanges = new KeyChanges();
  private @Nullable Batch previous;

  private @Nullable HeldEntries held;
  private @Nullable PagedRows spilled;

  LookupTable(LookupLayout layout, RowOrder ties, Workspace workspace) {
    this.layout = layout;
    this.workspace = workspace;
    this.keyedSchema = layout.keyed(layout.table());
    this.keying = layout.keying(Side.RIGHT);
    List<KeyColumn> keys =
        KeyColumn.ascending(IntStream.range(layout.table().size(), keyedSchema.size()).toArray());
    this.stored = layout.takenColumns();
    stored.set(layout.table().size(), keyedSchema.size());
    BitSet sorted = (BitSet) stored.clone();
    sorted.or(layout.options().repeats() == null ? layout.read(Side.RIGHT) : new BitSet());
    this.compared = RowEncoding.key(keyedSchema, keys);
    this.answers = RowEncoding.key(keyedSchema, layout.takenColumns().stream().toArray());
    RowOrder order =
        layout.findsParts() ? ties : new RowOrder(keys, ties.keys(), ties.lastPositionFirst());
    this.sorter = new BatchSorter(keyedSchema, order, sorted, workspace, workspace.fairShare() / 2);
    this.file = new SpillBuffer(workspace::newSpillFile, 0);
  }

  @Override
  public void add(Batch batch) {
    Batch keyed = keying.apply(batch);
    mostBytes += (long) keyed.size() * (ENTRY_BYTES + 2 * Long.BYTES * stored.cardinality());
    for (int column = stored.nextSetBit(0); column >= 0; column = stored.nextSetBit(column + 1)) {
      mostBytes +=
          keyed.column(column) instanceof BytesVector text ? 2 * text.totalLength(keyed.rows()) : 0;
    }
    if (keyed.size() > 0) {
      sorter.add(keyed);
    }
  }

  @Override
  public void complete() {
    if (layout.findsParts() || mostBytes <= workspace.pool().fullShare(1) / 2) {
      HeldEntries entries = new HeldEntries(layout, workspace);
      held = entries;
      forEachBatch(entries::add);
      entries.complete();
    } else {
      PagedRows entries =
          new PagedRows(new PagedRows.Format(keyedSchema, stored, PAGE_BYTES), file);
      forEachBatch(entries::add);
      entries.flush();
      spilled = entries;
    }
  }

  /** The entries, if they are in memory. */
  @Nullable HeldEntries held() {
    return held;
  }

  /** The entries as keyed batches, in order, if they are not in memory. */
  Iterator<Batch> spilled() {
    return requireNonNull(spilled).iterator();
  }

  @Override
  public void close() {
    sorter.close();
    file.close();
    held = null;
  }

  private void forEachBatch(Consumer<Batch> entries) {
    for (Batch rows = sorter.next(); rows != null; rows = sorter.next()) {
      entries.accept(layout.findsParts() ? rows : rows.select(firsts(rows)));
      previous = rows;
    }
    previous = null;
    sorter.close();
  }

  private Selection firsts(Batch sorted) {
    BytesVector keys = compared.encode(sorted);
    BytesVector given = layout.options().repeats() == null ? answers.encode(sorted) : null;
    SelectionBuilder firsts = new SelectionBuilder(sorted.size());
    for (int row = 0; row < sorted.size(); row++) {
      boolean isOtherAnswer = given != null && answerChanges.isNew(given, row);
      if (keyChanges.isNew(keys, row)) {
        firsts.add(row);
      } else if (isOtherAnswer) {
        throw twoAnswers(sorted, row);
      }
    }
    return firsts.build();
  }

  private RunFailure twoAnswers(Batch batch, int row) {
    Batch before = row > 0 ? batch : requireNonNull(previous);
    int earlier = (row > 0 ? row : before.size()) - 1;
    int column =
        layout.taken().stream()
            .filter(one -> !Arrays.equals(encoded(one, batch, row), encoded(one, before, earlier)))
            .findFirst()
            .orElseThrow();
    return new RunFailure(
        """
        the table has two answers where %s%s: %s is %s and also %s. Say which row wins \
        with repeats: first or repeats: last, or use join to get them all\
        """
            .formatted(
                layout.read(Side.RIGHT).stream()
                    .mapToObj(
                        key ->
                            Wording.quote(keyedSchema.name(key)) + " is " + shown(key, batch, row))
                    .collect(joining(" and ")),
                layout.options().ignoreCase() ? " in any case" : "",
                Wording.quote(keyedSchema.name(column)),
                shown(column, before, earlier),
                shown(column, batch, row)));
  }

  private byte[] encoded(int column, Batch batch, int row) {
    return RowEncoding.key(keyedSchema, column).encode(batch).copyBytes(row);
  }

  private String shown(int column, Batch batch, int row) {
    return ValueWriters.quoted(keyedSchema.type(column), batch.column(column), row);
  }
}
