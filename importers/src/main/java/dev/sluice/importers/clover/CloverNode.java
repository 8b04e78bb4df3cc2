package dev.sluice.importers.clover;

import dev.sluice.importers.SourceElement;
import dev.sluice.importers.Untranslatable;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A component in a graph. It notes which attributes were asked for, so that one which no translator
 * knows cannot be lost in silence.
 */
final class CloverNode {
  private final Map<String, String> attributes;
  private final Set<String> known = new HashSet<>(Set.of("id", "type"));
  private final CloverParameters parameters;
  private final int phase;

  CloverNode(SourceElement element, int phase, CloverParameters parameters) {
    attributes = attributesOf(element);
    this.phase = phase;
    this.parameters = parameters;
  }

  /** The attributes that are not empty, whether written as such or as {@code attr} elements. */
  static Map<String, String> attributesOf(SourceElement element) {
    Map<String, String> all = new LinkedHashMap<>(element.attributes());
    element.all("attr").forEach(attr -> all.putIfAbsent(attr.get("name"), attr.text()));
    all.values().removeIf(String::isEmpty);
    return all;
  }

  String id() {
    return raw("id");
  }

  /** The place of its phase among those of the graph, from 0. */
  int phase() {
    return phase;
  }

  /** An attribute as it is written, which is empty if there is none. */
  String raw(String name) {
    known.add(name);
    return attributes.getOrDefault(name, "");
  }

  String text(String name) {
    return parameters.resolve(raw(name)).strip();
  }

  boolean has(String name) {
    return !raw(name).isBlank();
  }

  boolean flag(String name, boolean byDefault) {
    return has(name) ? Boolean.parseBoolean(oneOf(name, "true", "false")) : byDefault;
  }

  int count(String name, int byDefault) {
    return has(name) ? CloverMetadata.count(name, text(name)) : byDefault;
  }

  /** The value as it is spelled among those that can be translated. The first is the default. */
  String oneOf(String name, String... allowed) {
    String value = has(name) ? text(name) : allowed[0];
    return Arrays.stream(allowed)
        .filter(value::equalsIgnoreCase)
        .findFirst()
        .orElseThrow(() -> new Untranslatable(name + "=" + value + " is not translated"));
  }

  /** Passes over attributes that have no effect on the rows. */
  void ignore(String... names) {
    known.addAll(List.of(names));
  }

  void requireAllKnown() {
    attributes.forEach(
        (name, value) -> {
          if (!known.contains(name) && !name.startsWith("gui") && !value.isBlank()) {
            throw new Untranslatable("the attribute " + name + " is not translated");
          }
        });
  }
}
