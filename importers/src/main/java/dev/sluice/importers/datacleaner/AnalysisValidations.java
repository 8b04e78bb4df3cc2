package dev.sluice.importers.datacleaner;

import dev.sluice.formula.syntax.FormulaPrinter;
import dev.sluice.importers.SourceElement;
import dev.sluice.importers.Untranslatable;
import java.util.List;
import java.util.StringJoiner;

/** The filters that test a text against the reference data in {@code conf.xml}. */
final class AnalysisValidations {
  static final List<AnalysisRule> RULES =
      List.of(
          new AnalysisRule(
              "Validate in dictionary|Dictionary lookup",
              "`formula`",
              "For a list of values",
              AnalysisValidations::dictionary),
          new AnalysisRule(
              "Validate with string pattern|String pattern match",
              "`formula`",
              "For regular expressions",
              AnalysisValidations::patterns));

  private AnalysisValidations() {}

  private static void dictionary(AnalysisDraft draft) {
    String name = draft.properties.text("Dictionary");
    SourceElement entry = draft.all.home().entry("reference-data-catalog/dictionaries", name);
    List<String> values = entry.all("value").stream().map(SourceElement::text).toList();
    if (!entry.name().equals("value-list-dictionary") || values.isEmpty()) {
      throw new Untranslatable("conf.xml does not list the values of the dictionary " + name);
    }
    String text = draft.inputs.one().text();
    boolean respectsCase = AnalysisDatastores.isOn(entry, "case-sensitive");
    AnalysisFilters.either(
        draft, AnalysisFilters.isAmong(text, values, respectsCase), "VALID", "INVALID");
  }

  /** A pattern for the entire text must span it with its first match, as an atomic group does. */
  private static void patterns(AnalysisDraft draft) {
    String text = draft.inputs.one().text();
    boolean needsAll = draft.properties.choice("Match criteria", "ANY", "ALL").equals("ALL");
    StringJoiner tests = new StringJoiner(needsAll ? " AND " : " OR ");
    for (String name : draft.properties.list("String patterns")) {
      SourceElement entry = draft.all.home().entry("reference-data-catalog/string-patterns", name);
      if (!entry.name().equals("regex-pattern")) {
        throw new Untranslatable("conf.xml has no regular expression for the pattern " + name);
      }
      String pattern = entry.at("expression").text();
      AnalysisPatterns.groupsOf(pattern);
      tests.add(
          AnalysisDatastores.isOn(entry, "match-entire-string")
              ? "REGEX_Match(%s, %s, 0)".formatted(text, FormulaPrinter.text("(?>" + pattern + ")"))
              : "REGEX_CountMatches(%s, %s, 0) > 0".formatted(text, FormulaPrinter.text(pattern)));
    }
    AnalysisFilters.either(
        draft, "NOT IsNull(" + text + ") AND (" + tests + ")", "VALID", "INVALID");
  }
}
