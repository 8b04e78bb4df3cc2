package dev.sluice.importers.datacleaner;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.sluice.formula.syntax.FormulaPrinter;
import dev.sluice.importers.ImportedStep;
import dev.sluice.importers.SourceElement;
import dev.sluice.importers.Untranslatable;
import dev.sluice.option.Template;
import dev.sluice.option.YamlNodes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.snakeyaml.engine.v2.common.ScalarStyle;

/** The steps of one component. They reach the job only once all of it has been translated. */
final class AnalysisDraft {
  /** Where an output data stream leaves, with its columns if they are known. */
  record Outlet(String port, List<AnalysisColumn> columns) {}

  final AnalysisImport all;
  final AnalysisProperties properties;
  final AnalysisInputs inputs;

  /** The formula for the rows that the component takes. */
  final String condition;

  private final AnalysisSource source;
  private final AnalysisScope scope;
  private final SourceElement component;
  private final String start;
  private final String id;
  private final List<ImportedStep> steps = new ArrayList<>();
  private final List<AnalysisColumn> outputs = new ArrayList<>();
  private final Map<String, Outlet> outlets = new HashMap<>();
  private UnaryOperator<String> categories = UnaryOperator.identity();
  private String end;

  AnalysisDraft(
      AnalysisImport all,
      AnalysisSource source,
      AnalysisScope scope,
      SourceElement component,
      AnalysisProperties properties,
      String start) {
    this.all = all;
    this.source = source;
    this.scope = scope;
    this.component = component;
    this.properties = properties;
    this.start = start;
    end = start;
    condition = scope.condition(component);
    inputs =
        new AnalysisInputs(
            component, scope, text -> copy('"' + text + '"', FormulaPrinter.text(text)));
    String label = component.get("name").isBlank() ? descriptor() : component.get("name");
    id = all.ids().fresh(AnalysisNames.slug(label));
    Stream<String> labels =
        component.name().equals("filter")
            ? Stream.of(id)
            : component.all("output").stream().map(output -> output.get("name"));
    Set<String> gates = scope.gatesBelow(component);
    labels.forEach(
        one ->
            outputs.add(
                new AnalysisColumn(
                    newColumn(one.isBlank() ? id : one),
                    one,
                    AnalysisColumn.Kind.UNKNOWN,
                    AnalysisColumn.UTC,
                    gates)));
  }

  /** A formula as an option's value. One with backslashes reads best with no quotes around it. */
  static Object formula(String text) {
    return text.contains("\\") || text.contains("\n")
        ? YamlNodes.scalar(Template.escape(text), ScalarStyle.LITERAL)
        : text;
  }

  /** Options in their order, from names and values in turn. */
  static Map<String, Object> options(Object... parts) {
    Map<String, Object> options = new LinkedHashMap<>();
    for (int index = 0; index < parts.length; index += 2) {
      options.put(parts[index].toString(), parts[index + 1]);
    }
    return options;
  }

  String descriptor() {
    return component.at("descriptor").get("ref");
  }

  String id() {
    return id;
  }

  /** The step whose rows go on. */
  String end() {
    return end;
  }

  boolean isOrdered() {
    return source.isOrdered();
  }

  List<AnalysisColumn> outputs() {
    return List.copyOf(outputs);
  }

  String newColumn(String wanted) {
    return source.names().fresh(wanted);
  }

  /** The names of so many results. The job may list only the first ones. */
  List<String> outputNames(int count) {
    return IntStream.range(0, count)
        .mapToObj(index -> index < outputs.size() ? outputs.get(index).name() : newColumn(id))
        .toList();
  }

  /** A step below the end. With no suffix it is the component's main step. */
  ImportedStep next(String suffix, String type, Object options) {
    String own = suffix.isEmpty() ? id : all.ids().fresh(id + "-" + suffix);
    return ImportedStep.of(own, List.of(end), type, options);
  }

  void add(String suffix, String type, Object options) {
    add(next(suffix, type, options));
  }

  /** Adds a step, which becomes the end. */
  void add(ImportedStep step) {
    steps.add(step);
    end = step.id();
  }

  /** Adds a column that only this component uses. */
  AnalysisColumn copy(String label, String formula) {
    String name = newColumn(label);
    add("column", "formula", Map.of(name, formula));
    return AnalysisColumn.of(name, label, AnalysisColumn.Kind.UNKNOWN);
  }

  /** Leaves only the rows that an analyzer takes. */
  void narrow() {
    if (!condition.equals(AnalysisScope.ALWAYS)) {
      add("rows", "filter", condition);
    }
  }

