package dev.sluice.importers.clover;

import dev.sluice.importers.Untranslatable;
import dev.sluice.importers.clover.CloverType.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One field of a key, as in {@code name(d)}. */
record CloverKey(String name, boolean isDescending) {
  private static final Pattern PART = Pattern.compile("\\$?(\\w+)(?:\\(([aAdDiIrR])\\w*\\))?");

  /** Reads a key such as {@code a;b(d)}, which may be empty. */
  static List<CloverKey> parse(String written, CloverMetadata metadata) {
    List<CloverKey> keys = new ArrayList<>();
    for (String text : parts(written)) {
      Matcher part = PART.matcher(text);
      if (!part.matches()) {
        throw new Untranslatable("the key " + written + " is not translated");
      }
      CloverField field = metadata.field(part.group(1));
      if (field.kind() == Kind.STRING
          && !(field.get("locale") + field.get("collator_sensitivity")).isEmpty()) {
        throw new Untranslatable("the key field " + field.name() + " compares by a locale");
      }
      keys.add(new CloverKey(field.name(), "d".equalsIgnoreCase(part.group(2))));
    }
    return keys;
  }

  /** The items of a list in an attribute. */
  static List<String> parts(String written) {
    return Arrays.stream(written.split("[;|]|:(?!=)", -1))
        .map(String::strip)
        .filter(part -> !part.isEmpty())
        .toList();
  }

  static List<String> names(List<CloverKey> keys) {
    return keys.stream().map(CloverKey::name).toList();
  }

  /** The key as {@code sort} takes it. */
  static List<Object> inJob(List<CloverKey> keys) {
    if (keys.isEmpty()) {
      throw new Untranslatable("it has no key");
    }
    return keys.stream()
        .<Object>map(key -> key.isDescending ? Map.of(key.name, "desc") : key.name)
        .toList();
  }
}
