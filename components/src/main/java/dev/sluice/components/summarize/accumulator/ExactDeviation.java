package dev.sluice.components.summarize.accumulator;

import dev.sluice.batch.DoubleVector;
import dev.sluice.batch.Vector;
import dev.sluice.batch.WideDecimalVector;
import dev.sluice.convert.Decimals;
import dev.sluice.convert.Doubles;
import dev.sluice.step.RowErrors;
import dev.sluice.type.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;

/**
 * The {@link Dispersion} of integers or decimals, from the exact sums of the values and of their
 * squares. So it is the same in whatever order the values came.
 */
public final class ExactDeviation extends ExactSum {
  private static final MathContext PRECISION = new MathContext(24);

  private final Limbs squares;
  private final double squaredUnit;

  private final Dispersion measure;

  public ExactDeviation(Type type, StateCells cells, Dispersion measure) {
    super(type, cells);
    this.measure = measure;
    squares = new Limbs(cells, 2 * wordsOf(type));
    squaredUnit = Math.pow(10, 2 * type.scale());
  }

  @Override
  public List<Type> stateTypes() {
    return Collections.nCopies(sums.size() + squares.size(), Type.INT64);
  }

  @Override
  public void add(Operands operands) {
    super.add(operands);
    WideDecimalVector wide = operands.values() instanceof WideDecimalVector is ? is : null;
    long[] values = wide == null ? operands.values().asLongs().values() : wide.low();
    int[] groups = operands.groups();
    for (int i = 0; i < operands.count(); i++) {
      if (wide == null || wide.fitsLong(i)) {
        squares.add(groups[i], Math.multiplyHigh(values[i], values[i]), values[i] * values[i]);
      } else {
        squares.add(groups[i], wide.unscaled(i).pow(2));
      }
    }
  }

  @Override
  public void addToOnlyGroup(Operands operands) {
    add(operands);
  }

  @Override
  public void export(GroupSpan span, List<Vector> columns) {
    super.export(span, columns);
    squares.export(span, columns);
  }

  @Override
  public void merge(Iterator<Vector> columns, int[] groups, int count) {
    super.merge(columns, groups, count);
    squares.merge(columns, groups, count);
  }

  @Override
  public Vector results(GroupSpan span, long[] counts, RowErrors.Reporter errors) {
    double[] deviations = new double[span.count()];
    for (int slot = 0; slot < deviations.length; slot++) {
      long count = counts[slot];
      deviations[slot] = count < 2 ? 0 : measure.ofVariance(variance(span.first() + slot, count));
    }
    return new DoubleVector(deviations, ResultVectors.fewerThan(measure.fewestValues(), counts));
  }

  @Override
  public long memoryBytes() {
    return super.memoryBytes() + squares.memoryBytes();
  }

  @Override
  public void clear() {
    super.clear();
    squares.clear();
  }

  /** The square of the sum is at most {@code scaled}, so doubles are exact if that is small. */
  private double variance(int group, long count) {
    double scaled = (double) count * (double) squares.get(group, 0);
    double divisor = (double) count * (double) measure.divisor(count) * squaredUnit;
    if (squares.fitsLong(group) && Math.max(scaled, divisor) < Decimals.MAX_EXACT_DOUBLE) {
      double sum = (double) sums.get(group, 0);
      return (scaled - sum * sum) / divisor;
    }
    BigInteger values = BigInteger.valueOf(count);
    BigInteger spread =
        values.multiply(squares.toBigInteger(group)).subtract(sums.toBigInteger(group).pow(2));
    BigInteger pairs = values.multiply(BigInteger.valueOf(measure.divisor(count)));
    return Doubles.nearest(
        new BigDecimal(spread, 2 * type.scale()).divide(new BigDecimal(pairs), PRECISION));
  }
}
