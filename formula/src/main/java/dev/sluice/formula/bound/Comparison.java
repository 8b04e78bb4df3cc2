package dev.sluice.formula.bound;

import dev.sluice.batch.DoubleVector;
import dev.sluice.batch.LongVector;
import dev.sluice.batch.Selection;
import dev.sluice.batch.Vector;
import dev.sluice.formula.syntax.Operator;
import dev.sluice.type.Type;
import java.util.List;
import java.util.function.IntBinaryOperator;
import java.util.function.LongBinaryOperator;

/** The operators {@code = != < <= > >=}. None of them is ever null. */
public final class Comparison {
  // An operator is the set of outcomes for which it holds.
  private static final int LESS = 0b0001;
  private static final int EQUAL = 0b0010;
  private static final int GREATER = 0b0100;

  private static final int BOTH_NULL = 0b1000;

  private Comparison() {}

  /** As in a formula: null equals null and no more, and letter case is ignored. */
  public static Expression of(Operand left, Operator operator, Operand right) {
    if (operator == Operator.NOT_EQUAL) {
      return Logic.not(of(left, Operator.EQUAL, right));
    }
    int accepted = outcomesOf(operator);
    return of(left, (accepted & EQUAL) == 0 ? accepted : accepted | BOTH_NULL, right, false);
  }

  /** Whether SQL's comparison is true: letter case counts, and neither side is null. */
  public static Expression ofSql(Operand left, Operator operator, Operand right) {
    return of(left, outcomesOf(operator), right, true);
  }

  /** Exact equality, in which letter case counts and null equals null. */
  public static Expression same(Operand left, Operand right) {
    return of(left, EQUAL | BOTH_NULL, right, true);
  }

  /** Both sides as they are compared, such as a text beside a date as a date. */
  public static List<Operand> sides(Operand left, Operand right) {
    Type leading = Casts.leader(List.of(left.compared(), right.compared())).type();
    return List.of(left.compared().beside(leading), right.compared().beside(leading));
  }

  private static Expression of(Operand left, int accepted, Operand right, boolean respectsCase) {
    List<Operand> sides = sides(left, right);
    Operand first = sides.get(0);
    Ordering ordering = Ordering.of(first, sides.get(1));
    if (Integer.bitCount(accepted & (LESS | GREATER)) == 1) {
      Ordering.requireMeant(sides);
    }
    boolean isBytewise = respectsCase && first.type().isText();
    return of(first, accepted, sides.get(1), isBytewise ? Ordering.of(Type.BYTES) : ordering);
  }

  private static Expression of(Operand first, int accepted, Operand second, Ordering ordering) {
    boolean asLongs = Ordering.comparesAsLongs(first.type(), second.type());
    Expression general =
        Computed.of(Type.BOOLEAN, first.expression(), second.expression())
            .nulls(Computed.Nulls.ARE_PASSED)
            .by(
                call -> test(call, accepted, ordering, asLongs),
                onWords(accepted, Ordering.onWords(first.type(), second.type())));
    return RangeTest.of(general, ordering, sign -> (outcomeOf(sign) & accepted) != 0);
  }

  private static LongBinaryOperator onWords(int accepted, LongBinaryOperator ordering) {
    return (left, right) -> {
      if (left == Scalar.NULL || right == Scalar.NULL) {
        return Integer.signum(outcomeOfNulls(left == right) & accepted);
      }
      long order = ordering.applyAsLong(left, right);
      return order == Scalar.UNKNOWN ? order : Integer.signum(outcomeOf((int) order) & accepted);
    };
  }

  /** The rows in which both vectors are equal. */
  static Selection equalRows(Vector left, Vector right, Ordering ordering, Selection rows) {
    return Expression.trueRows(test(left, EQUAL | BOTH_NULL, right, ordering, rows), rows);
  }

  /** Plain longs and doubles get loops of their own, which make no call for each row. */
  private static Vector test(Invocation call, int accepted, Ordering ordering, boolean asLongs) {
    Vector left = call.operand(0);
    Vector right = call.operand(1);
    if (!asLongs && !(left instanceof DoubleVector && right instanceof DoubleVector)) {
      return test(left, accepted, right, ordering, call.rows());
    }
    long[] holds = new long[call.slots()];
    if (asLongs) {
      test(call.longs(0), accepted, call.longs(1), call.rows(), holds);
    } else {
      test(call.doubles(0), accepted, call.doubles(1), call.rows(), holds);
    }
    if (left.mayHaveNulls() || right.mayHaveNulls()) {
      testNulls(left.nulls(), accepted, right.nulls(), holds);
    }
    return new LongVector(holds, Vector.NO_NULLS);
  }

  private static void test(long[] left, int accepted, long[] right, Selection rows, long[] holds) {
    int[] slots = rows.slots();
    for (int i = 0; i < rows.size(); i++) {
      int row = slots[i];
      holds[row] = (accepted >> (Ordering.compare(left[row], right[row]) + 1)) & 1;
    }
  }

  private static void test(
      double[] left, int accepted, double[] right, Selection rows, long[] holds) {
    int[] slots = rows.slots();
    for (int i = 0; i < rows.size(); i++) {
      int row = slots[i];
      holds[row] = (accepted >> ((int) Math.signum(left[row] - right[row]) + 1)) & 1;
    }
  }

  private static void testNulls(boolean[] left, int accepted, boolean[] right, long[] holds) {
    for (int row = 0; row < holds.length; row++) {
      if (left[row] || right[row]) {
        holds[row] = Integer.signum(outcomeOfNulls(left[row] == right[row]) & accepted);
      }
    }
  }

  private static Vector test(
      Vector left, int accepted, Vector right, Ordering ordering, Selection rows) {
    IntBinaryOperator order = ordering.between(left, right);
    boolean[] leftNulls = left.nulls();
    boolean[] rightNulls = right.nulls();
    long[] holds = new long[rows.limit()];
    int[] slots = rows.slots();
    for (int i = 0; i < rows.size(); i++) {
      int row = slots[i];
      int outcome;
      if (leftNulls[row] || rightNulls[row]) {
        outcome = outcomeOfNulls(leftNulls[row] == rightNulls[row]);
      } else {
        outcome = outcomeOf(order.applyAsInt(row, row));
      }
      holds[row] = Integer.signum(outcome & accepted);
    }
    return new LongVector(holds, Vector.NO_NULLS);
  }

  /** The outcome for two values, given the sign of their order. */
  private static int outcomeOf(int order) {
    return LESS << (Integer.signum(order) + 1);
  }

  /** The outcome when both sides are null. There is none when only one is. */
  private static int outcomeOfNulls(boolean both) {
    return both ? BOTH_NULL : 0;
  }

  /** The outcomes for which an operator holds. Each outcome is one bit. */
  private static int outcomesOf(Operator operator) {
    return switch (operator) {
      case EQUAL -> EQUAL;

      case NOT_EQUAL -> LESS | GREATER;
      case LESS -> LESS;
      case LESS_OR_EQUAL -> LESS | EQUAL;
      case GREATER -> GREATER;
      case GREATER_OR_EQUAL -> GREATER | EQUAL;
      default -> throw new IllegalArgumentException(operator + " does not compare");
    };
  }
}
