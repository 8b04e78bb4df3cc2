package dev.sluice.components.summarize.accumulator;

import dev.sluice.batch.Batch;
import dev.sluice.batch.BytesVector;
import dev.sluice.batch.Segment;
import dev.sluice.batch.Selection;
import dev.sluice.batch.Values;
import dev.sluice.batch.Vector;
import dev.sluice.runtime.encoding.RowEncoding;
import dev.sluice.type.Column;
import dev.sluice.type.Schema;
import dev.sluice.type.Type;

/** The codec between bytes and the values of one aggregate, by the {@link RowEncoding}. */
public final class ValueCodec {
  private final Type type;
  private final RowEncoding encoding;

  private ValueCodec(Type type, boolean compares) {
    Schema schema = Schema.of(new Column("value", type));
    this.type = type;
    this.encoding =
        compares ? RowEncoding.key(schema, 0) : RowEncoding.payload(schema, schema.all());
  }

  /** A codec whose bytes compare as the values do. */
  public static ValueCodec comparable(Type type) {
    return new ValueCodec(type, true);
  }

  /** A codec that keeps the values exactly. */
  static ValueCodec exact(Type type) {
    return new ValueCodec(type, false);
  }

  public BytesVector encode(Vector values, Selection rows) {
    return encoding.encode(Batch.of(new Vector[] {values}, 0, Segment.START, 0).select(rows));
  }

  /** Decodes the first slots. A null stays one. */
  public Vector decode(BytesVector encoded, int count) {
    Selection filled = encoded.nonNull(Selection.first(count));
    if (filled.isEmpty()) {
      return Values.constant(type, null);
    }
    // A null slot borrows a value, so that the vector has all its slots.
    int[] sources = new int[count];
    for (int slot = 0; slot < count; slot++) {
      sources[slot] = encoded.isNull(slot) ? filled.slots()[0] : slot;
    }
    Vector[] values = new Vector[1];
    encoding.decode(encoded.gather(sources, count), Selection.first(count), values);
    return values[0].withNulls(encoded.nulls());
  }
}
