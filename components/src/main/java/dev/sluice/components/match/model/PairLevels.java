package dev.sluice.components.match.model;

import java.util.List;

/**
 * How two entries agree, column by column.
 *
 * @param rarities for a column that is not simply different, the bits of its commoner value
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record PairLevels(Agreement[] levels, float[] rarities) {
  PairLevels(int columns) {
    this(new Agreement[columns], new float[columns]);
  }

  void findRarities(List<Vocabulary> columns, MatchEntry one, MatchEntry other) {
    for (int column = 0; column < levels.length; column++) {
      if (levels[column].compareTo(Agreement.DIFFERENT) < 0) {
        Vocabulary known = columns.get(column);
        double bits = known.bitsOf(one.value(column));
        rarities[column] =
            (float)
                (levels[column] == Agreement.EQUAL
                    ? bits
                    : Math.min(bits, known.bitsOf(other.value(column))));
      }
    }
  }
}
