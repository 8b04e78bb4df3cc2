package dev.sluice.cli;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ParentCommand;

/** A command of {@link Sluice}, which runs in its parent's shell. */
abstract class Subcommand implements Runnable {
  @ParentCommand private @Nullable Sluice parent;

  final boolean isVerbose() {
    return requireNonNull(parent).isVerbose();
  }

  final Shell shell() {
    return requireNonNull(parent).shell();
  }
}
