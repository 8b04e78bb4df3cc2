package dev.sluice.components.summarize.accumulator;

import static java.lang.Double.doubleToRawLongBits;
import static java.lang.Double.longBitsToDouble;

import dev.sluice.batch.Vector;
import dev.sluice.step.RowErrors;
import dev.sluice.type.Type;
import java.util.Iterator;
import java.util.List;

/** The {@link Dispersion} of doubles, from a running mean and the squared distances to it. */
public final class DoubleDeviation implements Accumulator {
  private static final int MEAN = 1;
  private static final int SQUARES = 2;

  private final StateCells cells;
  private final int countCell;

  private final Dispersion measure;

  public DoubleDeviation(StateCells cells, Dispersion measure) {
    this.measure = measure;
    this.cells = cells;
    this.countCell = cells.allocate(3);
  }

  @Override
  public List<Type> stateTypes() {
    return List.of(Type.INT64, Type.INT64, Type.INT64);
  }

  @Override
  public void add(Operands operands) {
    double[] values = operands.values().asDoubles().values();
    int[] groups = operands.groups();
    int count = operands.count();
    long[] words = cells.words();
    int width = cells.width();
    for (int i = 0; i < count; i++) {
      combine(words, groups[i] * width + countCell, 1, values[i], 0);
    }
  }

  @Override
  public void export(GroupSpan span, List<Vector> columns) {
    for (int cell = countCell; cell <= countCell + SQUARES; cell++) {
      columns.add(cells.column(cell, span));
    }
  }

  @Override
  public void merge(Iterator<Vector> columns, int[] groups, int count) {
    long[] counts = columns.next().asLongs().values();
    long[] means = columns.next().asLongs().values();
    long[] squares = columns.next().asLongs().values();
    for (int i = 0; i < count; i++) {
      if (counts[i] > 0) {
        combine(
            cells.words(),
            groups[i] * cells.width() + countCell,
            counts[i],
            longBitsToDouble(means[i]),
            longBitsToDouble(squares[i]));
      }
    }
  }

  @Override
  public Vector results(GroupSpan span, long[] counts, RowErrors.Reporter errors) {
    double[] results = new double[span.count()];
    boolean[] nulls = ResultVectors.fewerThan(measure.fewestValues(), counts);
    for (int slot = 0; slot < results.length; slot++) {
      double squares = cells.getDouble(span.first() + slot, countCell + SQUARES);
      results[slot] = measure.ofVariance(squares / (double) measure.divisor(counts[slot]));
      if (squares > 0 && squares < Double.MIN_NORMAL) {
        errors.report(slot, null, "the squares of the deviations are too small for a double");
        nulls = ResultVectors.withNull(nulls, slot, results.length);
      }
    }
    return ResultVectors.doubles(results, nulls, errors);
  }

  /** Chan's rule for joining a set of values to the one whose cells begin at {@code at}. */
  private static void combine(long[] words, int at, long count, double mean, double squares) {
    long before = words[at];
    double meanBefore = longBitsToDouble(words[at + MEAN]);
    double distance = mean - meanBefore;
    double shift = distance * ((double) count / (double) (before + count));
    double added = squares + (double) before * shift * distance;
    // A square that is too small for a double must not pass for no spread at all.
    if (added == 0 && before > 0 && distance != 0) {
      added = Double.MIN_VALUE;
    }
    words[at] = before + count;
    words[at + MEAN] = doubleToRawLongBits(meanBefore + shift);
    words[at + SQUARES] = doubleToRawLongBits(longBitsToDouble(words[at + SQUARES]) + added);
  }
}
