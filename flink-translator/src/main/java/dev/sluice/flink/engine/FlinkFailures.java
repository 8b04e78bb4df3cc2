package dev.sluice.flink.engine;

import static java.util.stream.Collectors.joining;
import static org.apache.flink.util.ExceptionUtils.findThrowableSerializedAware;

import dev.sluice.failure.JobMistakes;
import dev.sluice.failure.Location;
import dev.sluice.failure.RunFailure;
import dev.sluice.failure.SluiceException;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.flink.configuration.IllegalConfigurationException;
import org.apache.flink.runtime.client.JobCancellationException;

/**
 * Turns what Flink reports into a message that names the cause, and the fix that fits the place.
 */
enum FlinkFailures {
  EMBEDDED(
      "allow more with SLUICE_JAVA_OPTS=-Xmx..., or lower --parallelism",
      "free some, or choose another with -D io.tmp.dirs=...",
      "raise taskmanager.memory.network.min and .max, or lower --parallelism"),
  ON_CLUSTER(
      "give the TaskManagers more heap, or fewer slots",
      "free some on the TaskManagers, or choose another with their io.tmp.dirs",
      "set taskmanager.network.sort-shuffle.min-buffers to 64 on the TaskManagers, or raise their"
          + " taskmanager.memory.network.min and .max");

  /** How Flink words the loss of a machine, by whichever part notices first. */
  private static final Pattern LOST_MACHINE =
      Pattern.compile(
          "TaskManager.* (is no longer reachable|timed out)|Heartbeat of TaskManager|TaskExecutor"
              + " is shutting"
              + " down|RemoteTransportException|PartitionConnectionException|PartitionNotFoundException|RecipientUnreachableException|has"
              + " no more allocated slots");

  private final String fixForMemory;
  private final String fixForDisk;
  private final String fixForNetwork;

  FlinkFailures(String fixForMemory, String fixForDisk, String fixForNetwork) {
    this.fixForMemory = fixForMemory;
    this.fixForDisk = fixForDisk;
    this.fixForNetwork = fixForNetwork;
  }

  /** For a job that never came to run. */
  SluiceException explainStart(Throwable failure) {
    return ExceptionUtils.getThrowableList(failure).stream()
        .filter(
            cause ->
                cause instanceof IllegalConfigurationException
                    || cause instanceof IllegalArgumentException)
        .findFirst()
        .<SluiceException>map(
            cause ->
                new JobMistakes(
                    Location.NOWHERE, "Flink refused its settings: " + cause.getMessage()))
        .orElseGet(() -> explain(failure));
  }

  SluiceException explain(Throwable failure) {
    if (ExceptionUtils.indexOfType(failure, JobCancellationException.class) >= 0) {
      return new Cancelled();
    }
    return findThrowableSerializedAware(failure, SluiceException.class, getClass().getClassLoader())
        .orElseGet(() -> describe(failure));
  }

  private SluiceException describe(Throwable failure) {
    String cause = String.valueOf(ExceptionUtils.getRootCause(failure));
    String chain =
        ExceptionUtils.getThrowableList(failure).stream()
            .map(String::valueOf)
            .collect(joining("\n"));
    Optional<String> shortage = shortage(cause, chain);
    if (shortage.isEmpty() && this == ON_CLUSTER && LOST_MACHINE.matcher(chain).find()) {
      return new LostMachine(failure);
    }
    String otherwise =
        chain.contains("NoResourceAvailableException")
            ? "the cluster had no free slot for the job; add a TaskManager, or wait for other jobs"
                + " to end"
            : "the engine failed: " + cause + " (--verbose shows where)";
    return new RunFailure(shortage.orElse(otherwise), failure);
  }

  private Optional<String> shortage(String cause, String chain) {
    // Flink rewords that error by reflection, and Java's refusal then takes its place.
    if (cause.contains("OutOfMemoryError") || cause.contains("Throwable.detailMessage")) {
      return Optional.of("out of memory; " + fixForMemory);
    }
    if (cause.contains("No space left on device")) {
      return Optional.of("no space left on the disk that holds rows between tasks; " + fixForDisk);
    }
    return chain.contains("Insufficient number of network buffers")
        ? Optional.of("too little network memory for the job's exchanges; " + fixForNetwork)
        : Optional.empty();
  }
}
