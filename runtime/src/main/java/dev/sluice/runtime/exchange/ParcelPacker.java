package dev.sluice.runtime.exchange;

import dev.sluice.batch.AbsentVector;
import dev.sluice.batch.Batch;
import dev.sluice.batch.BatchCodec;
import dev.sluice.batch.ByteSink;
import dev.sluice.batch.BytesVector;
import dev.sluice.batch.DictionaryCodes;
import dev.sluice.batch.DoubleVector;
import dev.sluice.batch.LongVector;
import dev.sluice.batch.Selection;
import dev.sluice.batch.Vector;
import dev.sluice.batch.WideDecimalVector;
import dev.sluice.batch.Words;
import java.util.Arrays;

/**
 * Prepares batches to wait in memory. A column whose rows fill most of its arrays is kept by
 * reference. Any other is encoded, which lets go of the rows and pages that it was a view of.
 */
public final class ParcelPacker {
  /** For the objects around the arrays of a parcel, and of each column that it shares. */
  private static final int OBJECT_BYTES = 96;

  /** Unused room that never keeps a column from being shared. */
  private static final int SPARE_BYTES = 64;

  private final ByteSink buffer = new ByteSink(0);

  Parcel.Held pack(Batch batch) {
    Vector[] shared = batch.copyColumns();
    Vector[] rest = batch.copyColumns();
    long bytes = OBJECT_BYTES + (long) Integer.BYTES * shared.length;
    for (int index = 0; index < shared.length; index++) {
      Vector column = shared[index];
      if (column != AbsentVector.INSTANCE && isWorthSharing(column, batch.rows())) {
        shared[index] = withoutDecoded(column);
        rest[index] = AbsentVector.INSTANCE;
        bytes += OBJECT_BYTES + arrayBytes(column);
      } else {
        shared[index] = AbsentVector.INSTANCE;
      }
    }
    buffer.setSize(0);
    BatchCodec.encode(batch.withColumns(rest), buffer);
    byte[] encoded = Arrays.copyOf(buffer.bytes(), buffer.size() + Words.SLACK);
    return new Parcel.Held(shared, encoded, bytes + encoded.length);
  }

  /** The heap that a batch keeps. Texts that lie in one array, as decoded rows do, count once. */
  public static long arrayBytes(Batch batch) {
    long bytes = 0;
    byte[] counted = null;
    for (Vector column : batch.copyColumns()) {
      bytes += column == AbsentVector.INSTANCE ? 0 : OBJECT_BYTES + arrayBytes(column);
      if (column instanceof BytesVector text && text.encoded() == null) {
        bytes -= text.data() == counted ? counted.length : 0;
        counted = text.data();
      }
    }
    return bytes;
  }

  /** The size of a vector's arrays, without its dictionary. */
  static long arrayBytes(Vector vector) {
    long nulls = vector.mayHaveNulls() ? vector.nulls().length : 0;
    DictionaryCodes encoded = vector.encoded();
    if (encoded != null) {
      return nulls + (long) Integer.BYTES * encoded.codes().length;
    } else if (vector instanceof LongVector longs) {
      return nulls + (long) Long.BYTES * longs.values().length;
    } else if (vector instanceof DoubleVector doubles) {
      return nulls + (long) Double.BYTES * doubles.values().length;
    } else if (vector instanceof WideDecimalVector decimals) {
      return nulls + 2L * Long.BYTES * decimals.low().length;
    }
    BytesVector text = vector.asBytes();
    return nulls + 2L * Integer.BYTES * text.starts().length + text.data().length;
  }

  private static boolean isWorthSharing(Vector column, Selection rows) {
    long usedBytes = (long) Long.BYTES * rows.size();
    if (column.encoded() == null && column instanceof BytesVector text) {
      usedBytes += text.totalLength(rows);
    }
    return arrayBytes(column) <= usedBytes + usedBytes / 2 + SPARE_BYTES;
  }

  /** A dictionary vector keeps its plain values once somebody has asked for them. */
  private static Vector withoutDecoded(Vector column) {
    DictionaryCodes encoded = column.encoded();
    return encoded == null ? column : encoded.dictionary().vector(encoded.codes(), column.nulls());
  }
}
