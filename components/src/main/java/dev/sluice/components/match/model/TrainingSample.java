package dev.sluice.components.match.model;

import dev.sluice.batch.BytesVector;
import dev.sluice.runtime.hash.KeyHasher;
import dev.sluice.step.RowRandom;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;

/**
 * The entries that a model is learnt from. A random sample of a large table has hardly any pair of
 * duplicates, so for each column there are also all entries that have one of some random values.
 */
public final class TrainingSample implements Serializable {
  private static final int MOST_ENTRIES = 50_000;
  private static final int MOST_VALUES = 250_000;

  final Stratum random;
  final List<Stratum> byColumn;

  /** How many entries have an odd id, and so are on the right if two tables are linked. */
  long odd;

  public TrainingSample(int columns) {
    int size = Math.min(MOST_ENTRIES, MOST_VALUES / columns);
    random = new Stratum(size);
    byColumn = Stream.generate(() -> new Stratum(size / columns)).limit(columns).toList();
  }

  public void add(long id, boolean isRepeated, BytesVector records, int slot) {
    odd += id & 1;
    long rank = RowRandom.mix(id + 1);
    if (random.takes(rank)) {
      random.add(new Stratum.Member(rank, id, isRepeated, records.copyBytes(slot)));
    }
    int at = records.starts()[slot];
    for (Stratum stratum : byColumn) {
      int end = MatchEntry.endOfField(records.data(), at);
      rank = KeyHasher.hash(records.data(), at, end);
      if (end > at + Character.BYTES && stratum.takes(rank)) {
        stratum.add(new Stratum.Member(rank, id, isRepeated, records.copyBytes(slot)));
      }
      at = end;
    }
  }

  public void addAll(TrainingSample other) {
    odd += other.odd;
    random.addAll(other.random);
    for (int column = 0; column < byColumn.size(); column++) {
      byColumn.get(column).addAll(other.byColumn.get(column));
    }
  }
}
