package dev.sluice.flink.engine;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;

import dev.sluice.failure.RunFailure;
import dev.sluice.failure.SluiceException;
import dev.sluice.failure.UnknownCommit;
import dev.sluice.failure.Wording;
import dev.sluice.flink.ConnectorSink;
import dev.sluice.plan.Plan;
import dev.sluice.plan.Task;
import dev.sluice.runtime.task.CommitState;
import dev.sluice.runtime.task.Tally;
import dev.sluice.step.Destination;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.flink.api.common.JobID;
import org.jspecify.annotations.Nullable;

/**
 * How a run ended.
 *
 * @param tally its figures, as far as it got
 * @param failure why it stopped, or null if it succeeded or goes on. An {@link UnknownCommit} says
 *     that nobody knows which.
 * @param detachedJob the id of the Flink job, if that goes on with nobody waiting for it
 */
public record Outcome(
    Tally tally, @Nullable SluiceException failure, @Nullable String detachedJob) {
  /** A run that has ended. */
  public Outcome(Tally tally, @Nullable SluiceException failure) {
    this(tally, failure, null);
  }

  static Outcome detached(JobID job) {
    return new Outcome(Tally.EMPTY, null, job.toString());
  }

  /**
   * This outcome, corrected by what the committers have said. Flink knows only how the job ended,
   * and a job can be cancelled or lose a machine during its commit, or after it.
   */
  Outcome settled(Plan plan) {
    if (failure == null || plan.tasks().isEmpty()) {
      return this;
    }
    OptionalInt open =
        plan.tasks().stream()
            .mapToInt(Task::phase)
            .filter(phase -> !tally.phase(phase).committed())
            .min();
    return new Outcome(
        tally,
        open.isEmpty() ? afterCommit(failure, plan) : explain(failure, open.getAsInt(), plan),
        detachedJob);
  }

  /** All that is left to fail once every phase has committed is the writing of connectors. */
  private static @Nullable SluiceException afterCommit(SluiceException reported, Plan plan) {
    List<ConnectorSink> sinks = ConnectorSink.in(plan);
    String reason =
        reported instanceof Cancelled ? "cancelled" : ExceptionUtils.getRootCauseMessage(reported);
    for (ConnectorSink sink : sinks) {
      reason = sink.masked(reason);
    }
    String targets =
        sinks.stream()
            .flatMap(sink -> sink.destinations().stream())
            .map(Destination::description)
            .collect(joining(", "));
    return sinks.isEmpty()
        ? null
        : new UnknownCommit(
            "every phase has committed, but write-table did not end: "
                + reason
                + "\n  unknown: "
                + targets);
  }

  private SluiceException explain(SluiceException reported, int phase, Plan plan) {
    CommitState commit = tally.phase(phase).commit();
    boolean isFromOutside = reported instanceof Cancelled || reported instanceof LostMachine;
    if (isFromOutside && !commit.account().isEmpty()) {
      return commit.stage() == CommitState.Stage.UNKNOWN
          ? new UnknownCommit(commit.account(), reported)
          : new RunFailure(commit.account(), reported);
    }
    List<String> targets = targetsOf(phase, plan);
    // A committer's word comes with heartbeats, so a lost one may have got further than it said.
    boolean mayHavePublished =
        commit.stage() == CommitState.Stage.PUBLISHING
            || (commit.stage() == CommitState.Stage.PENDING
                && reported instanceof LostMachine
                && hasReachedCommit(phase, plan, tally));
    return mayHavePublished && !targets.isEmpty()
        ? new UnknownCommit(
            "cannot tell whether phase %s was committed: %s\n  unknown: %s"
                .formatted(phase, reported.getMessage(), String.join(", ", targets)),
            reported)
        : reported;
  }

  /**
   * What would have become of each target if the process died now, as indented lines. It is empty
   * while nothing can have been published.
   */
  public static String accountIfLost(Plan plan, Tally tally) {
    Map<String, Set<String>> targetsByFate = new LinkedHashMap<>();
    for (int phase : plan.graph().phases()) {
      boolean isEarlierOpen = targetsByFate.keySet().stream().anyMatch(not("published"::equals));
      String fate =
          tally.phase(phase).committed()
                  && (ConnectorSink.in(plan).isEmpty()
                      || phase < Collections.max(plan.graph().phases()))
              ? "published"
              : !isEarlierOpen && hasReachedCommit(phase, plan, tally)
                  ? "unknown"
                  : "not published";
      targetsByFate
          .computeIfAbsent(fate, first -> new LinkedHashSet<>())
          .addAll(targetsOf(phase, plan));
    }
    targetsByFate.values().removeIf(Set::isEmpty);
    return Set.of("not published").containsAll(targetsByFate.keySet())
        ? ""
        : targetsByFate.entrySet().stream()
            .map(each -> "  " + each.getKey() + ": " + String.join(", ", each.getValue()))
            .map(line -> Wording.printable(line) + "\n")
            .collect(joining());
  }

  private static List<String> targetsOf(int phase, Plan plan) {
    return plan.graph().nodes().stream()
        .filter(node -> node.phase() == phase)
        .flatMap(node -> node.operation().destinations().stream())
        .map(Destination::description)
        .distinct()
        .toList();
  }

  private static boolean hasReachedCommit(int phase, Plan plan, Tally tally) {
    return tally.phase(phase).endedSubtasks()
        >= plan.tasks().stream()
            .filter(task -> task.phase() == phase && !task.isCommitter())
            .mapToInt(plan::parallelismOf)
            .sum();
  }

  /** Whether it stopped because it was asked to, with nothing half done. */
  public boolean isCancelled() {
    return failure instanceof Cancelled;
  }
}
