package dev.sluice.components.join;

import static java.util.Objects.requireNonNull;

import dev.sluice.batch.Batch;
import dev.sluice.components.join.hash.BuildSide;
import dev.sluice.components.join.hash.HashJoin;
import dev.sluice.components.join.hash.SideLayout;
import dev.sluice.components.join.pairing.Side;
import dev.sluice.runtime.scan.ProjectedFilter;
import dev.sluice.step.Kernel;
import dev.sluice.step.KernelContext;
import dev.sluice.step.RowEffect;
import dev.sluice.step.ScanFilter;
import dev.sluice.type.Schema;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The kernel of {@code join}. */
final class Joining implements Kernel {
  private final JoinLayout layout;
  private final Side probeSide;
  private final KernelContext task;
  private final JoinOutput output;
  private final SideLayout probe;
  private final BuildSide build;
  private @Nullable HashJoin join;

  /**
   * Opens the kernel.
   *
   * @param inputs as the layout has them, but with the id of build rows that are numbered
   */
  Joining(
      JoinOperation operation,
      JoinLayout layout,
      @Nullable PairCondition condition,
      List<Schema> inputs,
      KernelContext task) {
    Side buildSide = operation.strategy().build();
    this.layout = layout;
    this.probeSide = buildSide.other();
    this.task = task;
    this.output = new JoinOutput(operation, layout, condition, task);
    this.probe = output.needsOf(probeSide, inputs.get(probeSide.input()));
    SideLayout held = output.needsOf(buildSide, inputs.get(buildSide.input()));
    this.build = task.hold(buildSide.input(), workspace -> new BuildSide(held, workspace));
  }

  @Override
  public void sideInputsEnded() {
    join = build.join(probe, output, task.workspace());
    if (!layout.type().preserves(probeSide) && !task.isRead(probeSide.port())) {
      join.keyFilter().ifPresent(this::filterProbeSide);
    }
  }

  @Override
  public void skipUnless(ScanFilter filter) {
    RowEffect.Joins.Input input = layout.input(probeSide);
    if (!input.isPadded()) {
      ProjectedFilter.of(filter, input.sources()).ifPresent(this::filterProbeSide);
    }
  }

  @Override
  public void accept(int input, Batch batch) throws IOException {
    requireNonNull(join).probe(probe.key().keyed(batch));
  }

  @Override
  public void finish() throws IOException {
    requireNonNull(join).finish();
    output.finish();
    close();
  }

  @Override
  public void close() {
    if (join != null) {
      join.close();
      join = null;
    }
  }

  private void filterProbeSide(ScanFilter filter) {
    task.filterScan(probeSide.input(), filter);
  }
}
