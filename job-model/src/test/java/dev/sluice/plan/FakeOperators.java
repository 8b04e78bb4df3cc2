package dev.sluice.plan;

import dev.sluice.failure.Location;
import dev.sluice.option.ColumnName;
import dev.sluice.option.ColumnSelector;
import dev.sluice.step.BindContext;
import dev.sluice.step.Binding;
import dev.sluice.step.Flow;
import dev.sluice.step.Link;
import dev.sluice.step.LogicalOperator;
import dev.sluice.step.Lowering;
import dev.sluice.step.Operation;
import dev.sluice.step.OrderNeed;
import dev.sluice.step.RowEffect;
import java.util.List;
import java.util.Optional;

/** Logical operators that tell the planner what real ones would. Each is lowered to a note. */
final class FakeOperators {
  private FakeOperators() {}

  static Optional<Operation> named(String kind, List<String> arguments) {
    return Optional.ofNullable(
        switch (kind) {
          case "join", "left-join" -> new FakeJoin(kind);
          case "order" -> new FakeSort("order");
          case "limit" -> new FakeLimit(arguments);
          default -> null;
        });
  }

  private interface Fake extends LogicalOperator {
    @Override
    default Binding bind(BindContext context) {
      return Binding.logical(List.of(context.input()));
    }

    @Override
    default OrderNeed needs(int input, OrderNeed below) {
      return OrderNeed.NONE;
    }

    @Override
    default void lower(Lowering lowering) {
      for (int input = 0; input < lowering.inputs().size(); input++) {
        lowering.note(
            lowering
                .sizeOf(input)
                .map(size -> Math.round(size.rows()) + " rows")
                .orElse("no size"));
      }
      lowering.note("order " + lowering.orderNeed(0));
      List<Link> links = lowering.inputs().stream().map(Flow::direct).toList();
      lowering.provide(0, lowering.add(new FakeOperation("sort", List.of()), links).out());
    }
  }

  /** Joins on a, and gives a, the left b and the right c. */
  private record FakeJoin(String kind) implements Fake {
    @Override
    public Binding bind(BindContext context) {
      int none = RowEffect.Projects.COMPUTED;
      boolean isLeft = kind.equals("left-join");
      return Binding.logical(List.of(context.input(), context.input()))
          .withEffect(
              new RowEffect.Joins(
                  List.of(
                      new RowEffect.Joins.Input(List.of(0, 1, none), false),
                      new RowEffect.Joins.Input(List.of(isLeft ? none : 0, none, 2), isLeft)),
                  RowEffect.Joins.Pairing.KEYED));
    }

    @Override
    public String toString() {
      return kind;
    }
  }

  private record FakeSort(String text) implements Fake, LogicalOperator.Sorting {
    @Override
    public Optional<LogicalOperator> limitedTo(Prefix prefix) {
      return Optional.of(new FakeSort("top " + prefix.count() + " by " + prefix.groupBy()));
    }

    @Override
    public String toString() {
      return text;
    }
  }

  /** Its arguments are a count, and the columns of its groups. */
  private record FakeLimit(List<String> arguments) implements Fake, LogicalOperator.Limiting {
    @Override
    public Optional<Prefix> prefix() {
      List<ColumnSelector> groupBy =
          arguments.stream()
              .skip(1)
              .<ColumnSelector>map(name -> new ColumnName(name, Location.NOWHERE))
              .toList();
      return Optional.of(new Prefix(Long.parseLong(arguments.get(0)), groupBy));
    }

    @Override
    public String toString() {
      return "limit " + String.join(" ", arguments);
    }
  }
}
