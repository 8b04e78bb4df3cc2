package dev.sluice.importers.alteryx.tool;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A step's options in the order in which they are given, without those that are off or empty. */
final class StepOptions {
  private final Map<String, Object> entries = new LinkedHashMap<>();

  static StepOptions of(String key, Object value) {
    return new StepOptions().and(key, value);
  }

  StepOptions and(String key, Object value) {
    boolean isIdle =
        value.equals(false)
            || value.equals("")
            || value.equals(List.of())
            || value.equals(Map.of());
    return isIdle ? this : always(key, value);
  }

  StepOptions always(String key, Object value) {
    entries.put(key, value);
    return this;
  }

  Map<String, Object> map() {
    return entries;
  }
}
