package dev.sluice.importers.alteryx.workflow;

import dev.sluice.importers.SourceElement;

/**
 * A connection from one tool's output anchor to another's input anchor.
 *
 * @param name tells apart those that lead to one anchor, as {@code #1} does
 */
public record ToolConnection(
    String name, String origin, String output, String destination, String input) {
  static ToolConnection of(SourceElement connection) {
    SourceElement origin = connection.at("Origin");
    SourceElement destination = connection.at("Destination");
    return new ToolConnection(
        connection.get("name"),
        origin.get("ToolID"),
        origin.get("Connection"),
        destination.get("ToolID"),
        destination.get("Connection"));
  }
}
