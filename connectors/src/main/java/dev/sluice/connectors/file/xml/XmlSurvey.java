package dev.sluice.connectors.file.xml;

import dev.sluice.failure.RunFailure;
import dev.sluice.failure.Wording;
import dev.sluice.format.InputFile;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/**
 * What a parser has met in a document, or in a stretch of one.
 *
 * @param path that of the records
 * @param others how often each path outside the records was met
 */
record XmlSurvey(
    String path, List<XmlNode> nodes, Map<String, Integer> others, long records, int lastLine) {
  /** Whether one element holds all the records, so that they all have the same namespaces. */
  boolean hasOneParent() {
    return others.size() < XmlParser.MOST_PATHS
        && others.entrySet().stream()
            .noneMatch(other -> other.getValue() > 1 && path.startsWith(other.getKey() + "/"));
  }

  /** Adds its nodes to those of the whole document, and gives the number that each has there. */
  List<Integer> mergeInto(List<XmlNode> all) {
    List<Integer> numbers = new ArrayList<>();
    for (XmlNode node : nodes) {
      if (all.isEmpty()) {
        all.add(new XmlNode(0, node.name, "", false, null));
      }
      XmlNode merged =
          node.parent == null
              ? all.get(0)
              : all.get(numbers.get(node.parent.number))
                  .child(node.name, node.namespace, node.isAttribute, all);
      merged.hasText |= node.hasText;
      merged.repeats |= node.repeats;
      numbers.add(merged.number);
    }
    return numbers;
  }

  /** Fails unless the records that were read are surely those that the job means. */
  void requireSureRecords(InputFile input, boolean isPathGiven) {
    Map<String, Integer> counts = new LinkedHashMap<>(others);
    Optional<XmlNode> repeated = nodes.stream().filter(node -> node.repeats).findFirst();
    if (records == 1) {
      repeated.ifPresent(node -> counts.put(path + "/" + node.dotted().replace('.', '/'), 2));
    }
    counts.merge(path, (int) Math.min(records, Integer.MAX_VALUE), Integer::sum);
    String likely =
        counts.entrySet().stream()
            .filter(other -> other.getValue() > 1)
            .findFirst()
            .orElse(Collections.max(counts.entrySet(), Map.Entry.comparingByValue()))
            .getKey();
    String parent = StringUtils.substringBeforeLast(path, "/");
    boolean isEmptyList =
        others.containsKey(parent)
            && others.keySet().stream().noneMatch(other -> other.startsWith(parent + "/"));
    if (isPathGiven && records == 0 && !isEmptyList) {
      throw new RunFailure(
          "%s has no element %s; set records to the path of the rows, such as %s"
              .formatted(input.name(), Wording.quote(path), Wording.quote(likely)));
    }
    if (!isPathGiven && (others.size() > 1 || (records == 1 && repeated.isPresent()))) {
      throw new RunFailure(
          "%s does not show which elements are rows; set records to their path, such as %s"
              .formatted(input.name(), Wording.quote(likely)));
    }
  }
}
