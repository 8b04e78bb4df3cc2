package dev.sluice.components.join;

import dev.sluice.batch.Batch;
import dev.sluice.batch.Segment;
import dev.sluice.batch.Selection;
import dev.sluice.batch.Vector;
import dev.sluice.components.formula.Filter;
import dev.sluice.components.join.hash.Interval;
import dev.sluice.components.join.pairing.Ordinates;
import dev.sluice.components.join.pairing.Side;
import dev.sluice.formula.FormulaBinder;
import dev.sluice.formula.bound.Comparison;
import dev.sluice.formula.bound.Expression;
import dev.sluice.formula.bound.Operand;
import dev.sluice.formula.syntax.Operator;
import dev.sluice.formula.syntax.SyntaxNode;
import dev.sluice.runtime.encoding.RowEncoding;
import dev.sluice.step.ErrorPolicy;
import dev.sluice.step.KernelContext;
import dev.sluice.step.RowErrors;
import dev.sluice.step.StepContext;
import dev.sluice.type.Schema;
import java.io.IOException;
import java.util.BitSet;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The condition of a join, bound to the columns of a pair. */
final class PairCondition {
  private final JoinLayout pair;
  private final Expression test;
  private final BitSet read;

  /** By side, what must be at most a value of the other side. */
  private final Map<Side, Expression> starts = new EnumMap<>(Side.class);

  /** By side, what must be at least a value of the other side. */
  private final Map<Side, Expression> ends = new EnumMap<>(Side.class);

  private PairCondition(JoinLayout pair, SyntaxNode where, StepContext context) {
    FormulaBinder binder = new FormulaBinder(context, pair.joined(), "where");
    this.pair = pair;
    this.test = binder.bindCondition(where);
    if (test.isRandom()) {
      throw where.mistake("a join's condition cannot be random; filter the joined rows");
    }
    boolean rejects = test.canFail() && context.onError() == ErrorPolicy.REJECT;
    this.read = rejects ? pair.joined().all() : test.columns();
    where.conjuncts().stream()
        .flatMap(PairCondition::comparisonsIn)
        .sorted(Comparator.comparing(one -> one.operator() != Operator.EQUAL))
        .forEach(comparison -> noteRange(comparison, binder));
  }

  static @Nullable PairCondition of(JoinSpec join, List<Schema> inputs, StepContext context) {
    SyntaxNode where = join.where();
    return where == null ? null : new PairCondition(join.pairLayout(inputs), where, context);
  }

  boolean canFail() {
    return test.canFail();
  }

  /** The columns of a side that it needs. */
  BitSet columnsOf(Side side) {
    BitSet columns = new BitSet();
    read.stream()
        .map(at -> pair.sources(side)[at])
        .filter(source -> source >= 0)
        .forEach(columns::set);
    return columns;
  }

  /** Null if the condition has no range. */
  @Nullable Interval intervalOf(Side side) {
    return starts.isEmpty()
        ? null
        : new Interval(
            starts.get(side),
            ends.get(side),
            batch -> batch.withColumns(fill(side, batch.copyColumns(), noColumns())));
  }

  /** The pairs that meet it. */
  Selection select(Vector[] left, Vector[] right, Selection rows, KernelContext task)
      throws IOException {
    Vector[] columns = fill(Side.RIGHT, right, fill(Side.LEFT, left, noColumns()));
    Batch pairs = Batch.of(columns, 0, Segment.of(task.subtask()), 0).select(rows);
    RowErrors errors = new RowErrors();
    Selection meeting =
        test.select(pairs, rows, errors.in(canFail() ? Filter.blamed(test, pair.joined()) : ""));
    task.settle(pairs, errors);
    return meeting;
  }

  private Vector[] noColumns() {
    return RowEncoding.absentColumns(pair.joined().size());
  }

  private Vector[] fill(Side side, Vector[] own, Vector[] columns) {
    int[] sources = pair.sources(side);
    for (int at = read.nextSetBit(0); at >= 0; at = read.nextSetBit(at + 1)) {
      columns[at] = sources[at] < 0 ? columns[at] : own[sources[at]];
    }
    return columns;
  }

  private static Stream<SyntaxNode.Comparison> comparisonsIn(SyntaxNode part) {
    if (part instanceof SyntaxNode.Call call && call.name().equalsIgnoreCase("Between")) {
      List<SyntaxNode> of = call.arguments();
      return Stream.of(
          new SyntaxNode.Comparison(
              call.span(), of.get(0), Operator.GREATER_OR_EQUAL, of.get(1), false),
          new SyntaxNode.Comparison(
              call.span(), of.get(0), Operator.LESS_OR_EQUAL, of.get(2), false));
    }
    return part instanceof SyntaxNode.Comparison comparison
            && comparison.operator() != Operator.NOT_EQUAL
        ? Stream.of(comparison)
        : Stream.empty();
  }

  /** Keeps the first comparison in each direction that has one side of the join on each hand. */
  private void noteRange(SyntaxNode.Comparison comparison, FormulaBinder binder) {
    List<Operand> hands =
        Comparison.sides(binder.operand(comparison.left()), binder.operand(comparison.right()));
    for (Side side : Side.values()) {
      if (isOf(side, hands.get(0).expression()) && isOf(side.other(), hands.get(1).expression())) {
        Ordinates both =
            Ordinates.of(hands.get(0).expression(), hands.get(1).expression(), !comparison.isSql());
        Operator operator = comparison.operator();
        if (operator != Operator.GREATER && operator != Operator.GREATER_OR_EQUAL) {
          starts.putIfAbsent(side, both.left());
          ends.putIfAbsent(side.other(), both.right());
        }
        if (operator != Operator.LESS && operator != Operator.LESS_OR_EQUAL) {
          starts.putIfAbsent(side.other(), both.right());
          ends.putIfAbsent(side, both.left());
        }
      }
    }
  }

  private boolean isOf(Side side, Expression value) {
    return !value.columns().isEmpty()
        && value.columns().stream().allMatch(column -> pair.sources(side)[column] >= 0);
  }
}
