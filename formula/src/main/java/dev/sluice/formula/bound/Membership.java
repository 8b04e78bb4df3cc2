package dev.sluice.formula.bound;

import dev.sluice.batch.Batch;
import dev.sluice.batch.Selection;
import dev.sluice.batch.Values;
import dev.sluice.batch.Vector;
import dev.sluice.step.RowErrors;
import dev.sluice.type.Type;
import java.util.List;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;

/** {@code subject IN (...)}. */
public final class Membership extends RowTest {
  private final Candidates candidates;

  private Membership(Candidates candidates) {
    super(candidates.expressions());
    this.candidates = candidates;
  }

  public static Expression of(Candidates candidates) {
    List<Expression> values = candidates.values();
    Type type = values.get(0).type();
    List<Object> constants =
        values.stream()
            .filter(value -> value.type().equals(type))
            .flatMap(value -> Constant.valueOf(value).stream())
            .toList();
    return constants.size() == values.size()
        ? search(candidates, type, constants)
        : Constant.fold(new Membership(candidates));
  }

  @Override
  public Selection select(Batch batch, Selection rows, RowErrors.Reporter errors) {
    List<Selection> matches = candidates.firstMatches(batch, rows, errors);
    return rows.without(matches.get(matches.size() - 1));
  }

  /** The usual list, of constants of one type, is sorted once and then searched by halving. */
  private static Expression search(Candidates candidates, Type type, List<Object> constants) {
    // The list may be longer than a batch, and so than the shared flags for "no nulls".
    Vector list = Values.vectorOf(type, constants);
    Ordering ordering = candidates.orderings().get(0);
    int[] sorted =
        IntStream.range(0, constants.size())
            .boxed()
            .sorted((type.isText() ? ordering : Ordering.of(type)).between(list, list)::applyAsInt)
            .mapToInt(Integer::intValue)
            .toArray();
    return Computed.of(Type.BOOLEAN, candidates.subject())
        .nulls(Computed.Nulls.GIVE_ZERO)
        .by(
            call -> {
              IntBinaryOperator order = ordering.between(call.operand(0), list);
              return call.toBooleans(row -> contains(sorted, order, row));
            });
  }

  private static boolean contains(int[] sorted, IntBinaryOperator order, int row) {
    int low = 0;
    int high = sorted.length;
    while (low < high) {
      int middle = (low + high) >>> 1;
      int sign = order.applyAsInt(row, sorted[middle]);
      if (sign == 0) {
        return true;
      }
      if (sign < 0) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return false;
  }
}
