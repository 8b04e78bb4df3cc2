package dev.sluice.components.window;

import dev.sluice.batch.Batch;
import dev.sluice.batch.Vector;
import dev.sluice.formula.bound.Ordering;
import dev.sluice.type.Schema;
import java.util.function.IntBinaryOperator;

/** Finds one end of each row's frame: the number of its first row, or the one after its last. */
final class FrameEdge {
  private final WindowFrame.Edge edge;
  private final boolean isEnd;
  private final Schema schema;
  private final Tape tape;

  /** Where the last search by value ended. The next goes on from there. */
  private long cursor;

  FrameEdge(WindowFrame.Edge edge, boolean isEnd, Schema schema, Tape tape) {
    this.edge = edge;
    this.isEnd = isEnd;
    this.schema = schema;
    this.tape = tape;
  }

  long[] in(Batch batch, Places places) {
    long[] peers = isEnd ? places.peerEnds() : places.peerStarts();
    if (edge instanceof WindowFrame.Offset offset) {
      long[] rows = new long[places.count()];
      long first = places.first() + offset.rows() + (isEnd ? 1 : 0);
      for (int slot = 0; slot < rows.length; slot++) {
        rows[slot] =
            Math.max(
                places.partitionStarts()[slot],
                Math.min(first + slot, places.partitionEnds()[slot]));
      }
      return rows;
    }
    if (edge instanceof WindowFrame.Reach reach) {
      return search(reach, batch, places, peers.clone());
    }
    return edge instanceof WindowFrame.Peers
        ? peers
        : isEnd ? places.partitionEnds() : places.partitionStarts();
  }

  /** Passes the rows that come before each row's limit, and for an end those that are at it. */
  private long[] search(WindowFrame.Reach reach, Batch batch, Places places, long[] rows) {
    int keyColumn = reach.key().indexIn(schema);
    Vector limits = batch.column(reach.limit().indexIn(schema));
    Ordering ordering = Ordering.of(schema.type(keyColumn));
    long keysStart = 0;
    long keysEnd = 0;
    Vector keys = limits;
    IntBinaryOperator order = ordering.between(keys, limits);
    for (int slot = 0; slot < rows.length; slot++) {
      if (limits.isNull(slot)) {
        continue;
      }
      for (cursor = Math.max(cursor, places.partitionStarts()[slot]);
          cursor < places.partitionEnds()[slot];
          cursor++) {
        if (cursor >= keysEnd) {
          keysStart = tape.startOfBatch(cursor);
          Batch page = tape.batchAt(keysStart);
          keysEnd = keysStart + page.size();
          keys = page.column(keyColumn);
          order = ordering.between(keys, limits);
        }
        int at = (int) (cursor - keysStart);
        boolean isPassed =
            keys.isNull(at)
                ? reach.nullsFirst()
                : Integer.signum(order.applyAsInt(at, slot)) * (reach.descending() ? -1 : 1)
                    < (isEnd ? 1 : 0);
        if (!isPassed) {
          break;
        }
      }
      rows[slot] = cursor;
    }
    return rows;
  }
}
