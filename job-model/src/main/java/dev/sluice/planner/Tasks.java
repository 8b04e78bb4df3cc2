package dev.sluice.planner;

import static java.util.Objects.requireNonNull;

import dev.sluice.plan.Edge;
import dev.sluice.plan.Exchange;
import dev.sluice.plan.Fusion;
import dev.sluice.plan.Graph;
import dev.sluice.plan.PlanNode;
import dev.sluice.plan.Task;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Makes the tasks of a graph: its fused groups, a committer for each phase, and the exchanges. */
final class Tasks {
  private final Graph graph;
  private final List<Task> tasks = new ArrayList<>();
  private final Map<Integer, Task> taskByNode = new HashMap<>();
  private int exchanges;
  private @Nullable Task lastCommitter;

  private Tasks(Graph graph) {
    this.graph = graph;
  }

  static List<Task> of(Graph graph) {
    Fusion fusion = Fusion.of(graph);
    Map<Integer, List<PlanNode>> groups =
        graph.nodes().stream()
            .collect(
                Collectors.groupingBy(
                    node -> fusion.groupOf(node.id()), LinkedHashMap::new, Collectors.toList()));
    Tasks builder = new Tasks(graph);
    for (int phase : graph.nodes().stream().map(PlanNode::phase).distinct().sorted().toList()) {
      List<List<PlanNode>> waiting = new ArrayList<>(groups.values());
      waiting.removeIf(group -> group.get(0).phase() != phase);
      while (!waiting.isEmpty()) {
        waiting.removeIf(builder::addIfInputsAreAdded);
      }
      builder.addCommitter(phase);
    }
    return List.copyOf(builder.tasks);
  }

  private boolean addIfInputsAreAdded(List<PlanNode> group) {
    List<Integer> ids = group.stream().map(PlanNode::id).toList();
    Set<Integer> own = Set.copyOf(ids);
    Set<Edge> incoming = new LinkedHashSet<>();
    group.forEach(node -> incoming.addAll(graph.awaitedBy(node)));
    incoming.removeIf(edge -> own.contains(edge.from().node()));
    if (!incoming.stream().allMatch(edge -> taskByNode.containsKey(edge.from().node()))) {
      return false;
    }
    incoming.addAll(graph.factsFor(ids));
    int phase = group.get(0).phase();
    List<Exchange> inputs = new ArrayList<>(incoming.stream().map(this::exchange).toList());
    boolean startsPhase =
        inputs.stream().allMatch(input -> tasks.get(input.fromTask()).phase() < phase);
    if (startsPhase && lastCommitter != null) {
      inputs.add(new Exchange(exchanges++, lastCommitter.id(), Exchange.Control.PHASE_GATE));
    }
    Task task = new Task(tasks.size(), phase, ids, group.get(0).isSingle(), List.copyOf(inputs));
    tasks.add(task);
    ids.forEach(id -> taskByNode.put(id, task));
    return true;
  }

  private void addCommitter(int phase) {
    List<Exchange> inputs = new ArrayList<>();
    List<Integer> nodes = new ArrayList<>();
    for (Task task : tasks) {
      // The previous committer passes on its totals, which count the rows that cross the phases.
      if (task.phase() == phase || task.equals(lastCommitter)) {
        inputs.add(new Exchange(exchanges++, task.id(), Exchange.Control.TO_COMMITTER));
        nodes.addAll(task.nodes());
      }
    }
    graph.factsFor(nodes).forEach(fact -> inputs.add(exchange(fact)));
    lastCommitter = new Task(tasks.size(), phase, List.of(), true, List.copyOf(inputs));
    tasks.add(lastCommitter);
  }

  private Exchange exchange(Edge edge) {
    int producer = requireNonNull(taskByNode.get(edge.from().node())).id();
    return new Exchange(exchanges++, producer, edge);
  }
}
