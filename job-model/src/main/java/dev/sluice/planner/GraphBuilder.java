package dev.sluice.planner;

import static java.util.Objects.requireNonNull;

import dev.sluice.failure.JobMistakes;
import dev.sluice.failure.Mistakes;
import dev.sluice.failure.RunFailure;
import dev.sluice.failure.StepFailure;
import dev.sluice.job.Job;
import dev.sluice.job.PortName;
import dev.sluice.job.StandIn;
import dev.sluice.job.StepDefinition;
import dev.sluice.plan.Graph;
import dev.sluice.plan.Outlet;
import dev.sluice.plan.PlanNode;
import dev.sluice.plan.PlannedStep;
import dev.sluice.plan.StepScope;
import dev.sluice.step.Operation;
import dev.sluice.step.Report;
import dev.sluice.step.Step;
import dev.sluice.step.Todo;
import dev.sluice.step.Writing;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Wires a job's steps into a graph, and binds each node whose inputs are known. */
final class GraphBuilder {
  private final Job job;
  private final PlanSettings settings;
  private final Mistakes mistakes;
  private final Consumer<String> notices;
  private final List<PlanNode> nodes = new ArrayList<>();
  private final Map<String, PlannedStep> wired = new HashMap<>();
  private final List<StepOrder.Placed> order = new ArrayList<>();
  private final Set<PortName> readPorts;

  GraphBuilder(Job job, PlanSettings settings, Mistakes mistakes, Consumer<String> notices) {
    this.job = job;
    this.settings = settings;
    this.mistakes = mistakes;
    this.notices = notices;
    this.readPorts =
        job.steps().stream().flatMap(step -> step.from().stream()).collect(Collectors.toSet());
  }

  /**
   * The graph of all sound steps. A step whose input a mistake has made unknown is left out, and
   * not blamed.
   */
  Graph build() {
    order.addAll(StepOrder.of(job.steps(), mistakes));
    for (StepOrder.Placed placed : order) {
      if (placed.step().step() instanceof Todo && !isNeeded(placed.step())) {
        notices.accept(
            placed.step().id() + " is still to do, and is left out with the steps below it");
      } else if (placed.step().step() instanceof Todo
          || placed.step().from().stream().allMatch(input -> wired.containsKey(input.stepId()))) {
        wire(placed);
      }
    }
    job.steps().stream().filter(step -> !wired.containsKey(step.id())).forEach(this::checkUnbound);
    List<PlannedStep> steps =
        job.steps().stream().map(step -> wired.get(step.id())).filter(Objects::nonNull).toList();
    return new Graph(settings.run(), steps, nodes);
  }

  /** The nodes so far. A node's id is its index. */
  List<PlanNode> nodes() {
    return nodes;
  }

  /** The graph of the steps that have been wired, and of the one that is being. */
  Graph soFar(PlannedStep current) {
    return new Graph(
        settings.run(), Stream.concat(wired.values().stream(), Stream.of(current)).toList(), nodes);
  }

  PlanSettings settings() {
    return settings;
  }

  IntStream phases() {
    return order.stream().mapToInt(StepOrder.Placed::phase);
  }

  List<Step> steps() {
    return order.stream().map(placed -> placed.step().step()).toList();
  }

  List<Step> stepsOf(int phase) {
    return order.stream()
        .filter(placed -> placed.phase() == phase)
        .map(placed -> placed.step().step())
        .toList();
  }

  List<Step> stepsBelow(String id) {
    return definitionsBelow(id).stream().map(StepDefinition::step).toList();
  }

  private List<StepDefinition> definitionsBelow(String id) {
    Set<String> reached = new HashSet<>(Set.of(id));
    List<StepDefinition> below = new ArrayList<>();
    for (StepOrder.Placed placed : order) {
      if (placed.step().from().stream().anyMatch(input -> reached.contains(input.stepId()))) {
        reached.add(placed.step().id());
        below.add(placed.step());
      }
    }
    return below;
  }

  /** Whether a step's rows reach one that writes or reports, or that a command has added. */
  private boolean isNeeded(StepDefinition step) {
    return definitionsBelow(step.id()).stream()
        .anyMatch(
            below ->
                below.step() instanceof Writing
                    || below.step() instanceof Report<?>
                    || below.type().ports().isEmpty());
  }

  boolean isRead(PortName port) {
    return readPorts.contains(port);
  }

  /** The job's own seed, and all that decides the rows of the steps above the given one. */
  String recipeAbove(StepDefinition step) {
    StringBuilder recipe = new StringBuilder(job.seed() + " " + step.from());
    for (StepDefinition above : stepsAbove(step)) {
      recipe.append(
          Arrays.asList(
              above.id(),
              above.type().name(),
              above.text().digest(),
              above.from(),
              above.onError(),
              above.maxErrors()));
    }
    return recipe.toString();
  }

  /** The steps whose rows reach the given one, the nearest first. */
  Collection<StepDefinition> stepsAbove(StepDefinition step) {
    Map<String, StepDefinition> found = new LinkedHashMap<>();
    Deque<PortName> waiting = new ArrayDeque<>(step.from());
    while (!waiting.isEmpty()) {
      StepDefinition above = requireNonNull(wired.get(waiting.pop().stepId())).definition();
      if (found.putIfAbsent(above.id(), above) == null) {
        waiting.addAll(above.from());
      }
    }
    return found.values();
  }

  private StepScope scopeOf(StepDefinition step) {
    return new StepScope(step, settings.run(), notices);
  }

  private void checkUnbound(StepDefinition step) {
    if (step.step() instanceof Operation operation) {
      mistakes.check(() -> operation.checkUnbound(scopeOf(step)));
    }
  }

  private void wire(StepOrder.Placed placed) {
    StepDefinition step = placed.step();
    List<Outlet> inputs = new ArrayList<>();
    for (PortName input : step.step() instanceof Todo ? List.<PortName>of() : step.from()) {
      Outlet outlet = requireNonNull(wired.get(input.stepId())).ports().get(input.port());
      if (outlet == null) {
        mistakes.add(
            step.text().location(),
            input.stepId() + " never rejects a row, so there is no " + input);
        return;
      }
      inputs.add(outlet);
    }
    wireAs(step.step(), placed, inputs);
    if (!wired.containsKey(step.id()) && step.type().keepsColumns()) {
      wireAs(new StandIn(step.type()), placed, inputs);
    }
  }

  private void wireAs(Step work, StepOrder.Placed placed, List<Outlet> inputs) {
    StepDefinition step = placed.step();
    int nodesBefore = nodes.size();
    StepWiring wiring = new StepWiring(scopeOf(step), placed.phase(), inputs, this);
    try {
      work.wire(wiring);
      Set<Outlet> linked = new HashSet<>(wiring.ports().values());
      nodes
          .subList(nodesBefore, nodes.size())
          .forEach(node -> node.edges().forEach(edge -> linked.add(edge.from())));
      List<Outlet> rowsIn =
          inputs.stream()
              .limit(inputs.size() - work.consults().size())
              .filter(linked::contains)
              .toList();
      wired.put(step.id(), new PlannedStep(step, placed.phase(), rowsIn, wiring.ports()));
    } catch (JobMistakes thrown) {
      mistakes.addAll(thrown);
      nodes.subList(nodesBefore, nodes.size()).clear();
    } catch (RunFailure failure) {
      throw new StepFailure(step.id(), failure);
    }
  }
}
