package dev.sluice.planner.rule;

import dev.sluice.batch.Values;
import dev.sluice.batch.Vector;
import dev.sluice.step.Condition;
import dev.sluice.step.ValueRange;
import dev.sluice.type.Schema;
import dev.sluice.type.Type;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntFunction;

/**
 * Guesses the share of rows that meet a condition. Values are taken to be spread evenly over their
 * range, and tests to be independent. Without a range it uses the customary constants.
 */
record Selectivity(Schema schema, IntFunction<ValueRange> ranges) {
  private static final double OF_EQUALITY = 0.05;
  private static final double OF_OTHERS = 1.0 / 3;

  double of(Condition condition) {
    if (condition instanceof Condition.And and) {
      return ofAll(and.parts());
    }
    if (condition instanceof Condition.Or or) {
      return or.parts().stream().mapToDouble(this::of).reduce(0, (a, b) -> a + b - a * b);
    }
    if (condition instanceof Condition.Not not) {
      return 1 - of(not.inner());
    }
    if (condition instanceof Condition.Compare test) {
      return of(test, schema.type(test.column()));
    }
    return condition instanceof Condition.Opaque ? OF_OTHERS : OF_EQUALITY;
  }

  /** The two ends of a range are not independent: each cuts off other rows. */
  private double ofAll(List<Condition> parts) {
    Map<Integer, Double> within = new HashMap<>();
    double share = 1;
    for (Condition part : parts) {
      if (part instanceof Condition.Compare test && isBound(test)) {
        within.merge(test.column(), of(test), (a, b) -> a + b > 1 ? a + b - 1 : a * b);
      } else {
        share *= of(part);
      }
    }
    return within.values().stream().reduce(share, (a, b) -> a * b);
  }

  private static boolean isBound(Condition.Compare test) {
    return test.comparison() != Condition.Comparison.EQUAL;
  }

  private double of(Condition.Compare test, Type type) {
    boolean isEquality = test.comparison() == Condition.Comparison.EQUAL;
    Optional<Vector> bounds = ranges.apply(test.column()).bounds();
    if (bounds.isEmpty() || type.storage() == Type.Storage.BYTES) {
      return isEquality ? OF_EQUALITY : OF_OTHERS;
    }
    double least = bound(bounds.get(), 0, type);
    double width = bound(bounds.get(), 1, type) - least;
    if (isEquality) {
      return type.equals(Type.DOUBLE) ? OF_EQUALITY : 1 / (width + 1);
    }
    double value =
        test.value() instanceof Number number
            ? number.doubleValue()
            : (double) Values.toLong(type, test.value());
    double below = Math.max(0, Math.min(1, (value - least) / width));
    if (Double.isNaN(below)) {
      return OF_OTHERS;
    }
    return switch (test.comparison()) {
      case LESS, LESS_OR_EQUAL -> below;
      case EQUAL, GREATER, GREATER_OR_EQUAL -> 1 - below;
    };
  }

  private static double bound(Vector bounds, int slot, Type type) {
    return type.isNumber()
        ? ((Number) Objects.requireNonNull(Values.get(type, bounds, slot))).doubleValue()
        : (double) bounds.asLongs().values()[slot];
  }
}
