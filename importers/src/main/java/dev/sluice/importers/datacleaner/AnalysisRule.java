package dev.sluice.importers.datacleaner;

import dev.sluice.importers.Importer;
import java.util.List;
import java.util.function.Consumer;

/**
 * How one kind of component becomes steps.
 *
 * @param names the descriptor's name, and those that it once had, with a bar between them
 * @param translator throws {@link Untranslatable} for all that it cannot translate exactly
 */
record AnalysisRule(
    String names, String steps, String remarks, Consumer<AnalysisDraft> translator) {
  boolean covers(String descriptor) {
    return List.of(names.split("\\|", -1)).contains(descriptor);
  }

  Importer.Translation translation() {
    return new Importer.Translation(names.replaceFirst("\\|.*", ""), steps, remarks);
  }
}
