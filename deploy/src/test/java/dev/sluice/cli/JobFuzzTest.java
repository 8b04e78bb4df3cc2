package dev.sluice.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.failure.JobMistakes;
import dev.sluice.job.StepCatalog;
import dev.sluice.option.Option;
import dev.sluice.plan.Plan;
import dev.sluice.plan.PlannedStep;
import dev.sluice.step.StepType;
import dev.sluice.testing.CommandWorkbench;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * Any text gives a plan or mistakes, and some of it a plan. {@code -Dsluice.fuzz.times=100} tries a
 * hundred times as many.
 */
@Timeout(value = 10, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class JobFuzzTest {
  private static final int TRIES = 1000 * Integer.getInteger("sluice.fuzz.times", 1);

  /** It names no file and no server, so no change to it can make the planner open one. */
  private static final String JOB =
      """
      name: "fuzz"
      seed: 7
      params: {least: 1, who: {type: text, default: 'Ana'}}
      flink: {io: {tmp.dirs: spill}}
      steps:
        - id: people # a comment
          rows:
            columns: &all [a, b, d]
            values: [[1, "${who}", 2024-01-31], [2, null, ~]]
            types: {a: "decimal(12,2)", d: {type: date, format: "%Y-%m-%d"}}
        - select: {keep: [{from: a, to: b}, {match: ^d}], rename: {b: B}}
          on-error: reject
          max-errors: 1%
        - formula:
            c: |-
              IF a > ${least}
              THEN 'x' ELSE [B] ENDIF
        - {id: kept, filter: "d < '${run.date}'", phase: 1}
        - {from: [kept.true, people], join: {keys: [a, {B: b}], type: left}}
        - sort: [a, {d: desc}]
        - unique: *all
        - summarize: {group-by: [B], values: {n: Count()}}
      """;

  private static final List<String> SCRAPS =
      List.of(
          "[",
          "]",
          "{",
          "}",
          ",",
          ": ",
          "- ",
          "? ",
          "\n",
          "\r",
          "\t",
          "  ",
          "#",
          "'",
          "\"",
          "\\",
          "\\U",
          "\\xZ",
          "\\UFFFFFFFF",
          "|",
          ">+9",
          "&all ",
          "*all",
          "*x",
          "!",
          "!!",
          "!<",
          "!%",
          "%YAML 9",
          "%TAG ",
          "---\n",
          "...\n",
          "<<: ",
          "$",
          "${",
          "$${",
          "${}",
          ".",
          "-",
          "0",
          "9".repeat(20),
          "\0",
          "\u0085",
          "\u2028",
          "\uFEFF",
          "😀",
          "null");

  private static final List<String> VALUES =
      List.of(
          "a",
          "b",
          "[a]",
          "[a, a]",
          "[b, d]",
          "[]",
          "{}",
          "''",
          "' '",
          "null",
          "[null]",
          "[[a]]",
          "{a: b}",
          "{a: null}",
          "[{}]",
          "{match: '('}",
          "{from: d, to: a}",
          "true",
          "0",
          "1",
          "-1",
          "0.5",
          "1e999999999",
          "2147483647",
          "9".repeat(20),
          "101%",
          "a > 1",
          "Sum(a)",
          "{x: Sum(a)}",
          "{x: '[Row-1:a]'}",
          "(.)",
          "{a: {type: date}}",
          "{b: 'decimal(99,99)'}",
          "[{unique: []}]",
          "'${'",
          "people",
          "people.",
          "[people, people]");

  private static final Set<String> REACH_OUTSIDE =
      Set.of(
          "read",
          "write",
          "read-db",
          "write-db",
          "execute-db",
          "cache",
          "read-table",
          "write-table");

  @TempDir Path folder;

  @Test
  void damagedText() {
    int planned = 0;
    for (int seed = 0; seed < TRIES; seed++) {
      Random random = new Random(seed);
      StringBuilder job = new StringBuilder(JOB);
      for (int changes = 1 + random.nextInt(3); changes > 0; changes--) {
        int at = random.nextInt(job.length() + 1);
        int end = random.nextInt(20) == 0 ? job.length() : at + random.nextInt(4);
        job.replace(at, end, pick(random, random.nextInt(4) == 0 ? VALUES : SCRAPS));
      }
      planned += plans(job.toString()) ? 1 : 0;
    }
    assertThat(planned).isGreaterThan(TRIES / 70);
  }

  @Test
  void anyValueForAnyOption() {
    assertThat(new CommandWorkbench(folder).plan(JOB, 2).tasks()).isNotEmpty();
    String source = JOB.substring(0, JOB.indexOf("  - select"));
    List<StepType> types =
        StepCatalog.load().types().stream().filter(t -> !REACH_OUTSIDE.contains(t.name())).toList();
    int planned = 0;
    for (int seed = 0; seed < TRIES; seed++) {
      Random random = new Random(seed);
      StepType type = types.get(seed % types.size());
      String options =
          Option.of(type.options()).stream()
              .filter(option -> option.isRequired() || random.nextInt(4) == 0)
              .map(option -> option.name() + ": " + pick(random, VALUES))
              .collect(joining(", ", "{", "}"));
      String common = pick(random, List.of("id", "from", "phase", "on-error", "max-errors"));
      String job =
          "%s  - %s: %s\n    %s"
              .formatted(
                  source,
                  type.name(),
                  random.nextInt(4) == 0 ? pick(random, VALUES) : options,
                  random.nextInt(4) == 0
                      ? common + ": " + pick(random, VALUES)
                      : type.inputs().allows(1) ? "" : "from: [people, people]");
      planned += plans(job) ? 1 : 0;
    }
    assertThat(planned).isGreaterThan(TRIES / 12);
  }

  /** Whether the job gives a plan, in which a task must run each step. */
  private boolean plans(String job) {
    try {
      Plan plan = new CommandWorkbench(folder).plan(job, 2);
      assertThat(plan.tasks().stream().flatMap(task -> plan.stepsOf(task).stream()))
          .as(job)
          .isNotEmpty()
          .hasSameElementsAs(plan.graph().steps().stream().map(PlannedStep::id).toList());
      return true;
    } catch (JobMistakes e) {
      assertThat(e.getMessage()).as(job).contains("job.yaml:").doesNotContain("java.", "Exception");
      return false;
    } catch (RuntimeException e) {
      throw new AssertionError(job, e);
    }
  }

  private static <T> T pick(Random random, List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
