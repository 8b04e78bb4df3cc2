package dev.sluice.plan;

import static java.util.Objects.requireNonNull;

import dev.sluice.step.Binding;
import dev.sluice.step.Destination;
import dev.sluice.step.RowEffect;
import dev.sluice.step.Run;
import dev.sluice.type.Schema;
import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The nodes of a job, each after its inputs, and the steps that they belong to. Immutable. */
public final class Graph implements Serializable {
  private static final long serialVersionUID = 1L;

  private final Run run;
  private final Map<String, PlannedStep> steps = new LinkedHashMap<>();
  private final Map<Integer, PlanNode> nodes = new LinkedHashMap<>();

  public Graph(Run run, List<PlannedStep> steps, List<PlanNode> nodes) {
    this.run = run;
    steps.forEach(step -> this.steps.put(step.id(), step));
    nodes.forEach(node -> this.nodes.put(node.id(), node));
  }

  public Run run() {
    return run;
  }

  /** The steps, in the order of the job file. */
  public List<PlannedStep> steps() {
    return List.copyOf(steps.values());
  }

  public PlannedStep step(String id) {
    return requireNonNull(steps.get(id));
  }

  public List<PlanNode> nodes() {
    return List.copyOf(nodes.values());
  }

  public PlanNode node(int id) {
    return requireNonNull(nodes.get(id));
  }

  /** The phases that have steps, ascending. */
  public List<Integer> phases() {
    return steps.values().stream().map(PlannedStep::phase).distinct().sorted().toList();
  }

  /** The nodes that have an edge from the outlet. */
  public List<PlanNode> readersOf(Outlet outlet) {
    return nodes.values().stream()
        .filter(node -> node.edges().stream().anyMatch(edge -> edge.from().equals(outlet)))
        .toList();
  }

  /** Whether one edge leaves the outlet, and no other leaves its node. */
  public boolean hasOneReader(Outlet outlet) {
    return outlet instanceof Outlet.Numbered && readOutlets(outlet.node()).equals(List.of(outlet));
  }

  /** The port of a node that is read, if it is the only outlet that is. */
  public Optional<Outlet.Numbered> onlyPortRead(PlanNode node) {
    List<Outlet> read = readOutlets(node.id()).stream().distinct().toList();
    return read.size() == 1 && read.get(0) instanceof Outlet.Numbered port
        ? Optional.of(port)
        : Optional.empty();
  }

  private List<Outlet> readOutlets(int node) {
    List<Outlet> read = new ArrayList<>();
    for (PlanNode reader : nodes.values()) {
      for (Edge edge : reader.edges()) {
        if (edge.from().node() == node) {
          read.add(edge.from());
        }
      }
    }
    return read;
  }

  /** All nodes that a node feeds, directly or not. */
  public List<PlanNode> downstreamOf(PlanNode start) {
    Set<Integer> reached = new HashSet<>(Set.of(start.id()));
    List<PlanNode> below = new ArrayList<>();
    for (PlanNode node : nodes.values()) {
      if (node.edges().stream().anyMatch(edge -> reached.contains(edge.from().node()))) {
        reached.add(node.id());
        below.add(node);
      }
    }
    return below;
  }

  /** The first node below a node whose results may depend on the positions of its rows. */
  public Optional<PlanNode> positionalNodeBelow(PlanNode start) {
    return downstreamOf(start).stream()
        .filter(node -> node.bindsLate() || effectOf(node) instanceof RowEffect.UsesPositions)
        .findFirst();
  }

  /** The edges whose producers a node depends on. For a schema alone, those are the facts above. */
  public List<Edge> awaitedBy(PlanNode node) {
    if (node.edges().stream().allMatch(Edge::carriesRows)) {
      return node.edges();
    }
    return Stream.concat(
            node.edges().stream().filter(Edge::carriesRows), factsFor(List.of(node.id())).stream())
        .toList();
  }

  /** To bind a late node, a task needs every fact above it, and not only the node's own. */
  public List<Edge> factsFor(Collection<Integer> ids) {
    return upstreamOf(ids).stream().flatMap(node -> node.factEdge().stream()).distinct().toList();
  }

  /** An id for a new node. */
  public int unusedId() {
    return nodes.keySet().stream().mapToInt(id -> id).max().orElse(0) + 1;
  }

  /** The given nodes and all that feed them, each after its inputs. */
  public List<PlanNode> upstreamOf(Collection<Integer> ids) {
    return upstreamOf(ids, edge -> true);
  }

  /** As {@link #upstreamOf(Collection)}, along only some of the edges. */
  public List<PlanNode> upstreamOf(Collection<Integer> ids, Predicate<Edge> followed) {
    Set<Integer> found = new HashSet<>(ids);
    Deque<Integer> waiting = new ArrayDeque<>(ids);
    while (!waiting.isEmpty()) {
      node(waiting.pop()).edges().stream()
          .filter(followed)
          .map(edge -> edge.from().node())
          .filter(found::add)
          .forEach(waiting::push);
    }
    return nodes.values().stream().filter(node -> found.contains(node.id())).toList();
  }

  /** The schema of an outlet, if it is known before the run. */
  public Optional<Schema> schemaOf(Outlet outlet) {
    return node(outlet.node()).bindsLate()
        ? Optional.empty()
        : Optional.of(binder().schemaOf(outlet));
  }

  /** The binding of a node that does not bind late. */
  public Binding bindingOf(PlanNode node) {
    return binder().bind(node, scopeOf(node));
  }

  /** What a node does to rows. Nothing is known of one that binds late. */
  public RowEffect effectOf(PlanNode node) {
    return node.bindsLate() ? new RowEffect.Unknown() : bindingOf(node).effect();
  }

  /** The context of a node's step, for work whose notices have been given already. */
  public StepScope scopeOf(PlanNode node) {
    return new StepScope(step(node.stepId()).definition(), run, notice -> {});
  }

  /** Everything outside the job that the graph changes. */
  public List<Destination> destinations() {
    return nodes.values().stream()
        .flatMap(node -> node.operation().destinations().stream())
        .toList();
  }

  public Graph withNodes(List<PlanNode> replacement) {
    return new Graph(run, steps(), replacement);
  }

  /** This graph with a changed node in place of the one with its id. */
  public Graph replacing(PlanNode changed) {
    return withNodes(
        nodes.values().stream().map(node -> node.id() == changed.id() ? changed : node).toList());
  }

  private NodeBinder binder() {
    return new NodeBinder(this::node, Map.of());
  }
}
