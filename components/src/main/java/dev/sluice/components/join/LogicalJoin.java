package dev.sluice.components.join;

import dev.sluice.components.join.pairing.Side;
import dev.sluice.formula.FormulaBinder;
import dev.sluice.runtime.rowid.RowIds;
import dev.sluice.step.BindContext;
import dev.sluice.step.Binding;
import dev.sluice.step.Flow;
import dev.sluice.step.Link;
import dev.sluice.step.LogicalOperator;
import dev.sluice.step.Lowering;
import dev.sluice.step.Node;
import dev.sluice.step.OrderNeed;
import dev.sluice.step.RowEffect;
import dev.sluice.step.StepContext;
import dev.sluice.type.Schema;
import java.util.List;
import java.util.Optional;

/** The logical operator of {@code join}. Its ports are those of the step. */
record LogicalJoin(JoinSpec join) implements LogicalOperator {
  @Override
  public Binding bind(BindContext context) {
    JoinLayout layout = new JoinLayout(join, context.inputs().get(0), context.inputs().get(1));
    PairCondition condition = PairCondition.of(join, context.inputs(), context);
    Binding binding = Binding.logical(layout.ports()).using(layout.columnUse(condition));
    return condition != null && condition.canFail() ? binding : binding.withEffect(layout.effect());
  }

  @Override
  public void checkUnbound(StepContext context) {
    if (join.where() != null) {
      FormulaBinder.checkUnbound(join.where(), context);
    }
  }

  @Override
  public Schema rejectedColumns(List<Schema> inputs) {
    return join.rejectedColumns(inputs);
  }

  @Override
  public OrderNeed needs(int input, OrderNeed below) {
    return OrderNeed.NONE;
  }

  @Override
  public void lower(Lowering lowering) {
    // A repeated key shows only if all its rows are in one subtask, as they are in a full join.
    JoinType type = join.kind() == JoinSpec.Kind.ONE_TO_ONE ? JoinType.FULL : join.type();
    Strategy.Situation situation = Strategy.Situation.of(type, lowering);
    Strategy strategy =
        join.keys().isEmpty() ? situation.withoutKeys() : situation.buildingOn(situation.smaller());
    lowering.note(strategy.description());

    JoinOperation operation = new JoinOperation(join, strategy);
    Side build = strategy.build();
    Flow built = lowering.inputs().get(build.input());
    Flow probed = lowering.inputs().get(strategy.probe().input());
    if (operation.numbersBuildRows()) {
      built = RowIds.assign(lowering, built).copies();
    }
    Link buildLink = built.broadcast();
    Link probeLink = probed.direct();
    if (strategy.distribution() == Strategy.Distribution.PARTITIONED) {
      buildLink = HashPartitioner.scatter(lowering, built, join, build).asSideInput();
      probeLink = HashPartitioner.scatter(lowering, probed, join, strategy.probe());
    }
    declarePartitioning(lowering, strategy);
    Node node =
        lowering
            .add(operation, build.choose(buildLink, probeLink), build.choose(probeLink, buildLink))
            .holdingRows();

    Flow joined = node.out();
    Flow unmatchedBuild = node.port(build.port());
    if (operation.numbersBuildRows() && (join.isSemi() || lowering.isRead(build.port()))) {
      Node picked =
          UnmatchedBuildRows.pick(lowering, built, node.port(JoinOperation.UNMATCHED_IDS));
      unmatchedBuild = picked.out();
      joined = join.isSemi() ? picked.port(UnmatchedBuildRows.MATCHED) : joined;
    }
    lowering.provide(0, joined);
    lowering.provide(strategy.probe().port(), node.port(strategy.probe().port()));
    lowering.provide(build.port(), unmatchedBuild);
    lowering.provideRejects(node);
  }

  /**
   * A side's rows lie by their keys if they are scattered, or if they did so before and stay where
   * they are. So do the joined rows then, unless nulls may stand in for that side.
   */
  private void declarePartitioning(Lowering lowering, Strategy strategy) {
    Optional<Schema> left = lowering.inputs().get(0).knownSchema();
    Optional<Schema> right = lowering.inputs().get(1).knownSchema();
    if (left.isEmpty() || right.isEmpty() || join.keys().isEmpty()) {
      return;
    }
    JoinLayout layout = new JoinLayout(join, left.get(), right.get());
    for (Side side : Side.values()) {
      List<Integer> keys = layout.keyColumns(side);
      if (strategy.distribution() != Strategy.Distribution.PARTITIONED
          && !(side == strategy.probe() && lowering.isPartitionedBy(side.input(), keys))) {
        continue;
      }
      lowering.declarePartitioning(side.port(), keys);
      RowEffect.Joins.Input input = layout.input(side);
      if (!input.isPadded() && input.sources().containsAll(keys)) {
        // In an inner join the key may be there twice, under the names of both sides.
        lowering.declarePartitioning(0, keys.stream().map(input.sources()::indexOf).toList());
        lowering.declarePartitioning(0, keys.stream().map(input.sources()::lastIndexOf).toList());
      }
    }
  }
}
