package dev.sluice.benchmarks;

import java.nio.file.Path;

/** Places in the source tree that the benchmarks run from. */
final class Checkout {
  private Checkout() {}

  static Path root() {
    return Path.of(System.getProperty("sluice.root"));
  }

  static String launcher() {
    return root().resolve("sluice").toString();
  }

  static Path benchmarks() {
    return root().resolve("benchmarks");
  }
}
