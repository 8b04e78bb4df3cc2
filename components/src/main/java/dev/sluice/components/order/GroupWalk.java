package dev.sluice.components.order;

import dev.sluice.batch.LongVector;
import dev.sluice.batch.Vector;
import dev.sluice.option.ColumnSelector;
import dev.sluice.option.SortKey;
import dev.sluice.runtime.rowid.JoinBack;
import dev.sluice.runtime.rowid.RowIds;
import dev.sluice.runtime.sort.RangeShuffle;
import dev.sluice.step.Flow;
import dev.sluice.step.KernelContext;
import dev.sluice.step.Subgraph;
import dev.sluice.type.Type;
import java.util.List;

/**
 * The wiring for a step whose result depends on order: it tells each row its index in its group.
 *
 * <p>Rows are sorted by group and order, and then stream by, so no group is ever held in memory. To
 * count from the end of a group, they are sorted the other way round. Without {@code order-by},
 * rows that stay in place need no sort: see {@link HashIndexing}. With no groups either, the rows
 * of each segment are counted first.
 */
public final class GroupWalk {
  /** The manual's text for {@code order-by}. */
  public static final String ORDER_BY_DOC =
      "Sort keys that say which row is first. They do not reorder the output. Required if the input"
          + " has no order.";

  /** The end of a group at which the index is 0. */
  public enum Start {
    FIRST,
    LAST
  }

  private final Subgraph wiring;
  private final JobOrder order;

  /**
   * Prepares to walk the step's input.
   *
   * @throws JobMistakes if neither the input nor {@code orderBy} gives an order
   */
  public GroupWalk(
      Subgraph wiring, List<ColumnSelector> groupBy, List<SortKey> orderBy, Start start) {
    boolean inputIsOrdered = wiring.input().isOrdered();
    if (!inputIsOrdered && orderBy.isEmpty()) {
      throw wiring.mistake(
          "the result depends on the order of the rows, and the input has none (join, sql and a"
              + " read-db without order-by give none); add order-by, or sort the rows first");
    }
    this.wiring = wiring;
    this.order = new JobOrder(groupBy, orderBy, inputIsOrdered, start == Start.LAST);
  }

  GroupWalk(Subgraph wiring, JobOrder order) {
    this.wiring = wiring;
    this.order = order;
  }

  /** Ordered rows with their index from 0 as one more column at the end. */
  public static Flow numbered(Subgraph wiring, Flow rows) {
    return new GroupWalk(wiring, new JobOrder(List.of(), List.of(), true, false)).indexed(rows);
  }

  JobOrder order() {
    return order;
  }

  /**
   * Rows of the step's input in the order of the walk, with their index from 0 as one more column
   * at the end. They may be {@link RowIds#copies()}, whose id has no part in the order.
   */
  public Flow indexed(Flow rows) {
    if (sorts()) {
      return new RangeShuffle(wiring, order, wiring.input()).index(rows);
    }
    boolean fromLast = order.lastFirst();
    return CountingKernel.wire(
        wiring,
        rows,
        context ->
            CountingKernel.binding(
                context.input().plus("index", Type.INT64), task -> indexing(fromLast, task)));
  }

  /** As {@link #indexed}, but the rows keep their order if they have one. */
  Flow indexedInPlace(Flow rows) {
    return hashes() ? hashing(true).indexed(wiring, rows, true) : indexedBySorting(rows);
  }

  /**
   * As {@link #indexedInPlace}, but all that an index tells is whether it is 0.
   *
   * @param areDeduplicated whether the rows come from a {@link PartialDeduplication}
   */
  Flow flaggedInPlace(Flow rows, boolean areDeduplicated) {
    return hashes()
        ? hashing(false).indexed(wiring, rows, !areDeduplicated)
        : indexedBySorting(rows);
  }

  /**
   * Sends {@link RowResults#NUMBERS} that mark those of some {@link RowIds#copies()} that are not
   * the first of their group.
   *
   * @param rows the rows that were copied
   */
  public static Flow markRepeats(
      Subgraph wiring, List<ColumnSelector> key, Flow copies, Flow rows) {
    if (rows.isOrdered()) {
      return new HashIndexing(key, false, false).offsets(wiring, copies);
    }
    JobOrder order = new JobOrder(key, List.of(), false, false);
    return JoinBack.sendNumbers(wiring, new RangeShuffle(wiring, order, rows).index(copies));
  }

  private Flow indexedBySorting(Flow rows) {
    if (!sorts() || !order.inputIsOrdered()) {
      return indexed(rows);
    }
    RowIds ids = RowIds.assign(wiring, rows);
    return JoinBack.numbers(
        wiring, ids.rows(), JoinBack.sendNumbers(wiring, indexed(ids.copies())));
  }

  private boolean hashes() {
    return !order.groupBy().isEmpty() && order.orderBy().isEmpty();
  }

  private HashIndexing hashing(boolean isExact) {
    return new HashIndexing(order.groupBy(), order.lastFirst(), isExact);
  }

  /** Whether the walk has another order than the input. */
  public boolean sorts() {
    return !order.groupBy().isEmpty() || !order.orderBy().isEmpty();
  }

  /** Adds each row's index in its stream as a last column. */
  private static CountingKernel.Action indexing(boolean fromLast, KernelContext task) {
    return (batch, rowsBefore, allRows) -> {
      int[] slots = batch.rows().slots();
      long[] indexes = new long[batch.rows().limit()];
      for (int i = 0; i < batch.size(); i++) {
        indexes[slots[i]] = fromLast ? allRows - 1 - rowsBefore - i : rowsBefore + i;
      }
      task.emit(0, batch.plusColumns(new LongVector(indexes, Vector.NO_NULLS)));
    };
  }
}
