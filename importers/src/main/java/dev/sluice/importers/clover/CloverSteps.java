package dev.sluice.importers.clover;

import dev.sluice.importers.ImportedJob;
import dev.sluice.importers.ImportedStep;
import dev.sluice.importers.Untranslatable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;

/** The steps of one component. They reach the job only if all of it could be translated. */
final class CloverSteps {
  /**
   * What the components of a graph share.
   *
   * @param rows those of each edge whose source has been translated
   * @param phases the phase of each step so far
   * @param filesRead what the readers so far read
   */
  record Shared(
      CloverGraph graph,
      ImportedJob job,
      Map<CloverGraph.Edge, CloverRows> rows,
      Map<String, Integer> phases,
      Set<Path> filesRead,
      Map<String, Object> connections) {}

  private final CloverNode node;
  private final Shared shared;
  private final List<CloverGraph.Edge> inputs;
  private final List<CloverGraph.Edge> outputs;
  private final List<ImportedStep> steps = new ArrayList<>();
  private final Map<String, Integer> phases = new HashMap<>();
  private final Map<String, Object> parameters = new LinkedHashMap<>();
  private final Map<CloverGraph.Edge, CloverRows> given = new HashMap<>();

  CloverSteps(CloverNode node, Shared shared) {
    this.node = node;
    this.shared = shared;
    inputs = shared.graph.inputs(node);
    outputs = shared.graph.outputs(node);
  }

  /** Options in the order given, from names and values in turn. */
  static Map<String, Object> options(Object... namesAndValues) {
    Map<String, Object> options = new LinkedHashMap<>();
    for (int index = 0; index < namesAndValues.length; index += 2) {
      options.put(namesAndValues[index].toString(), namesAndValues[index + 1]);
    }
    return options;
  }

  CloverNode node() {
    return node;
  }

  Shared shared() {
    return shared;
  }

  /** Declares a parameter of the job, and gives a reference to it. */
  String parameter(String name, Object byDefault) {
    parameters.put(name, byDefault);
    return "${" + name + "}";
  }

  int inputCount() {
    return inputs.size();
  }

  void requireInputs(int count) {
    if (inputs.size() != count) {
      throw new Untranslatable(
          "it has " + inputs.size() + " inputs, and is translated with " + count);
    }
  }

  /** The rows of the only input. */
  CloverRows input() {
    requireInputs(1);
    return input(0);
  }

  CloverRows input(int index) {
    CloverRows rows = shared.rows.get(inputEdge(index));
    if (rows == null) {
      throw new Untranslatable("it reads from a later phase");
    }
    return rows;
  }

  CloverMetadata inputMetadata(int index) {
    return shared.graph.metadata(inputEdge(index));
  }

  private CloverGraph.Edge inputEdge(int index) {
    if (index >= inputs.size()) {
      throw new Untranslatable("it lacks an input");
    }
    return inputs.get(index);
  }

  /** The numbers of the output ports that have an edge. */
  List<Integer> ports() {
    return outputs.stream().map(CloverGraph.Edge::fromPort).toList();
  }

  CloverMetadata outputMetadata(int port) {
    return shared.graph.metadata(outputEdge(port));
  }

  private CloverGraph.Edge outputEdge(int port) {
    return outputs.stream()
        .filter(edge -> edge.fromPort() == port)
        .findFirst()
        .orElseThrow(() -> new Untranslatable("its output port " + port + " has no edge"));
  }

  /** Adds a step that keeps the order of its input. */
  CloverRows add(CloverRows rows, String type, Object options) {
    return rows.at(add(List.of(rows.from()), type, options));
  }

  /** Adds a step, and gives its id. */
  String add(List<String> from, String type, Object options) {
    return add(ImportedStep.of(newId(), from, type, options));
  }

  private String add(ImportedStep step) {
    int inherited =
        step.from().stream()
            .map(from -> from.replaceFirst("\\..*", ""))
            .mapToInt(id -> phases.getOrDefault(id, shared.phases.getOrDefault(id, 0)))
            .max()
            .orElse(0);
    steps.add(node.phase() > inherited ? step.with("phase", node.phase()) : step);
    phases.put(step.id(), node.phase());
    return step.id();
  }

  private String newId() {
    String name = node.id().toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "-");
    String base = name.matches("[a-z].*") ? name : "node" + name;
    String id = base;
    for (int number = 2; phases.containsKey(id) || shared.phases.containsKey(id); number++) {
      id = base + "-" + number;
    }
    return id;
  }

  /** Gives a port rows whose columns are named as its fields are. */
  void give(int port, CloverRows rows) {
    given.put(outputEdge(port), rows);
  }

  /** Gives a port, if it has an edge, records of the first input. Their fields go by position. */
  void pass(int port, CloverRows rows) {
    if (ports().contains(port)) {
      pass(port, rows, inputMetadata(0));
    }
  }

  void pass(int port, CloverRows rows, CloverMetadata metadata) {
    CloverMetadata target = outputMetadata(port);
    if (!target.types().equals(metadata.types())) {
      throw new Untranslatable("the fields of its edges differ in type");
    }
    if (!target.equals(metadata) && target.fields().stream().anyMatch(CloverField::replacesNull)) {
      throw new Untranslatable("its output has other metadata, with a default in place of null");
    }
    give(port, renamed(rows, metadata.names(), target.names()));
  }

  void passToAll(CloverRows rows) {
    ports().forEach(port -> pass(port, rows));
  }

  CloverRows renamed(CloverRows rows, List<String> names, List<String> newNames) {
    Map<String, String> changes = new LinkedHashMap<>();
    IntStream.range(0, names.size())
        .forEach(index -> changes.put(names.get(index), newNames.get(index)));
    changes.entrySet().removeIf(change -> change.getKey().equals(change.getValue()));
    return changes.isEmpty() ? rows : add(rows, "select", Map.of("rename", changes)).unsorted();
  }

  void requireAllOutputs() {
    for (CloverGraph.Edge edge : outputs) {
      if (!given.containsKey(edge)) {
        throw new Untranslatable("its output port " + edge.fromPort() + " is not translated");
      }
    }
  }

  void todo(String reason) {
    List<String> from =
        inputs.stream()
            .map(shared.rows::get)
            .filter(Objects::nonNull)
            .map(CloverRows::from)
            .toList();
    List<String> names =
        ports().stream().map(port -> port == 0 ? "out" : "port-" + port).distinct().toList();
    String id = add(ImportedStep.todo(newId(), from, reason, names));
    for (CloverGraph.Edge edge : outputs) {
      given.put(
          edge, CloverRows.ordered(edge.fromPort() == 0 ? id : id + ".port-" + edge.fromPort()));
    }
  }

  /** Lets later components build on these steps, and gives them. */
  List<ImportedStep> commit() {
    shared.rows.putAll(given);
    shared.phases.putAll(phases);
    parameters.forEach(shared.job::parameter);
    return steps;
  }
}
