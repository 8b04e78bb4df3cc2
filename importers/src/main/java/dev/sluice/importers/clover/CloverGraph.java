package dev.sluice.importers.clover;

import dev.sluice.failure.JobMistakes;
import dev.sluice.importers.SourceElement;
import dev.sluice.importers.Untranslatable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The components of a graph, and the edges between them. */
final class CloverGraph {
  /** An edge, with the id of its metadata if it names any. */
  record Edge(String from, int fromPort, String to, int toPort, String metadata) {}

  /** The components through which metadata spreads to edges that name none. */
  private static final Pattern KEEPS_METADATA =
      Pattern.compile(
          "SIMPLE_(COPY|GATHER)|CONCATENATE|(EXT|FAST)_SORT|MERGE|DEDUP|EXT_FILTER|PARTITION");

  private static final Pattern PORT = Pattern.compile("(.+):(\\d{1,4})");

  private final SourceElement root;
  private final CloverProject project;
  private final CloverParameters parameters;
  private final Map<String, CloverNode> nodes = new LinkedHashMap<>();
  private final List<Edge> edges = new ArrayList<>();

  CloverGraph(SourceElement root, CloverProject project) {
    this.root = root;
    this.project = project;
    parameters = new CloverParameters(root.at("Global"), project);
    List<Integer> numbers =
        root.all("Phase").stream().map(CloverGraph::number).distinct().sorted().toList();
    for (SourceElement phase : root.all("Phase")) {
      for (SourceElement node : phase.all("Node")) {
        if (nodes.put(
                node.get("id"), new CloverNode(node, numbers.indexOf(number(phase)), parameters))
            != null) {
          throw new JobMistakes("two components have the id " + node.get("id"));
        }
      }
    }
    root.all("Phase/Edge").forEach(edge -> edges.add(edge(edge)));
  }

  private static int number(SourceElement phase) {
    if (!phase.get("number").matches("-?\\d{1,9}")) {
      throw new JobMistakes("a phase of the graph has no number");
    }
    return Integer.parseInt(phase.get("number"));
  }

  private Edge edge(SourceElement edge) {
    Matcher from = PORT.matcher(edge.get("fromNode"));
    Matcher to = PORT.matcher(edge.get("toNode"));
    if (!from.matches()
        || !to.matches()
        || !nodes.containsKey(from.group(1))
        || !nodes.containsKey(to.group(1))) {
      throw new JobMistakes("the edge " + edge.get("id") + " does not join two components");
    }
    return new Edge(
        from.group(1),
        Integer.parseInt(from.group(2)),
        to.group(1),
        Integer.parseInt(to.group(2)),
        edge.get("metadata").isEmpty() ? implicitMetadata(edge) : edge.get("metadata"));
  }

  /** The metadata that the designer found to spread to an edge, if the graph defines it. */
  private String implicitMetadata(SourceElement edge) {
    String id = edge.get("persistedImplicitMetadata");
    return root.all("Global/Metadata").stream().anyMatch(one -> one.get("id").equals(id)) ? id : "";
  }

  SourceElement root() {
    return root;
  }

  CloverProject project() {
    return project;
  }

  CloverParameters parameters() {
    return parameters;
  }

  /** The components by phase, each after those that feed it, and with its branch kept together. */
  List<CloverNode> readingOrder() {
    Set<String> placed = new LinkedHashSet<>();
    Deque<CloverNode> waiting = new ArrayDeque<>();
    nodes.values().stream()
        .sorted(Comparator.comparingInt(CloverNode::phase))
        .forEach(waiting::add);
    while (!waiting.isEmpty()) {
      CloverNode next = waiting.pop();
      if (inputs(next).stream().allMatch(edge -> placed.contains(edge.from))
          && placed.add(next.id())) {
        outputs(next).stream()
            .sorted(Comparator.comparingInt(edge -> -edge.fromPort))
            .forEach(edge -> waiting.push(node(edge.to)));
      }
    }
    if (placed.size() < nodes.size()) {
      throw new JobMistakes("the graph has a loop, which a job cannot have");
    }
    return placed.stream()
        .map(this::node)
        .sorted(Comparator.comparingInt(CloverNode::phase))
        .toList();
  }

  private CloverNode node(String id) {
    return Objects.requireNonNull(nodes.get(id));
  }

  List<Edge> inputs(CloverNode node) {
    return edges.stream()
        .filter(edge -> edge.to.equals(node.id()))
        .sorted(Comparator.comparingInt(Edge::toPort))
        .toList();
  }

  List<Edge> outputs(CloverNode node) {
    return edges.stream()
        .filter(edge -> edge.from.equals(node.id()))
        .sorted(Comparator.comparingInt(Edge::fromPort))
        .toList();
  }

  /** The edge's own metadata, or else the nearest that spreads to it. */
  CloverMetadata metadata(Edge start) {
    Set<Edge> seen = new HashSet<>();
    Deque<Edge> waiting = new ArrayDeque<>(List.of(start));
    while (!waiting.isEmpty()) {
      Edge edge = waiting.pop();
      if (!edge.metadata.isEmpty()) {
        return metadata(parameters.resolve(edge.metadata));
      }
      Stream.of(node(edge.from), node(edge.to))
          .filter(node -> KEEPS_METADATA.matcher(node.raw("type")).matches())
          .flatMap(node -> Stream.concat(inputs(node).stream(), outputs(node).stream()))
          .filter(seen::add)
          .forEach(waiting::add);
    }
    throw new Untranslatable("one of its edges has no metadata");
  }

  private CloverMetadata metadata(String id) {
    SourceElement metadata = global("Metadata", id);
    String url = parameters.resolve(metadata.get("fileURL"));
    return CloverMetadata.of(url.isEmpty() ? metadata.at("Record") : project.xml(url), parameters);
  }

  /** A definition that components share, such as a connection. */
  SourceElement global(String kind, String id) {
    return root.all("Global/" + kind).stream()
        .filter(element -> element.get("id").equals(id))
        .findFirst()
        .orElseThrow(() -> new Untranslatable("the graph has no " + kind + " with the id " + id));
  }
}
