package dev.sluice.report;

import static java.util.stream.Collectors.joining;

import dev.sluice.failure.Wording;
import dev.sluice.flink.FlinkSettings;
import dev.sluice.job.PortName;
import dev.sluice.plan.Graph;
import dev.sluice.plan.Plan;
import dev.sluice.plan.PlanNode;
import dev.sluice.plan.PlannedStep;
import dev.sluice.plan.ReadSource;
import dev.sluice.plan.Task;
import dev.sluice.step.SourceTable;
import dev.sluice.type.Schema;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;

/**
 * What {@code explain} shows. Its JSON form is this record, with hyphens in the names.
 *
 * @param tasks the vertices that run steps
 * @param queries the SQL of each step that reads a database
 * @param notes what holds for the whole job
 */
public record Explanation(
    String name,
    List<TaskView> tasks,
    List<StepView> steps,
    Map<String, String> queries,
    List<String> notes) {
  /**
   * One fused task.
   *
   * @param after the tasks whose rows it waits for, by their number from 1
   * @param readsAgain the steps that it runs only to make another task's rows a second time
   */
  public record TaskView(
      int phase,
      List<String> steps,
      int parallelism,
      List<Integer> after,
      List<String> readsAgain) {}

  /**
   * One step.
   *
   * @param columns for each port, each column's name and type; no port if they bind during the run
   */
  public record StepView(
      String id,
      String type,
      int phase,
      List<String> from,
      boolean bindsLate,
      boolean ordered,
      Map<String, Map<String, String>> columns,
      List<String> notes) {}

  public static Explanation of(Plan plan) {
    Graph graph = plan.graph();
    List<Task> working = workingTasks(plan);
    Map<String, String> queries = new LinkedHashMap<>();
    for (PlanNode node : graph.nodes()) {
      node.source()
          .flatMap(ReadSource::knownTable)
          .flatMap(SourceTable::query)
          .ifPresent(sql -> queries.put(node.stepId(), sql));
    }
    return new Explanation(
        plan.name(),
        working.stream().map(task -> task(plan, task, working)).toList(),
        graph.steps().stream().map(step -> step(graph, step)).toList(),
        queries,
        FlinkSettings.whyNoRestarts(plan)
            .map(why -> "Failed tasks are not restarted: " + why + ".")
            .stream()
            .toList());
  }

  /** The form for a terminal. */
  public String text() {
    StringBuilder text = new StringBuilder();
    for (int phase : steps.stream().map(StepView::phase).distinct().sorted().toList()) {
      line(text, "Phase " + phase);
      for (int index = 0; index < tasks.size(); index++) {
        if (tasks.get(index).phase() == phase) {
          line(text, "  Task " + (index + 1) + ": " + describe(tasks.get(index)));
        }
      }
      steps.stream().filter(step -> step.phase() == phase).forEach(step -> describe(step, text));
    }
    notes.forEach(note -> line(text, note));
    return text.toString();
  }

  /** The tasks that a user sees, who counts them from 1. */
  static List<Task> workingTasks(Plan plan) {
    return plan.tasks().stream().filter(task -> !task.isCommitter()).toList();
  }

  private static TaskView task(Plan plan, Task task, List<Task> working) {
    List<Integer> after =
        task.inputs().stream()
            .map(input -> working.indexOf(plan.tasks().get(input.fromTask())) + 1)
            .filter(number -> number > 0)
            .distinct()
            .sorted()
            .toList();
    List<String> again =
        plan.nodesOf(task).stream()
            .filter(node -> node.is(PlanNode.Trait.REPEAT))
            .map(PlanNode::stepId)
            .distinct()
            .toList();
    return new TaskView(task.phase(), plan.stepsOf(task), plan.parallelismOf(task), after, again);
  }

  private static StepView step(Graph graph, PlannedStep step) {
    List<PlanNode> nodes =
        graph.nodes().stream()
            .filter(node -> node.stepId().equals(step.id()) && !node.is(PlanNode.Trait.REPEAT))
            .toList();
    Map<String, Map<String, String>> columns = new LinkedHashMap<>();
    for (String port : step.definition().ports()) {
      Optional.ofNullable(step.ports().get(port))
          .flatMap(graph::schemaOf)
          .ifPresent(schema -> columns.put(port, types(schema)));
    }
    boolean ordered =
        step.ports().values().stream()
            .allMatch(outlet -> graph.node(outlet.node()).is(PlanNode.Trait.ORDERED));
    return new StepView(
        step.id(),
        step.definition().type().name(),
        step.phase(),
        step.definition().from().stream().map(PortName::toString).toList(),
        nodes.stream().anyMatch(PlanNode::bindsLate),
        ordered,
        columns,
        nodes.isEmpty()
            ? List.of("skipped: nothing needs its rows, or a cache below it is up to date")
            : nodes.stream().flatMap(node -> node.notes().stream()).toList());
  }

  private static Map<String, String> types(Schema schema) {
    Map<String, String> types = new LinkedHashMap<>();
    schema.columns().forEach(column -> types.put(column.name(), column.type().toString()));
    return types;
  }

  private static String describe(TaskView task) {
    String order = listed(", after task ", task.after()) + listed(", repeats ", task.readsAgain());
    return String.join(" -> ", task.steps()) + "  (parallelism " + task.parallelism() + order + ")";
  }

  private void describe(StepView step, StringBuilder text) {
    String type = step.id().equals(step.type()) ? "" : " (" + step.type() + ")";
    String order = step.ordered() ? "" : ", unordered";
    line(text, "  " + step.id() + type + listed(", from ", step.from()) + order);
    if (step.bindsLate()) {
      line(text, "    its columns are known only during the run");
    }
    for (Map.Entry<String, Map<String, String>> port : step.columns().entrySet()) {
      StringJoiner columns = new StringJoiner(", ");
      port.getValue().forEach((name, columnType) -> columns.add(name + " " + columnType));
      line(text, "    " + port.getKey() + ": " + columns);
    }
    if (queries.containsKey(step.id())) {
      line(text, "    SQL: " + queries.get(step.id()).replaceAll("\\s*\\R\\s*", " "));
    }
    step.notes().forEach(note -> line(text, "    " + note));
  }

  private static String listed(String lead, List<?> items) {
    return items.isEmpty()
        ? ""
        : items.stream().map(String::valueOf).collect(joining(", ", lead, ""));
  }

  private static void line(StringBuilder text, String line) {
    text.append(Wording.printable(line)).append('\n');
  }
}
