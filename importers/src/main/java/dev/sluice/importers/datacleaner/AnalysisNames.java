package dev.sluice.importers.datacleaner;

import dev.sluice.type.Schema;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;

/** Gives out names that differ in more than letter case. DataCleaner's own may repeat. */
final class AnalysisNames {
  private final Set<String> taken = new HashSet<>();
  private final String separator;

  /** The separator stands before the number of a repeated name. */
  AnalysisNames(String separator) {
    this.separator = separator;
  }

  /** A label as it can stand in an id, a parameter or a file name. */
  static String slug(String label) {
    String words = label.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{Nd}]+", " ").strip();
    String slug = words.replaceFirst("^(.{60}).*", "$1").strip().replace(' ', '-');
    return slug.matches("\\p{L}.*") ? slug : "n" + slug;
  }

  String fresh(String wanted) {
    String name = wanted;
    for (int repeat = 2; !taken.add(Schema.looseName(name)); repeat++) {
      name = wanted + separator + repeat;
    }
    return name;
  }
}
