package dev.sluice.job;

import dev.sluice.failure.Wording;
import dev.sluice.option.YamlReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.comments.CommentType;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.scanner.Scanner;
import org.snakeyaml.engine.v2.scanner.ScannerImpl;
import org.snakeyaml.engine.v2.scanner.StreamReader;
import org.snakeyaml.engine.v2.tokens.CommentToken;

/**
 * The comments and empty lines of a {@link JobDocument}. Each belongs to the first scalar on its
 * line, or else to the first below. The library's own nodes lose those in brackets and beside an
 * alias, and its emitter moves one above a step behind the step's dash.
 */
final class Comments {
  private final Map<Node, List<String>> above = new HashMap<>();
  private final Map<Node, String> beside = new HashMap<>();
  private final List<String> atEnd = new ArrayList<>();

  /** Finds them in the text from which the nodes were composed. */
  void read(String text, Node root) {
    NavigableMap<Integer, Node> firstOnLine = new TreeMap<>();
    scalarLines(root, root).forEach((scalar, line) -> firstOnLine.putIfAbsent(line, scalar));
    LoadSettings settings = YamlReader.settings(text).setParseComments(true).build();
    Scanner tokens = new ScannerImpl(settings, new StreamReader(settings, text));
    while (tokens.hasNext()) {
      if (tokens.next() instanceof CommentToken token) {
        String comment =
            token.getCommentType() == CommentType.BLANK_LINE ? "" : "#" + token.getValue();
        int line = token.getStartMark().orElseThrow().getLine();
        Map.Entry<Integer, Node> owner = firstOnLine.ceilingEntry(line);
        if (owner == null) {
          atEnd.add(comment);
        } else if (owner.getKey() == line) {
          beside.put(owner.getValue(), comment);
        } else {
          above.computeIfAbsent(owner.getValue(), unused -> new ArrayList<>()).add(comment);
        }
      }
    }
  }

  /** Adds lines of any text above a node. */
  void addAbove(Node node, List<String> lines) {
    Node first = node;
    while (!parts(first).isEmpty()) {
      first = parts(first).get(0);
    }
    above.put(
        first,
        lines.stream().map(line -> line.isEmpty() ? "" : "# " + Wording.printable(line)).toList());
  }

  /** Puts them into a print of the nodes. */
  String insert(String printed, Node root) {
    if (above.isEmpty() && beside.isEmpty() && atEnd.isEmpty()) {
      return printed;
    }
    List<String> lines = printed.lines().toList();
    List<StringBuilder> before = lines.stream().map(line -> new StringBuilder()).toList();
    List<StringBuilder> commented = lines.stream().map(StringBuilder::new).toList();
    for (Map.Entry<Node, Integer> scalar :
        scalarLines(root, JobDocument.compose(printed)).entrySet()) {
      int line = scalar.getValue();
      String indent = lines.get(line).replaceFirst("(?s)\\S.*", "");
      for (String comment : above.getOrDefault(scalar.getKey(), List.of())) {
        before.get(line).append(comment.isEmpty() ? "" : indent).append(comment).append('\n');
      }
      if (beside.containsKey(scalar.getKey())) {
        commented.get(line).append(' ').append(beside.get(scalar.getKey()));
      }
    }
    StringBuilder text = new StringBuilder();
    for (int line = 0; line < lines.size(); line++) {
      text.append(before.get(line)).append(commented.get(line)).append('\n');
    }
    atEnd.forEach(comment -> text.append(comment).append('\n'));
    return text.toString();
  }

  /** Each scalar of a tree in order, with the line of its twin in a tree of the same shape. */
  private static Map<Node, Integer> scalarLines(Node root, Node twin) {
    Map<Node, Integer> lines = new LinkedHashMap<>();
    addLines(root, twin, lines);
    return lines;
  }

  private static void addLines(Node node, Node twin, Map<Node, Integer> lines) {
    if (node instanceof ScalarNode scalar && !(scalar.isPlain() && scalar.getValue().isEmpty())) {
      lines.putIfAbsent(node, twin.getStartMark().orElseThrow().getLine());
    }
    List<Node> parts = parts(node);
    List<Node> twins = parts(twin);
    for (int i = 0; i < parts.size(); i++) {
      addLines(parts.get(i), twins.get(i), lines);
    }
  }

  private static List<Node> parts(Node node) {
    if (node instanceof MappingNode mapping) {
      return mapping.getValue().stream()
          .flatMap(entry -> Stream.of(entry.getKeyNode(), entry.getValueNode()))
          .toList();
    }
    return node instanceof SequenceNode sequence ? sequence.getValue() : List.of();
  }
}
