package dev.sluice.importers.alteryx.workflow;

import dev.sluice.failure.JobMistakes;
import dev.sluice.importers.SourceElement;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The tools of a workflow that run, and its notes. */
public final class AlteryxWorkflow {
  private static final Set<String> DECORATIONS = Set.of("HtmlBox", "BrowseV2", "Browse");

  private final SourceElement root;
  private final Map<String, WorkflowTool> tools = new LinkedHashMap<>();
  private final Map<String, WorkflowTool> questions = new HashMap<>();
  private final List<WorkflowTool> comments = new ArrayList<>();
  private final Map<String, List<ToolConnection>> incoming;
  private final Map<String, List<ToolConnection>> outgoing;

  public AlteryxWorkflow(SourceElement root, String fileName) {
    if (!root.name().equals("AlteryxDocument")) {
      throw new JobMistakes(fileName + " is no Alteryx workflow");
    }
    this.root = root;
    collect(root.all("Nodes/Node"), "");
    List<ToolConnection> all =
        root.all("Connections/Connection").stream()
            .map(ToolConnection::of)
            .filter(one -> !questions.containsKey(one.origin()))
            .toList();
    incoming = all.stream().collect(Collectors.groupingBy(ToolConnection::destination));
    outgoing = all.stream().collect(Collectors.groupingBy(ToolConnection::origin));
    // A tool that gets its rows only from disabled ones does not run either.
    for (WorkflowTool tool : inReadingOrder()) {
      if (incoming.containsKey(tool.id()) && into(tool).isEmpty()) {
        tools.remove(tool.id());
      }
    }
  }

  private void collect(List<SourceElement> nodes, String container) {
    for (SourceElement node : nodes) {
      WorkflowTool tool = new WorkflowTool(node, container);
      if (tool.kind().equals("ToolContainer")) {
        if (!tool.settings().isOn("Disabled")) {
          collect(node.all("ChildNodes/Node"), tool.settings().text("Caption"));
        }
      } else if (isInterface(tool)) {
        questions.put(tool.id(), tool);
      } else if (tool.kind().equals("TextBox")) {
        comments.add(tool);
      } else if (!DECORATIONS.contains(tool.kind()) && !tool.settings().isOn("Disabled")) {
        tools.put(tool.id(), tool);
        collect(node.all("ChildNodes/Node"), container);
      }
    }
  }

  /** Interface tools do nothing when a workflow is run in Designer. */
  private static boolean isInterface(WorkflowTool tool) {
    return tool.node()
        .at("GuiSettings")
        .get("Plugin")
        .matches("AlteryxGuiToolkit\\.(Questions|Action|Condition|Error)\\..*");
  }

  /** Whether the answers to its questions change its tools, when it is used as a macro. */
  public boolean hasActions() {
    return questions.values().stream().anyMatch(tool -> tool.kind().equals("Action"))
        || !properties().all("RuntimeProperties/Actions/NoCondition/True/Action").isEmpty();
  }

  public ToolSettings properties() {
    return new ToolSettings(root.at("Properties"));
  }

  /** The connections from tools that run. */
  public List<ToolConnection> into(WorkflowTool tool) {
    return incoming.getOrDefault(tool.id(), List.of()).stream()
        .filter(one -> tools.containsKey(one.origin()))
        .toList();
  }

  public List<ToolConnection> outOf(WorkflowTool tool) {
    return outgoing.getOrDefault(tool.id(), List.of());
  }

  /** Each tool after its inputs, and as soon after them as may be. */
  public List<WorkflowTool> inReadingOrder() {
    Map<String, WorkflowTool> placed = new LinkedHashMap<>();
    Set<String> met = new HashSet<>();
    Deque<WorkflowTool> waiting = new ArrayDeque<>();
    tools.values().stream().sorted(Comparator.comparing(this::hasReader)).forEach(waiting::add);
    while (!waiting.isEmpty()) {
      WorkflowTool tool = waiting.element();
      met.add(tool.id());
      into(tool).stream()
          .map(ToolConnection::origin)
          .filter(origin -> !met.contains(origin))
          .findFirst()
          .map(tools::get)
          .ifPresentOrElse(waiting::push, () -> placed.putIfAbsent(tool.id(), waiting.pop()));
    }
    return List.copyOf(placed.values());
  }

  private boolean hasReader(WorkflowTool tool) {
    return outOf(tool).stream().anyMatch(connection -> tools.containsKey(connection.destination()));
  }

  /** The text of the comment boxes, by the id of the tool that is nearest to each. */
  public Map<String, String> comments() {
    Map<String, String> byTool = new HashMap<>();
    for (WorkflowTool comment : comments) {
      tools.values().stream()
          .min(Comparator.comparingDouble(comment::distanceTo))
          .ifPresent(
              tool ->
                  byTool.merge(
                      tool.id(),
                      comment.settings().text("Text"),
                      (first, second) -> first + "\n" + second));
    }
    return byTool;
  }
}
