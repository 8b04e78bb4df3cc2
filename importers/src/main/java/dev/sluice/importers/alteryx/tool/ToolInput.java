package dev.sluice.importers.alteryx.tool;

import dev.sluice.importers.alteryx.workflow.ToolConnection;

/** A connection to a tool, and the rows that come by it. */
public record ToolInput(ToolConnection connection, ToolAnchor anchor) {}
