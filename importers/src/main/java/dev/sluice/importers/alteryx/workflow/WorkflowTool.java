package dev.sluice.importers.alteryx.workflow;

import dev.sluice.importers.SourceElement;
import dev.sluice.importers.alteryx.field.AlteryxField;
import dev.sluice.importers.alteryx.field.AlteryxType;
import java.util.List;
import org.apache.commons.lang3.math.NumberUtils;

/**
 * A tool on the canvas.
 *
 * @param container the caption of the container that holds it, or empty text
 */
public record WorkflowTool(SourceElement node, String container) {
  /** It becomes part of a step's id, so it has only digits. */
  public String id() {
    return node.get("ToolID").replaceAll("\\D", "");
  }

  /** The last part of its plug-in's name, or the name of its macro's file. */
  public String kind() {
    String plugin = node.at("GuiSettings").get("Plugin");
    return plugin.isEmpty()
        ? macro().replaceFirst(".*[/\\\\]", "")
        : plugin.replaceFirst(".*\\.", "");
  }

  public String macro() {
    return node.at("EngineSettings").get("Macro");
  }

  public ToolSettings settings() {
    return new ToolSettings(node.at("Properties/Configuration"));
  }

  public String annotation() {
    return node.at("Properties/Annotation/AnnotationText").text();
  }

  /** The fields of its last run, which Designer saves for tools whose fields depend on the data. */
  public List<AlteryxField> savedFields() {
    return node.at("Properties/MetaInfo").all("RecordInfo/Field").stream()
        .map(field -> new AlteryxField(field.get("name"), AlteryxType.of(field)))
        .toList();
  }

  double distanceTo(WorkflowTool other) {
    return Math.hypot(place("x") - other.place("x"), place("y") - other.place("y"));
  }

  private double place(String axis) {
    return NumberUtils.toDouble(node.at("GuiSettings/Position").get(axis));
  }
}
