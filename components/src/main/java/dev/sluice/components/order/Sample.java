package dev.sluice.components.order;

import static java.util.Objects.requireNonNull;

import dev.sluice.option.ColumnSelector;
import dev.sluice.option.Default;
import dev.sluice.option.Doc;
import dev.sluice.option.SortKey;
import dev.sluice.step.Flow;
import dev.sluice.step.KernelContext;
import dev.sluice.step.RowRandom;
import dev.sluice.step.Step;
import dev.sluice.step.Subgraph;
import dev.sluice.step.Wiring;
import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

@Doc(
    "Keeps some of the rows, in their order. Give exactly one of `first`, `last`, `skip`, `every`,"
        + " `percent` and `random`.")
public record Sample(
    @Doc("Keeps this many rows from the start.") @Nullable Long first,
    @Doc("Keeps this many rows from the end.") @Nullable Long last,
    @Doc("Drops this many rows from the start.") @Nullable Long skip,
    @Doc("Keeps one row in this many, starting with the first.") @Nullable Long every,
    @Doc("Keeps this share of the rows, from 0 to 100, rounded down and chosen at random.")
        @Nullable BigDecimal percent,
    @Doc("Keeps this many rows, chosen at random.") @Nullable Long random,
    @Default("[]")
        @Doc("Columns that form groups. `first`, `last`, `skip` or `every` applies to each.")
        List<ColumnSelector> groupBy,
    @Default("[]") @Doc(GroupWalk.ORDER_BY_DOC) List<SortKey> orderBy)
    implements Step {

  private static final BigDecimal HUNDRED = BigDecimal.valueOf(100);

  public Sample {
    if (Stream.of(first, last, skip, every, percent, random).filter(Objects::nonNull).count()
        != 1) {
      throw new IllegalArgumentException(
          "give exactly one of first, last, skip, every, percent and random");
    }
    requireAtLeast(0, "first", first);
    requireAtLeast(0, "last", last);
    requireAtLeast(0, "skip", skip);
    requireAtLeast(1, "every", every);
    requireAtLeast(0, "random", random);
    if (percent != null && (percent.signum() < 0 || percent.compareTo(HUNDRED) > 0)) {
      throw new IllegalArgumentException("percent must be from 0 to 100, not " + percent);
    }
    if ((percent != null || random != null) && !(groupBy.isEmpty() && orderBy.isEmpty())) {
      throw new IllegalArgumentException(
          "group-by and order-by go with first, last, skip or every, not with percent or random");
    }
  }

  @Override
  public void wire(Wiring wiring) {
    wiring.publish(
        "out", percent == null && random == null ? byPosition(wiring) : atRandom(wiring));
  }

  /**
   * The rows from the {@code skip}th up to the {@code end}th, for a step that limits on its way.
   * Rows that have no order are taken as their columns sort.
   */
  public static Flow slice(Subgraph wiring, Flow rows, long skip, long end) {
    JobOrder order = new JobOrder(List.of(), List.of(), true, false);
    Flow kept =
        rows.isOrdered()
            ? rows
            : wiring
                .add(
                    new LogicalSort(new JobOrder(List.of(), List.of(), false, false)),
                    rows.direct())
                .ordered(true)
                .out();
    if (end < Long.MAX_VALUE) {
      kept = wiring.add(new LogicalLimit(end, order), kept.direct()).out();
    }
    if (skip == 0) {
      return kept;
    }
    Flow indexed = new GroupWalk(wiring, order).indexedInPlace(kept);
    return wiring
        .add(new ChooseByIndex(skip, Long.MAX_VALUE, 1), indexed.direct())
        .rowByRow()
        .port(ChooseByIndex.CHOSEN);
  }

  /** The first rows of each group by some keys, for a step that needs no others. */
  public static Flow top(
      Subgraph wiring, Flow rows, long count, List<ColumnSelector> groupBy, List<SortKey> orderBy) {
    JobOrder order = new JobOrder(groupBy, orderBy, rows.isOrdered(), false);
    return wiring.add(new LogicalLimit(count, order), rows.direct()).out();
  }

  private Flow byPosition(Subgraph wiring) {
    GroupWalk.Start start = last == null ? GroupWalk.Start.FIRST : GroupWalk.Start.LAST;
    GroupWalk walk = new GroupWalk(wiring, groupBy, orderBy, start);
    Flow rows = wiring.input();
    if (first != null || (last != null && !orderBy.isEmpty())) {
      JobOrder order = new JobOrder(groupBy, orderBy, rows.isOrdered(), first == null);
      long count = first != null ? first : requireNonNull(last);
      return wiring.add(new LogicalLimit(count, order), rows.direct()).out();
    }
    return wiring
        .add(choice(), walk.indexedInPlace(rows).direct())
        .rowByRow()
        .port(ChooseByIndex.CHOSEN);
  }

  private ChooseByIndex choice() {
    if (every != null) {
      return new ChooseByIndex(0, Long.MAX_VALUE, every);
    }
    if (skip != null) {
      return new ChooseByIndex(skip, Long.MAX_VALUE, 1);
    }
    return ChooseByIndex.first(requireNonNull(last));
  }

  private Flow atRandom(Subgraph wiring) {
    return CountingKernel.wire(
        wiring, wiring.input(), context -> CountingKernel.binding(context.input(), this::drawing));
  }

  /** Keeps an exact number of rows: those whose index comes early in a random permutation. */
  private CountingKernel.Action drawing(KernelContext task) {
    long key = RowRandom.key(task, "sample");
    return (batch, rowsBefore, allRows) -> {
      Permutation permutation = new Permutation(key, allRows);
      long wanted = randomCount(allRows);
      int[] slots = batch.rows().slots();
      boolean[] chosen = new boolean[batch.rows().limit()];
      for (int i = 0; i < batch.size(); i++) {
        chosen[slots[i]] = permutation.placeOf(rowsBefore + i) < wanted;
      }
      task.emit(0, batch.select(batch.rows().where(chosen, true)));
    };
  }

  private long randomCount(long allRows) {
    if (percent == null) {
      return requireNonNull(random);
    }
    BigDecimal hundredths = percent.multiply(BigDecimal.valueOf(allRows));
    return hundredths.divideToIntegralValue(HUNDRED).longValue();
  }

  private static void requireAtLeast(long least, String option, @Nullable Long value) {
    if (value != null && value < least) {
      throw new IllegalArgumentException(option + " must be at least " + least + ", not " + value);
    }
  }
}
