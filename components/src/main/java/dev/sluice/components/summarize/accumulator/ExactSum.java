package dev.sluice.components.summarize.accumulator;

import dev.sluice.batch.LongVector;
import dev.sluice.batch.Vector;
import dev.sluice.batch.VectorBuilder;
import dev.sluice.batch.WideDecimalVector;
import dev.sluice.step.RowErrors;
import dev.sluice.type.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;

/**
 * The accumulator of {@code Sum} for integers and decimals. A sum has one word more than a value,
 * so it cannot overflow on the way. Only the total must fit the result's type, in whatever order
 * the values came.
 */
public class ExactSum implements Accumulator {
  /** A second limb below this leaves the sum within 38 digits. */
  private static final long SAFE_SECOND_LIMB = 1L << 62;

  final Type type;
  final Limbs sums;

  public ExactSum(Type type, StateCells cells) {
    this.type = type;
    this.sums = new Limbs(cells, wordsOf(type));
  }

  /** Two int64 values can pass int64, while the smaller integers need billions of rows to. */
  public static Type resultType(Type values) {
    return values.isInteger() && !values.equals(Type.INT64)
        ? Type.INT64
        : Type.decimal(Type.MAX_PRECISION, values.scale());
  }

  static int wordsOf(Type type) {
    return type.storage() == Type.Storage.LONG ? 1 : 2;
  }

  @Override
  public List<Type> stateTypes() {
    return Collections.nCopies(sums.size(), Type.INT64);
  }

  @Override
  public void add(Operands operands) {
    int[] groups = operands.groups();
    int count = operands.count();
    if (operands.values() instanceof WideDecimalVector wide) {
      long[] low = wide.low();
      long[] upper = new long[count];
      long any = 0;
      for (int i = 0; i < count; i++) {
        upper[i] = wide.high()[i] - (low[i] >> 63);
        any |= upper[i];
      }
      sums.addAll(0, low, groups, count);
      if (any != 0) {
        sums.addAll(1, upper, groups, count);
      }
    } else {
      sums.addAll(0, operands.values().asLongs().values(), groups, count);
    }
  }

  /** The upper and lower halves of a batch of longs can each be summed without overflow. */
  @Override
  public void addToOnlyGroup(Operands operands) {
    if (!(operands.values() instanceof LongVector longs)) {
      add(operands);
      return;
    }
    long[] values = longs.values();
    int count = operands.count();
    long uppers = 0;
    long wrapped = 0;
    for (int i = 0; i < count; i++) {
      uppers += values[i] >> Integer.SIZE;
      wrapped += values[i];
    }
    sums.add(0, uppers >> Integer.SIZE, uppers << Integer.SIZE);
    sums.add(0, 0, wrapped - (uppers << Integer.SIZE));
  }

  @Override
  public void export(GroupSpan span, List<Vector> columns) {
    sums.export(span, columns);
  }

  @Override
  public void merge(Iterator<Vector> columns, int[] groups, int count) {
    sums.merge(columns, groups, count);
  }

  @Override
  public Vector results(GroupSpan span, long[] counts, RowErrors.Reporter errors) {
    Type resultType = resultType(type);
    boolean isWide = !resultType.isInteger();
    boolean[] nulls = ResultVectors.fewerThan(1, counts);
    VectorBuilder results = new VectorBuilder(resultType, span.count());
    for (int slot = 0; slot < span.count(); slot++) {
      int group = span.first() + slot;
      long low = sums.get(group, 0);
      results.setUnscaled(slot, sums.get(group, 1) + (low >> 63), low);
      if (!sums.fitsLong(group) && !(isWide && fitsDecimal(group))) {
        errors.report(
            slot,
            new BigDecimal(sums.toBigInteger(group), type.scale()).toPlainString(),
            "is too large for %s; convert the column to %s first"
                .formatted(resultType, isWide ? Type.DOUBLE : Type.INT64));
        nulls = ResultVectors.withNull(nulls, slot, span.count());
      }
    }
    return results.build(nulls);
  }

  @Override
  public long memoryBytes() {
    return sums.memoryBytes();
  }

  @Override
  public void clear() {
    sums.clear();
  }

  private boolean fitsDecimal(int group) {
    long second = sums.get(group, 1);
    return (sums.get(group, 2) == 0 && second > -SAFE_SECOND_LIMB && second < SAFE_SECOND_LIMB)
        || sums.toBigInteger(group).abs().compareTo(BigInteger.TEN.pow(Type.MAX_PRECISION)) < 0;
  }
}
