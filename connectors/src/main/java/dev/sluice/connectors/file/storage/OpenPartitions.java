package dev.sluice.connectors.file.storage;

import dev.sluice.batch.Batch;
import dev.sluice.batch.Segment;
import dev.sluice.batch.Selection;
import dev.sluice.format.StagedBytes;
import dev.sluice.format.TableEncoder;
import dev.sluice.step.KernelContext;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.commons.io.function.Uncheck;

/**
 * Encoders for the first few partitions that each segment has, which spare those rows a trip to the
 * disk. The choice depends on the segment alone, so the files are the same at any parallelism.
 */
final class OpenPartitions {
  static final int MOST = 32;

  /** Encoded rows of a partition, which goes by its number in the subtask. */
  record Block(int subtask, int partition, StagedBytes bytes) implements Serializable {}

  private record Lane(TableEncoder encoder, PartitionBlocks out) {}

  private final int most;
  private final Supplier<TableEncoder> encoders;
  private final StagedFile file;
  private final KernelContext task;
  private final List<Lane> lanes = new ArrayList<>();

  /** The partitions that have a lane. A segment that resumes finds the encoders that began it. */
  private final Map<Segment, List<Integer>> chosen = new HashMap<>();

  private Segment segment = Segment.START;
  private List<Integer> current = List.of();

  /** For each partition, its lane plus one, or else 0. */
  private int[] laneOf = {};

  OpenPartitions(int most, Supplier<TableEncoder> encoders, StagedFile file, KernelContext task) {
    this.most = most;
    this.encoders = encoders;
    this.file = file;
    this.task = task;
  }

  /**
   * Encodes the rows that it has room for, and gives the others.
   *
   * @param partitions the number of each slot's
   */
  Batch take(Batch batch, int[] partitions) throws IOException {
    Selection rows = batch.rows();
    if (!batch.segment().equals(segment) || !chosen.containsKey(segment)) {
      turnTo(batch, partitions);
    }
    if (current.isEmpty()) {
      return batch;
    }
    int[] parts = new int[rows.limit()];
    for (int i = 0; i < rows.size(); i++) {
      int partition = partitions[rows.slots()[i]];
      if (current.size() < most && laneOf(partition) == 0) {
        current.add(partition);
        openLane(current.size() - 1);
      }
      parts[rows.slots()[i]] = laneOf(partition);
    }
    Selection[] split = rows.split(parts, current.size() + 1);
    for (int lane = 0; lane < current.size(); lane++) {
      if (split[lane + 1].size() > 0) {
        lanes.get(lane).encoder().write(batch.select(split[lane + 1]), lanes.get(lane).out());
      }
    }
    return batch.select(split[0]);
  }

  void finish() throws IOException {
    endSegment();
    lanes.forEach(lane -> lane.encoder().figures(false).forEach(task::count));
  }

  /** A segment that starts with too many values gets no lanes, which would hold few of its rows. */
  private void turnTo(Batch batch, int[] partitions) throws IOException {
    endSegment();
    segment = batch.segment();
    current =
        chosen.computeIfAbsent(
            segment,
            unused -> {
              List<Integer> first =
                  Arrays.stream(batch.rows().slots(), 0, batch.size())
                      .map(slot -> partitions[slot])
                      .distinct()
                      .limit(most + 1L)
                      .boxed()
                      .toList();
              return new ArrayList<>(first.size() > most ? List.of() : first);
            });
    IntStream.range(0, current.size()).forEach(this::openLane);
  }

  private void endSegment() throws IOException {
    for (int lane = 0; lane < current.size(); lane++) {
      lanes.get(lane).encoder().finish(lanes.get(lane).out());
      lanes.get(lane).out().flush();
      laneOf[current.get(lane)] = 0;
    }
  }

  private int laneOf(int partition) {
    return partition < laneOf.length ? laneOf[partition] : 0;
  }

  private void openLane(int lane) {
    int partition = current.get(lane);
    if (partition >= laneOf.length) {
      laneOf = Arrays.copyOf(laneOf, 2 * partition + 1);
    }
    laneOf[partition] = lane + 1;
    if (lane == lanes.size()) {
      Consumer<StagedBytes> toCommit =
          bytes ->
              Uncheck.run(
                  () ->
                      task.sendToCommit(
                          segment, new Block(task.subtask(), current.get(lane), bytes)));
      lanes.add(
          new Lane(
              encoders.get(), new PartitionBlocks(file, task.workspace().reserve(), toCommit)));
    }
  }
}
