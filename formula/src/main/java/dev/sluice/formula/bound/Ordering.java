package dev.sluice.formula.bound;

import dev.sluice.batch.BytesVector;
import dev.sluice.batch.DictionaryCodes;
import dev.sluice.batch.DoubleVector;
import dev.sluice.batch.Values;
import dev.sluice.batch.Vector;
import dev.sluice.convert.Decimals;
import dev.sluice.formula.text.Caseless;
import dev.sluice.formula.text.Slice;
import dev.sluice.option.TextOrder;
import dev.sluice.type.Column;
import dev.sluice.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntBinaryOperator;
import java.util.function.IntToDoubleFunction;
import java.util.function.LongBinaryOperator;

/**
 * How values of two types compare in a formula: numbers by value, text with letter case ignored, a
 * date as its midnight, and a timestamp without a zone as UTC.
 */
@FunctionalInterface
public interface Ordering {
  /** Compares a slot of the left vector with a slot of the right one. Neither may be null. */
  IntBinaryOperator between(Vector left, Vector right);

  /** The ordering, or else a mistake at the right operand. */
  static Ordering of(Operand left, Operand right) {
    return find(left.type(), right.type())
        .orElseThrow(() -> right.clash("these cannot be compared", left));
  }

  /** Refuses to find the greater of some values if they are numbers that were left as text. */
  static void requireMeant(List<Operand> compared) {
    List<Column> columns = new ArrayList<>();
    List<String> literals = new ArrayList<>();
    for (Operand operand : compared) {
      if (operand.expression() instanceof ColumnValue value) {
        columns.add(value.column());
      } else if (Constant.valueOf(operand.expression()).orElse(null) instanceof String text) {
        literals.add(text);
      }
    }
    TextOrder.requireMeant(columns, literals, compared.get(0).span().location());
  }

  /** The ordering within one type. */
  static Ordering of(Type type) {
    return find(type, type).orElseThrow();
  }

  /** The same order on {@link Scalar} words: a number with its sign, or else unknown. */
  static LongBinaryOperator onWords(Type left, Type right) {
    if (left.equals(Type.DOUBLE) || right.equals(Type.DOUBLE)) {
      return (first, second) -> (long) Math.signum(asDouble(left, first) - asDouble(right, second));
    }
    if (left.scale() == right.scale() && microsPerUnit(left) == microsPerUnit(right)) {
      return Long::compare;
    }
    int scale = Math.max(left.scale(), right.scale());
    long firstFactor = microsPerUnit(left) * ExactValues.powerOfTen(scale - left.scale());
    long secondFactor = microsPerUnit(right) * ExactValues.powerOfTen(scale - right.scale());
    return (first, second) -> {
      long one = ExactValues.times(first, firstFactor);
      long other = ExactValues.times(second, secondFactor);
      return one == Scalar.UNKNOWN || other == Scalar.UNKNOWN
          ? Scalar.UNKNOWN
          : compare(one, other);
    };
  }

  private static double asDouble(Type type, long word) {
    return type.kind() == Type.Kind.DOUBLE
        ? Double.longBitsToDouble(word)
        : Decimals.toDouble(word, type.scale());
  }

  private static Optional<Ordering> find(Type left, Type right) {
    if (left.isNumber() && right.isNumber()) {
      boolean anyDouble = left.equals(Type.DOUBLE) || right.equals(Type.DOUBLE);
      return Optional.of(anyDouble ? asDoubles(left, right) : exactly(left, right));
    }
    if (isPointInTime(left) && isPointInTime(right)) {
      return Optional.of(asLongs(microsPerUnit(left), microsPerUnit(right)));
    }
    if (!left.equals(right)) {
      return Optional.empty();
    }
    if (left.isText()) {
      return Optional.of(Ordering::ignoringCase);
    }
    return Optional.of(left.equals(Type.BYTES) ? Ordering::byteByByte : asLongs(1, 1));
  }

  private static boolean isPointInTime(Type type) {
    return type.isTemporal() && !type.equals(Type.TIME);
  }

  private static long microsPerUnit(Type type) {
    return type.equals(Type.DATE) ? Values.MICROS_PER_DAY : 1;
  }

  private static Ordering asLongs(long leftUnit, long rightUnit) {
    return (left, right) -> {
      long[] first = left.asLongs().values();
      long[] second = right.asLongs().values();
      return (i, j) -> compare(first[i] * leftUnit, second[j] * rightUnit);
    };
  }

  /** As {@link Long#compare}, but with no branch for unsorted data to mispredict. */
  static int compare(long first, long second) {
    return isLess(second, first) - isLess(first, second);
  }

  /** 1 if the first is less than the second and else 0, with no branch. */
  static int isLess(long first, long second) {
    long difference = first - second;
    return (int) ((difference ^ ((first ^ second) & (difference ^ first))) >>> (Long.SIZE - 1));
  }

  /** Whether both types are stored as longs that compare as their values do. */
  static boolean comparesAsLongs(Type left, Type right) {
    return left.storage() == Type.Storage.LONG
        && right.storage() == Type.Storage.LONG
        && left.scale() == right.scale()
        && microsPerUnit(left) == microsPerUnit(right);
  }

  private static Ordering asDoubles(Type leftType, Type rightType) {
    return (left, right) -> {
      if (left instanceof DoubleVector one && right instanceof DoubleVector other) {
        return (i, j) -> (int) Math.signum(one.values()[i] - other.values()[j]);
      }
      IntToDoubleFunction first = doubles(leftType, left);
      IntToDoubleFunction second = doubles(rightType, right);
      return (i, j) -> (int) Math.signum(first.applyAsDouble(i) - second.applyAsDouble(j));
    };
  }

  private static IntToDoubleFunction doubles(Type type, Vector vector) {
    if (vector instanceof DoubleVector doubles) {
      return row -> doubles.values()[row];
    }
    return new ExactValues(type, vector)::toDouble;
  }

  private static Ordering exactly(Type leftType, Type rightType) {
    int scale = Math.max(leftType.scale(), rightType.scale());
    return (left, right) -> {
      ExactValues first = new ExactValues(leftType, left);
      ExactValues second = new ExactValues(rightType, right);
      long firstFactor = first.factorTo(scale);
      long secondFactor = second.factorTo(scale);
      return (i, j) -> {
        long one = ExactValues.times(first.unscaled(i), firstFactor);
        long other = ExactValues.times(second.unscaled(j), secondFactor);
        return one == ExactValues.UNFIT || other == ExactValues.UNFIT
            ? first.get(i).compareTo(second.get(j))
            : compare(one, other);
      };
    };
  }

  private static IntBinaryOperator ignoringCase(Vector left, Vector right) {
    Slice first = new Slice(left.asBytes());
    Slice second = new Slice(right.asBytes());
    return (i, j) -> Caseless.compare(first.at(i), second.at(j));
  }

  private static IntBinaryOperator byteByByte(Vector left, Vector right) {
    // A dictionary's entries are compared where they lie, which spares decoding the vector.
    DictionaryCodes own = left.encoded();
    DictionaryCodes other = right.encoded();
    BytesVector first = (own == null ? left : own.dictionary().entries()).asBytes();
    BytesVector second = (other == null ? right : other.dictionary().entries()).asBytes();
    return (i, j) ->
        first.compare(
            own == null ? i : own.codes()[i], second, other == null ? j : other.codes()[j]);
  }
}