  void define(AnalysisColumn.Kind kind, List<String> formulas) {
    add(defining(kind, AnalysisColumn.UTC, formulas));
  }

  /** The main step of a transformer. Its results are null in the rows that it does not take. */
  ImportedStep defining(AnalysisColumn.Kind kind, String zone, List<String> formulas) {
    declare(kind, zone, formulas.size());
    Map<String, Object> columns = new LinkedHashMap<>();
    for (int index = 0; index < outputs.size(); index++) {
      String value = formulas.get(index);
      String guarded =
          value.contains("\n") ? "IF %s THEN\n%s\nELSE Null() ENDIF" : "IIF(%s, %s, Null())";
      columns.put(
          outputs.get(index).name(),
          formula(
              condition.equals(AnalysisScope.ALWAYS)
                  ? value
                  : guarded.formatted(condition, value)));
    }
    return next("", "formula", columns);
  }

  /** Adds a step that makes the results itself, and clears them in the rows that are not taken. */
  void defineBy(ImportedStep step, AnalysisColumn.Kind kind, List<String> names) {
    add(step);
    if (condition.equals(AnalysisScope.ALWAYS)) {
      declare(kind, AnalysisColumn.UTC, names.size());
    } else {
      define(kind, names.stream().map(FormulaPrinter::column).toList());
    }
  }

  /**
   * The main step of a filter, which puts each row's outcome into a column.
   *
   * @param names gives each outcome that a job may name as the formula spells it
   */
  void categorize(String formula, Map<String, String> names) {
    for (SourceElement outcome : component.all("outcome")) {
      if (!names.containsKey(outcome.get("category"))) {
        throw new Untranslatable("its outcome " + outcome.get("category") + " is not known");
      }
    }
    categories = category -> names.getOrDefault(category, category);
    define(AnalysisColumn.Kind.TEXT, List.of(formula));
  }

  void offer(String stream, Outlet outlet) {
    outlets.put(stream, outlet);
  }

  Outlet outlet(String stream) {
    return requireNonNull(outlets.get(stream));
  }

  void requireComplete() {
    properties.requireAllAsked();
    inputs.requireAllAsked();
    if (!streams().allMatch(outlets::containsKey)) {
      throw new Untranslatable("its output data streams are not translated");
    }
  }

  /** Replaces the steps with a {@code todo} that says what the steps below it expect. */
  void giveUp(String why) {
    StringBuilder reason = new StringBuilder(descriptor() + ": " + why);
    if (!outputs.isEmpty()) {
      reason.append(
          outputs.stream().map(AnalysisColumn::value).collect(joining(", ", "; add ", "")));
    }
    if (component.name().equals("filter")) {
      reason.append(" with the name of each row's outcome");
    }
    if (!condition.equals(AnalysisScope.ALWAYS)) {
      reason.append("; it takes only the rows where ").append(condition);
    }
    List<String> ports = new ArrayList<>(List.of("out"));
    AnalysisNames taken = new AnalysisNames("-");
    taken.fresh("out");
    for (String stream : streams().toList()) {
      ports.add(taken.fresh(AnalysisNames.slug(stream)));
      offer(stream, new Outlet(id + "." + ports.get(ports.size() - 1), List.of()));
    }
    outputs.replaceAll(output -> output.holding(AnalysisColumn.Kind.UNKNOWN, AnalysisColumn.UTC));
    categories = UnaryOperator.identity();
    steps.clear();
    add(ImportedStep.todo(id, List.of(start), reason.toString(), ports));
  }

  /** Adds the steps to the job, and the results to the scope. */
  void commit() {
    steps.forEach(all.job()::add);
    if (component.name().equals("filter")) {
      for (SourceElement outcome : component.all("outcome")) {
        String category = FormulaPrinter.text(categories.apply(outcome.get("category")));
        scope.addOutcome(
            outcome.get("id"),
            outputs.get(0).value() + " = " + category,
            scope.gatesAbove(component));
      }
    } else {
      List<SourceElement> declared = component.all("output");
      for (int index = 0; index < declared.size(); index++) {
        scope.addColumn(declared.get(index).get("id"), outputs.get(index));
      }
    }
  }

  private void declare(AnalysisColumn.Kind kind, String zone, int count) {
    if (outputs.isEmpty()
        || outputs.size() > count
        || outputs.stream().anyMatch(output -> output.label().isBlank())) {
      throw new Untranslatable("the job does not name its outputs as expected");
    }
    outputs.replaceAll(output -> output.holding(kind, zone));
  }

  private Stream<String> streams() {
    return component.all("output-data-stream").stream().map(stream -> stream.get("name"));
  }
}
