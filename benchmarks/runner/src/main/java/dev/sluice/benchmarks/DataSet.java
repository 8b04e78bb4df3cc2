package dev.sluice.benchmarks;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.SplittableRandom;

/** The kinds of input. The same kind and row count always give the same bytes. */
enum DataSet {
  CENSUS,
  CUSTOMERS,
  PEOPLE,
  ORDERS;

  private static final long SEED = 1;

  void write(long rows, Path file) throws IOException {
    try (Writer out = Files.newBufferedWriter(file)) {
      var generator = new DataGenerator(out, new SplittableRandom(SEED));
      switch (this) {
        case CENSUS -> generator.census(rows);
        case CUSTOMERS -> generator.customers(rows);
        case PEOPLE -> new PeopleGenerator(new SplittableRandom(SEED)).write(rows, out);
        case ORDERS -> generator.orders(rows);
      }
    }
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
