package dev.sluice.importers.datacleaner;

import static java.util.stream.Collectors.joining;

import dev.sluice.formula.syntax.FormulaPrinter;
import dev.sluice.importers.SourceElement;
import dev.sluice.importers.Untranslatable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The columns that a component adds. A filter has one, with the name of each row's outcome. */
final class AnalysisOutputs {
  private final SourceElement component;
  private final AnalysisScope scope;
  private final List<AnalysisColumn> columns = new ArrayList<>();
  private Map<String, String> categories = Map.of();

  /** The id of the component's step names the columns that the job does not. */
  AnalysisOutputs(SourceElement component, AnalysisScope scope, AnalysisNames names, String id) {
    this.component = component;
    this.scope = scope;
    Set<String> gates = scope.gatesBelow(component);
    List<String> labels =
        isOutcome()
            ? List.of(id)
            : component.all("output").stream().map(one -> one.get("name")).toList();
    for (String label : labels) {
      String name = names.fresh(label.isBlank() ? id : label);
      columns.add(
          new AnalysisColumn(name, label, AnalysisColumn.Kind.UNKNOWN, AnalysisColumn.UTC, gates));
    }
  }

  List<AnalysisColumn> columns() {
    return List.copyOf(columns);
  }

  /** Says what they hold. Of the given number of results, a job may list only the first ones. */
  void declare(AnalysisColumn.Kind kind, String zone, int count) {
    if (columns.isEmpty()
        || columns.size() > count
        || columns.stream().anyMatch(column -> column.label().isBlank())) {
      throw new Untranslatable("the job does not name its outputs as expected");
    }
    columns.replaceAll(column -> column.holding(kind, zone));
  }

  /** Takes each outcome that a job may name, with what the column then holds. */
  void categorize(Map<String, String> known) {
    for (SourceElement outcome : component.all("outcome")) {
      if (!known.containsKey(outcome.get("category"))) {
        throw new Untranslatable("its outcome " + outcome.get("category") + " is not known");
      }
    }
    categories = known;
  }

  /** Forgets what a translation has said of them, and words them for a {@code todo}. */
  String leaveToDo() {
    columns.replaceAll(column -> column.holding(AnalysisColumn.Kind.UNKNOWN, AnalysisColumn.UTC));
    categories = Map.of();
    String end = isOutcome() ? " with the name of each row's outcome" : "";
    return columns.isEmpty()
        ? ""
        : columns.stream().map(AnalysisColumn::value).collect(joining(", ", "; add ", end));
  }

  void addToScope() {
    if (isOutcome()) {
      for (SourceElement outcome : component.all("outcome")) {
        String category = categories.getOrDefault(outcome.get("category"), outcome.get("category"));
        String test = columns.get(0).value() + " = " + FormulaPrinter.text(category);
        scope.addOutcome(outcome.get("id"), test, scope.gatesAbove(component));
      }
    } else {
      List<SourceElement> declared = component.all("output");
      for (int index = 0; index < declared.size(); index++) {
        scope.addColumn(declared.get(index).get("id"), columns.get(index));
      }
    }
  }

  private boolean isOutcome() {
    return component.name().equals("filter");
  }
}
