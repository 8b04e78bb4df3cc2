package dev.sluice.components.join;

import static java.util.Objects.requireNonNull;

import dev.sluice.batch.Batch;
import dev.sluice.batch.ObjectBatch;
import dev.sluice.batch.Segment;
import dev.sluice.batch.Selection;
import dev.sluice.batch.Vector;
import dev.sluice.components.join.hash.Matches;
import dev.sluice.components.join.hash.SideLayout;
import dev.sluice.components.join.pairing.Side;
import dev.sluice.failure.RunFailure;
import dev.sluice.failure.Wording;
import dev.sluice.runtime.output.FanOut;
import dev.sluice.runtime.output.UnorderedPort;
import dev.sluice.step.KernelContext;
import dev.sluice.step.RowErrors;
import dev.sluice.type.Schema;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The adapter from what a hash join finds to the rows of the join's ports. */
final class JoinOutput implements Matches {
  private final JoinOperation operation;
  private final JoinLayout layout;
  private final @Nullable PairCondition condition;
  private final KernelContext task;
  private final UnorderedPort joined;
  private final Half build;
  private final Half probe;
  private final RowIdSet unmatchedIds;

  /** A joined row before either side has filled its columns in. */
  private final Vector[] nulls;

  /** One side's part in the output. */
  private record Half(Side side, int width, List<JoinLayout.Feed> feeds, UnorderedPort unmatched) {}

  JoinOutput(
      JoinOperation operation,
      JoinLayout layout,
      @Nullable PairCondition condition,
      KernelContext task) {
    this.condition = condition;
    this.operation = operation;
    this.layout = layout;
    this.task = task;
    this.joined = new UnorderedPort(task, 0);
    this.build = half(operation.strategy().build());
    this.probe = half(operation.strategy().probe());
    this.unmatchedIds = new RowIdSet(task.parallelism());
    this.nulls = FanOut.nulls(layout.joined(), task.wanted(0));
  }

  private Half half(Side side) {
    return new Half(
        side,
        layout.schema(side).size(),
        layout.feeds(side, task.wanted(0), operation.strategy().probe()),
        new UnorderedPort(task, side.port()));
  }

  /** What this needs of a side, whose rows arrive with the given columns. */
  SideLayout needsOf(Side side, Schema input) {
    Half half = side == build.side ? build : probe;
    BitSet paired = new BitSet();
    half.feeds.forEach(feed -> paired.set(feed.source()));
    BitSet alone = task.wanted(side.port()).get(0, half.width);
    alone.set(half.width, input.size());
    if (layout.type().preserves(side) || !wantsPairs()) {
      alone.or(paired);
    }
    if (!wantsPairs()) {
      paired.clear();
    }
    if (condition == null) {
      return new SideLayout(layout.key(side, input), paired, alone);
    }
    paired.or(condition.columnsOf(side));
    return new SideLayout(layout.key(side, input), paired, alone, condition.intervalOf(side));
  }

  @Override
  public boolean wantsPairs() {
    return !operation.join().isSemi();
  }

  @Override
  public boolean wantsBuildRows() {
    return operation.givesBuildRows();
  }

  @Override
  public boolean wantsMatchedBuildRows() {
    return !wantsPairs() && build.side == Side.LEFT && !operation.numbersBuildRows();
  }

  @Override
  public boolean hasCondition() {
    return condition != null;
  }

  @Override
  public Selection meetingCondition(Vector[] probed, Vector[] built, Selection rows)
      throws IOException {
    return requireNonNull(condition)
        .select(build.side.choose(built, probed), build.side.choose(probed, built), rows, task);
  }

  @Override
  public boolean refusesRepeats() {
    return operation.join().kind() == JoinSpec.Kind.ONE_TO_ONE;
  }

  @Override
  public RunFailure repeated(boolean isInBuildSide, Batch probed, int row) {
    return RepeatedKeys.failure(
        isInBuildSide ? build.side : probe.side,
        layout.schema(probe.side),
        layout.keyColumns(probe.side),
        probed,
        row);
  }

  /** The left side comes last, so that a key which both sides feed has its value. */
  @Override
  public void pairs(Vector[] probed, Vector[] built, Selection rows) throws IOException {
    Vector[] columns = nulls.clone();
    fill(columns, build.side.choose(probe, build), build.side.choose(probed, built), rows);
    fill(columns, build.side.choose(build, probe), build.side.choose(built, probed), rows);
    joined.emit(columns, rows);
  }

  @Override
  public void probed(Batch batch, Selection matched) throws IOException {
    if (!wantsPairs() && probe.side == Side.LEFT) {
      joined.emit(Arrays.copyOf(batch.copyColumns(), probe.width), matched);
    }
    if (matched.size() < batch.size() && (wantsPairs() || probe.side == Side.LEFT)) {
      unmatched(probe, batch.copyColumns(), batch.rows().without(matched));
    }
  }

  @Override
  public void matchedBuild(Vector[] columns, Selection rows) throws IOException {
    joined.emit(Arrays.copyOf(columns, build.width), rows);
  }

  @Override
  public void unmatchedBuild(Vector[] columns, Selection rows) throws IOException {
    if (operation.numbersBuildRows()) {
      unmatchedIds.add(columns[build.width].asLongs().values(), rows);
    } else {
      unmatched(build, columns, rows);
    }
  }

  /** The hash join has found all. */
  void finish() throws IOException {
    if (!operation.numbersBuildRows()) {
      return;
    }
    if (task.isRead(JoinOperation.UNMATCHED_IDS)) {
      task.emit(JoinOperation.UNMATCHED_IDS, ObjectBatch.of(unmatchedIds));
    } else {
      task.sendToCommit(Segment.of(task.subtask()), unmatchedIds);
    }
  }

  private void unmatched(Half half, Vector[] columns, Selection rows) throws IOException {
    half.unmatched.emit(Arrays.copyOf(columns, half.width), rows);
    if (layout.type().preserves(half.side)) {
      Vector[] padded = nulls.clone();
      fill(padded, half, columns, rows);
      joined.emit(padded, rows);
    }
  }

  private void fill(Vector[] target, Half half, Vector[] source, Selection rows) {
    for (JoinLayout.Feed feed : half.feeds) {
      target[feed.target()] =
          feed.conversion().convert(source[feed.source()], rows, failing(feed.target()));
    }
  }

  private RowErrors.Reporter failing(int column) {
    return (row, value, reason) -> {
      throw new RunFailure(
          String.format(
              "in key %s, %s; give the keys of a full join one type first",
              Wording.quote(layout.joined().name(column)),
              new RowErrors.RowError("", value, reason).description()));
    };
  }
}
