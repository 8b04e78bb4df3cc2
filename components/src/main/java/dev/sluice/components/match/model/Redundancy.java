package dev.sluice.components.match.model;

import java.io.Serializable;
import java.util.BitSet;

/**
 * How far the columns say the same thing, as {@link Overlaps} has found it.
 *
 * @param shares for two columns, the share of the first's evidence that the second gives too
 * @param usualBits what equal values usually say in each. The column that says most counts in full.
 * @param serial the columns of codes that count up, so that neighbours are a typo apart in all
 * @param withRelatives the columns of names in which those who live together share a word
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Redundancy(double[][] shares, double[] usualBits, BitSet serial, BitSet withRelatives)
    implements Serializable {
  double between(int column, int other) {
    return Math.max(shares[column][other], shares[other][column]);
  }

  /** What is left of a column's weight beside the others, given each one's on its own. */
  double counted(int column, Agreement[] levels, double[] alone) {
    double own = alone[column];
    double repeated = 0;
    for (int other = 0; other < alone.length; other++) {
      double share =
          own < 0
              ? between(column, other)
              : isNearInSerial(column, levels) && isNearInSerial(other, levels)
                  ? 1
                  : shares[column][other];
      if (share > repeated && own * alone[other] > 0) {
        double mine = strength(column, levels, alone);
        double its = strength(other, levels, alone);
        if (its > mine || (its == mine && other < column)) {
          // A very common value, such as "unknown", implies little.
          repeated = Math.max(repeated, share * Math.min(1, 2 * alone[other] / own));
        }
      }
    }
    return own * (1 - repeated);
  }

  private boolean isNearInSerial(int column, Agreement[] levels) {
    return levels[column] != Agreement.EQUAL && serial.get(column);
  }

  private double strength(int column, Agreement[] levels, double[] alone) {
    return levels[column] == Agreement.EQUAL
        ? usualBits[column]
        : Math.min(
            Math.abs(alone[column]), alone[column] > 0 ? usualBits[column] : Double.MAX_VALUE);
  }
}
