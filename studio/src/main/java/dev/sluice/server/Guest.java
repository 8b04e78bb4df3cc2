package dev.sluice.server;

import dev.sluice.environment.RunEnvironment;
import dev.sluice.flink.engine.Target;
import java.io.PrintWriter;
import java.util.List;

/**
 * A command that the server runs for another process.
 *
 * @param target the server's engine
 */
public record Guest(
    List<String> arguments,
    RunEnvironment environment,
    PrintWriter out,
    PrintWriter err,
    Target target) {}
