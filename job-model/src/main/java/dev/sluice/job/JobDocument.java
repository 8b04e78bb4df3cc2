package dev.sluice.job;

import dev.sluice.failure.JobMistakes;
import dev.sluice.option.Scope;
import dev.sluice.option.YamlNodes;
import dev.sluice.option.YamlPrinter;
import dev.sluice.option.YamlReader;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;

/**
 * A job as data that can be added to and printed, with its comments and its order. Nothing checks
 * its steps until the {@link JobParser} reads the print. Values are those of {@link YamlNodes}.
 */
public final class JobDocument {
  private static final String STEPS = "steps";

  private final MappingNode root;
  private final Comments comments = new Comments();

  public JobDocument() {
    this((MappingNode) YamlNodes.block(Map.of()));
  }

  private JobDocument(MappingNode root) {
    this.root = root;
  }

  /**
   * Reads the text of a job file.
   *
   * @throws JobMistakes if it is not a mapping in the YAML that jobs allow
   */
  public static JobDocument parse(String text, String file) {
    new JobFile(file, "", text).asJob(Scope.empty());
    JobDocument job = new JobDocument((MappingNode) compose(text));
    job.comments.read(text, job.root);
    return job;
  }

  static Node compose(String text) {
    return new Compose(YamlReader.settings(text).build()).composeString(text).orElseThrow();
  }

  /** Sets a key of the job, such as {@code name}, where it stands or else at the end. */
  public JobDocument set(String key, Object value) {
    List<NodeTuple> entries = root.getValue();
    Node node = YamlNodes.flow(value);
    find(key)
        .ifPresentOrElse(
            old -> entries.set(entries.indexOf(old), new NodeTuple(old.getKeyNode(), node)),
            () -> entries.add(new NodeTuple(YamlNodes.text(key), node)));
    return this;
  }

  /** Adds a step at the end: a mapping with its type as one key, beside those such as id. */
  public JobDocument addStep(Object step) {
    if (find(STEPS).map(NodeTuple::getValueNode).orElse(null) instanceof SequenceNode steps) {
      steps.getValue().add(YamlNodes.flow(step));
      return this;
    }
    return set(STEPS, YamlNodes.block(List.of(YamlNodes.flow(step))));
  }

  /**
   * Adds a step with lines of comment above it. An empty line of them is an empty line of the file.
   */
  public JobDocument addStep(Node step, List<String> commentLines) {
    addStep(step);
    comments.addAbove(step, commentLines);
    return this;
  }

  /** The text of the job file. */
  public String print() {
    return comments.insert(YamlPrinter.print(List.of(root)), root);
  }

  private Optional<NodeTuple> find(String key) {
    return root.getValue().stream()
        .filter(entry -> ((ScalarNode) entry.getKeyNode()).getValue().equals(key))
        .findFirst();
  }
}
