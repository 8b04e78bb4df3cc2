package dev.sluice.importers.clover;

import dev.sluice.importers.SourceElement;
import dev.sluice.importers.Untranslatable;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A graph's parameters. Of two definitions of a name, the first counts. */
final class CloverParameters {
  static final Pattern REFERENCE = Pattern.compile("\\$\\{([\\w.]+)}");
  private static final int MOST_REPLACEMENTS = 1000;
  private static final int MOST_CHARACTERS = 1 << 20;

  /** Empty for a value that is computed or encrypted. */
  private final Map<String, Optional<String>> values = new HashMap<>();

  private final List<String> unread = new ArrayList<>();
  private final CloverProject project;

  CloverParameters(SourceElement global, CloverProject project) {
    this.project = project;
    Stream.concat(global.at("GraphParameters").children().stream(), global.all("Property").stream())
        .forEach(
            definition -> {
              if (definition.get("fileURL").isEmpty()) {
                define(definition);
              } else {
                load(definition.get("fileURL"));
              }
            });
  }

  private void define(SourceElement definition) {
    Map<String, String> attributes = CloverNode.attributesOf(definition);
    boolean isHidden =
        attributes.containsKey("dynamicValue") || "true".equals(attributes.get("secure"));
    values.putIfAbsent(
        definition.get("name"),
        isHidden ? Optional.empty() : Optional.of(attributes.getOrDefault("value", "")));
  }

  private void load(String written) {
    try {
      String url = resolve(written);
      if (new String(project.read(url), StandardCharsets.UTF_8).contains("<GraphParameters")) {
        project.xml(url).all("GraphParameter").forEach(this::define);
      } else {
        project
            .properties(url)
            .forEach((name, value) -> values.putIfAbsent(name, Optional.of(value)));
      }
    } catch (Untranslatable e) {
      unread.add("; " + e.getMessage());
    }
  }

  /** An attribute with its references filled in. */
  String resolve(String written) {
    String text = substitute(written);
    if (text.contains("`")) {
      throw new Untranslatable("an attribute is computed by CTL in back quotes");
    }
    return text;
  }

  /** As {@link #resolve}, for code, in which a back quote means nothing. */
  String substitute(String written) {
    String text = written;
    for (int count = 0; count < MOST_REPLACEMENTS && text.length() < MOST_CHARACTERS; count++) {
      Matcher reference = REFERENCE.matcher(text);
      if (!reference.find()) {
        return text;
      }
      text =
          text.substring(0, reference.start())
              + valueOf(reference.group(1))
              + text.substring(reference.end());
    }
    throw new Untranslatable("its parameters refer to themselves, or are too long");
  }

  private String valueOf(String name) {
    return values
        .getOrDefault(name, Optional.empty())
        .filter(value -> !value.contains("`"))
        .orElseThrow(
            () ->
                new Untranslatable(
                    "the parameter " + name + " has no fixed value" + String.join("", unread)));
  }
}
