package dev.sluice.importers.datacleaner;

import dev.sluice.option.Template;
import dev.sluice.option.YamlNodes;
import java.util.LinkedHashMap;
import java.util.Map;
import org.snakeyaml.engine.v2.common.ScalarStyle;

/** Makes the options of steps. */
final class AnalysisOptions {
  private AnalysisOptions() {}

  /** Options in their order, from names and values in turn. */
  static Map<String, Object> of(Object... parts) {
    Map<String, Object> options = new LinkedHashMap<>();
    for (int index = 0; index < parts.length; index += 2) {
      options.put(parts[index].toString(), parts[index + 1]);
    }
    return options;
  }

  /** A formula as an option's value. One with backslashes reads best with no quotes around it. */
  static Object formula(String text) {
    return text.contains("\\") || text.contains("\n")
        ? YamlNodes.scalar(Template.escape(text), ScalarStyle.LITERAL)
        : text;
  }
}
