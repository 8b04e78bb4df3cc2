package dev.sluice.plan;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds the groups of nodes that run as one task.
 *
 * <p>Two nodes fuse when a local edge joins them, they are in one phase, both or neither run as a
 * single subtask, and the fused task would not have to wait for its own end.
 */
public final class Fusion {
  private final Map<Integer, List<PlanNode>> groupByNode = new HashMap<>();

  private final Graph graph;

  private Fusion(Graph graph) {
    this.graph = graph;
  }

  public static Fusion of(Graph graph) {
    Fusion fusion = new Fusion(graph);
    for (PlanNode node : graph.nodes()) {
      fusion.groupByNode.put(node.id(), new ArrayList<>(List.of(node)));
      for (Edge edge : node.edges()) {
        PlanNode producer = graph.node(edge.from().node());
        if (edge.isLocal()
            && producer.phase() == node.phase()
            && producer.isSingle() == node.isSingle()) {
          fusion.fuseIfPossible(producer.id(), node.id());
        }
      }
    }
    return fusion;
  }

  /** A number that the nodes of one task, and no others, share. */
  public int groupOf(int node) {
    return members(node).get(0).id();
  }

  private List<PlanNode> members(int node) {
    return requireNonNull(groupByNode.get(node));
  }

  private void fuseIfPossible(int producer, int consumer) {
    if (groupOf(producer) != groupOf(consumer)
        && !wouldWaitForItself(List.of(groupOf(producer), groupOf(consumer)))) {
      List<PlanNode> fused = members(producer);
      for (PlanNode moved : members(consumer)) {
        fused.add(moved);
        groupByNode.put(moved.id(), fused);
      }
    }
  }

  /** Walks upstream from the groups, and looks for a way back to them that leaves the task. */
  private boolean wouldWaitForItself(List<Integer> fused) {
    Set<Integer> seen = new HashSet<>(fused);
    Deque<Integer> waiting = new ArrayDeque<>(fused);
    while (!waiting.isEmpty()) {
      int group = waiting.pop();
      for (PlanNode member : members(group)) {
        for (Edge edge : graph.awaitedBy(member)) {
          int upstream = groupOf(edge.from().node());
          if (fused.contains(upstream) && !(fused.contains(group) && edge.isLocal())) {
            return true;
          }
          if (seen.add(upstream)) {
            waiting.push(upstream);
          }
        }
      }
    }
    return false;
  }
}
