package dev.sluice.components.join.hash;

import dev.sluice.batch.Batch;
import dev.sluice.batch.Selection;
import dev.sluice.components.join.store.PagedRows;
import dev.sluice.environment.Reservation;
import dev.sluice.runtime.spill.SpillBuffer;
import dev.sluice.step.Workspace;
import java.io.IOException;
import java.util.Iterator;

/**
 * A Grace hash join, for a build side that does not fit in memory. Both sides go to disk in
 * partitions, which are then joined pair by pair. One that is still too large is divided again.
 * Where that does not help, since one key has most of its rows, the build rows are taken a table at
 * a time.
 */
final class GraceJoin implements HashJoin {
  static final int MAX_PARTITIONS = 64;

  /** Dividing has helped if a partition has no more than this part of the rows. */
  private static final double USEFUL_SHARE = 0.75;

  private static final int PAGE_BYTES = 32 << 10;

  private final SideLayout build;
  private final SideLayout probe;
  private final Matches matches;
  private final Workspace workspace;
  private final Reservation memory;
  private final SpilledPartitions buildPartitions;
  private final SpilledPartitions probePartitions;

  GraceJoin(
      SideLayout build,
      SpilledPartitions buildPartitions,
      SideLayout probe,
      Matches matches,
      Workspace workspace) {
    this.build = build;
    this.probe = probe;
    this.matches = matches;
    this.workspace = workspace;
    this.memory = workspace.reserve();
    this.buildPartitions = buildPartitions;
    this.probePartitions = new SpilledPartitions(probe, buildPartitions.count(), 0, workspace);
  }

  @Override
  public void probe(Batch batch) {
    probePartitions.add(batch);
  }

  @Override
  public void finish() throws IOException {
    probePartitions.complete();
    joinAll(buildPartitions, probePartitions, 0, Long.MAX_VALUE);
  }

  @Override
  public void close() {
    memory.close();
    probePartitions.close();
  }

  private void joinAll(SpilledPartitions builds, SpilledPartitions probes, int level, long rows)
      throws IOException {
    for (int partition = 0; partition < builds.count(); partition++) {
      PagedRows buildRows = builds.get(partition);

      PagedRows probeRows = probes.get(partition);
      long fitting = joinIfAllFit(buildRows, probeRows);
      memory.close();
      if (fitting == buildRows.size()) {
        continue;
      }
      if (buildRows.size() > USEFUL_SHARE * rows) {
        joinInPasses(buildRows.iterator(), probeRows);
        continue;
      }
      int parts = (int) Math.min(MAX_PARTITIONS, 2 * buildRows.size() / fitting);
      try (SpilledPartitions smallerBuilds =
              new SpilledPartitions(build, parts, level + 1, workspace);
          SpilledPartitions smallerProbes =
              new SpilledPartitions(probe, parts, level + 1, workspace)) {
        fill(smallerBuilds, buildRows);
        fill(smallerProbes, probeRows);
        joinAll(smallerBuilds, smallerProbes, level + 1, buildRows.size());
      }
    }
  }

  /** Returns how many of the build rows fit in memory. */
  private long joinIfAllFit(PagedRows buildRows, PagedRows probeRows) throws IOException {
    JoinTable table = load(buildRows.iterator());
    if (table.rows().size() < buildRows.size()) {
      return table.rows().size();
    }
    table.complete();
    Prober prober = new Prober(table, probe, matches);
    for (Batch batch : probeRows) {
      prober.probe(batch);
    }
    prober.finish();
    return buildRows.size();
  }

  /** A block nested loop. A probe row is unmatched only if it is so in every pass. */
  private void joinInPasses(Iterator<Batch> buildRows, PagedRows probeRows) throws IOException {
    PagedRows.Format format =
        new PagedRows.Format(probe.key().keyedSchema(), probe.stored(), PAGE_BYTES);
    try (SpillBuffer file = new SpillBuffer(workspace::newSpillFile, 0)) {
      PagedRows matched = new PagedRows(format, file);
      PagedRows unmatched = probeRows;
      while (buildRows.hasNext()) {
        JoinTable table = load(buildRows);
        table.complete();
        Prober prober = new Prober(table, probe, matches);
        for (Batch batch : matched) {
          prober.pair(batch);
        }
        PagedRows stillUnmatched = new PagedRows(format, file);
        for (Batch batch : unmatched) {
          Selection found = prober.pair(batch);
          matched.add(batch.select(found));
          stillUnmatched.add(batch.select(batch.rows().without(found)));
        }
        prober.finish();
        matched.flush();
        stillUnmatched.flush();
        unmatched = stillUnmatched;
      }
      for (Batch batch : matched) {
        matches.probed(batch, batch.rows());
      }
      for (Batch batch : unmatched) {
        matches.probed(batch, Selection.NONE);
      }
    }
  }

  /** A table of as many of the rows as fit, which is at least a batch. */
  private JoinTable load(Iterator<Batch> rows) {
    JoinTable table = new JoinTable(build, memory);
    boolean hasRoom = true;
    while (hasRoom && rows.hasNext()) {
      hasRoom = table.add(rows.next());
    }
    return table;
  }

  private static void fill(SpilledPartitions partitions, PagedRows rows) {
    rows.forEach(partitions::add);
    partitions.complete();
  }
}
