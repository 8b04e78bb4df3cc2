package dev.sluice.importers.datacleaner;

import static java.util.Objects.requireNonNull;

import dev.sluice.importers.SourceElement;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The columns and filter outcomes that a chain has so far, by their ids in the job. It works out
 * which rows a component takes.
 */
final class AnalysisScope {
  /** The requirement that every row meets, whatever those of a component's inputs are. */
  private static final String ANY = "_any_";

  static final String ALWAYS = "true";

  private record Outcome(String test, Set<String> gates) {}

  private final Map<String, AnalysisColumn> columns;
  private final Map<String, Outcome> outcomes = new HashMap<>();

  AnalysisScope(AnalysisSource source) {
    columns = new HashMap<>(source.columns());
  }

  void addColumn(String id, AnalysisColumn column) {
    columns.put(id, column);
  }

  void addOutcome(String id, String test, Set<String> gates) {
    outcomes.put(id, new Outcome(test, gates));
  }

  AnalysisColumn column(String id) {
    return requireNonNull(columns.get(id));
  }

  /** The ids that a component uses, and that nothing has given yet. */
  List<String> lackedBy(SourceElement component) {
    return Stream.concat(
            references(component).filter(id -> !columns.containsKey(id)),
            requirements(component).filter(id -> !outcomes.containsKey(id)))
        .toList();
  }

  /**
   * The formula for the rows that a component takes. If it has no requirement of its own, that of
   * any one transformer above it will do.
   */
  String condition(SourceElement component) {
    Set<String> tests =
        component.get("requires").isEmpty() ? gatesAbove(component) : own(component);
    return tests.isEmpty() || tests.contains(ALWAYS) ? ALWAYS : String.join(" OR ", tests);
  }

  /** The requirements that a transformer hands down with its columns. */
  Set<String> gatesBelow(SourceElement transformer) {
    Set<String> gates = gatesAbove(transformer);
    gates.addAll(own(transformer));
    return gates;
  }

  /** The requirements of all transformers above a component. A filter hands down only these. */
  Set<String> gatesAbove(SourceElement component) {
    Set<String> gates = new LinkedHashSet<>();
    references(component)
        .filter(columns::containsKey)
        .forEach(id -> gates.addAll(column(id).gates()));
    required(component).forEach(outcome -> gates.addAll(outcome.gates()));
    return gates;
  }

  private Set<String> own(SourceElement component) {
    return component.get("requires").equals(ANY)
        ? Set.of(ALWAYS)
        : new LinkedHashSet<>(required(component).map(Outcome::test).toList());
  }

  private Stream<Outcome> required(SourceElement component) {
    return requirements(component).map(outcomes::get).filter(Objects::nonNull);
  }

  private static Stream<String> references(SourceElement component) {
    return component.all("input").stream()
        .map(input -> input.get("ref"))
        .filter(id -> !id.isEmpty());
  }

  private static Stream<String> requirements(SourceElement component) {
    return Stream.of(component.get("requires").split(" OR ", -1))
        .map(String::strip)
        .filter(id -> !id.isEmpty() && !id.equals(ANY));
  }
}
