package dev.sluice.components.window;

import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * What other subtasks have of one's first and last partitions.
 *
 * @param before the earlier parts of the first partition, in order
 * @param after the later parts of the last one
 */
record Surroundings(List<PartitionSeam.Part> before, List<PartitionSeam.Part> after) {
  static Surroundings of(int subtask, List<PartitionSeam> seams) {
    List<PartitionSeam> sorted =
        seams.stream().sorted(Comparator.comparing(PartitionSeam::subtask)).toList();
    Optional<PartitionSeam> own =
        sorted.stream().filter(seam -> seam.subtask() == subtask).findAny();
    if (own.isEmpty()) {
      return new Surroundings(List.of(), List.of());
    }
    return new Surroundings(
        sorted.stream()
            .filter(seam -> seam.subtask() < subtask)
            .map(PartitionSeam::last)
            .filter(own.get().first()::isOfSamePartition)
            .toList(),
        sorted.stream()
            .filter(seam -> seam.subtask() > subtask)
            .map(PartitionSeam::first)
            .filter(own.get().last()::isOfSamePartition)
            .toList());
  }

  long rowsBefore() {
    return before.stream().mapToLong(PartitionSeam.Part::rows).sum();
  }

  long peerGroupsBefore() {
    return before.stream().mapToLong(PartitionSeam.Part::peerGroups).sum();
  }

  long rowsAfter() {
    return after.stream().mapToLong(PartitionSeam.Part::rows).sum();
  }

  /** The states of a cumulative aggregate over the earlier parts. */
  List<byte[]> statesOf(WindowFunction function) {
    return before.stream()
        .map(part -> part.states().get(function.name().name()))
        .filter(Objects::nonNull)
        .toList();
  }
}
