package dev.sluice.components.join.lookup;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.sluice.batch.Batch;
import dev.sluice.batch.Selection;
import dev.sluice.batch.Values;
import dev.sluice.batch.Vector;
import dev.sluice.components.join.pairing.KeyPair;
import dev.sluice.components.join.pairing.Side;
import dev.sluice.convert.PassThrough;
import dev.sluice.convert.ValueWriters;
import dev.sluice.failure.Wording;
import dev.sluice.formula.bound.Overlay;
import dev.sluice.runtime.hash.GroupTable;
import dev.sluice.runtime.sort.RowOrder;
import dev.sluice.step.Kernel;
import dev.sluice.step.KernelContext;
import dev.sluice.step.RowErrors;
import dev.sluice.type.Type;
import java.io.IOException;
import java.util.Arrays;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The kernel of {@code lookup}, which looks up each main row in the table. */
final class LookingUp implements Kernel {
  private final LookupLayout layout;
  private final KernelContext task;
  private final int[] read;
  private final UnaryOperator<Batch> keying;
  private final LookupTable table;
  private final RowErrors errors = new RowErrors();
  private final RowErrors.Reporter reporter;
  private @Nullable Function<Batch, int[]> finder;
  private @Nullable MergeLookup merge;

  LookingUp(LookupLayout layout, RowOrder tableOrder, KernelContext task) {
    this.layout = layout;
    this.task = task;
    this.read = layout.read(Side.LEFT).stream().toArray();
    this.keying = layout.keying(Side.LEFT);
    this.table =
        task.hold(Lookup.TABLE_INPUT, workspace -> new LookupTable(layout, tableOrder, workspace));
    this.reporter =
        errors.in(Arrays.stream(read).mapToObj(layout.rows()::name).collect(joining(", ")));
  }

  @Override
  public void sideInputsEnded() {
    HeldEntries held = table.held();
    finder = held == null ? null : held.finder();
    merge = held == null ? new MergeLookup(layout, task.workspace()) : null;
  }

  @Override
  public void accept(int input, Batch batch) throws IOException {
    Batch keyed = keying.apply(batch);
    if (merge != null) {
      merge.add(batch, keyed);
      return;
    }
    HeldEntries held = requireNonNull(table.held());
    int[] entries = requireNonNull(finder).apply(keyed);
    Selection matched = GroupTable.found(entries, keyed.rows());
    if (!held.fitBatch(entries, matched)) {
      accept(input, batch.select(batch.rows().range(0, batch.size() / 2)));
      accept(input, batch.select(batch.rows().range(batch.size() / 2, batch.size())));
    } else if (layout.findsParts() && layout.options().replaceWith() != null) {
      Vector replaced =
          new PartReplacer(layout, held, reporter)
              .replace(batch.column(read[0]).asBytes(), entries, matched);
      replace(batch, replaced, matched);
    } else {
      emit(batch, held.take(entries, matched, batch.rows()), matched);
    }
  }

  @Override
  public void finish() throws IOException {
    if (merge != null) {
      merge.finish(table.spilled(), this::emit);
    }
  }

  @Override
  public void close() {
    finder = null;
    if (merge != null) {
      merge.close();
    }
  }

  private void emit(Batch batch, Vector[] taken, Selection matched) throws IOException {
    if (layout.options().replaceWith() == null) {
      account(batch, batch.rows().without(matched));
      task.emit(0, batch.plusColumns(taken).select(task.settle(batch, errors)));
    } else {
      replace(
          batch,
          inOutputType(taken[0], layout.table().type(layout.taken().get(0)), matched),
          matched);
    }
  }

  private void replace(Batch batch, Vector fresh, Selection matched) throws IOException {
    int column = layout.keys().get(0).left();
    Selection unmatched = batch.rows().without(matched);
    account(batch, unmatched);
    Vector old =
        layout.options().unmatched() == Lookup.Unmatched.ERROR
            ? Values.constant(layout.output().type(column), null)
            : inOutputType(batch.column(column), layout.rows().type(column), unmatched);
    Vector[] columns = batch.copyColumns();
    columns[column] = new Overlay(batch.rows()).add(old, unmatched).add(fresh, matched).build();
    task.emit(0, batch.withColumns(columns).select(task.settle(batch, errors)));
  }

  /** Counts the rows that matched nothing, and reports them if that is an error. */
  private void account(Batch batch, Selection unmatched) {
    if (layout.keys().stream().noneMatch(KeyPair::nullsMatch) && read.length > 0) {
      task.count("unmatched-rows", unmatched.size());
    }
    if (layout.options().unmatched() != Lookup.Unmatched.ERROR) {
      return;
    }
    String reason =
        layout.read(Side.RIGHT).stream()
            .mapToObj(column -> Wording.quote(layout.table().name(column)))
            .collect(joining(" and ", "matches no ", " of the table"));
    for (int i = 0; i < unmatched.size(); i++) {
      int row = unmatched.slots()[i];
      if (read.length == 1 && batch.column(read[0]).isNull(row)) {
        reporter.report(row, null, "null " + reason);
      } else {
        reporter.report(
            row,
            Arrays.stream(read).mapToObj(column -> text(batch, column, row)).collect(joining(", ")),
            reason);
      }
    }
  }

  private String text(Batch batch, int column, int row) {
    Vector values = batch.column(column);
    return values.isNull(row) ? "null" : ValueWriters.text(layout.rows().type(column), values, row);
  }

  private Vector inOutputType(Vector values, Type type, Selection rows) {
    Type output = layout.output().type(layout.keys().get(0).left());
    return PassThrough.between(type, output).convert(values, rows, reporter);
  }
}
