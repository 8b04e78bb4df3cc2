package dev.sluice.benchmarks;

import java.util.DoubleSummaryStatistics;
import java.util.Locale;

/** Sluice against DuckDB, with and without their start-up. A ratio above 1 favours Sluice. */
final class NetTable {
  private static final String HEADER =
      """

      | Workload | Whole: Sluice s | DuckDB s | Ratio | %s: Sluice s | DuckDB s | Ratio |
      |---|--:|--:|--:|--:|--:|--:|
      """;

  private final String measure;
  private final StringBuilder rows = new StringBuilder();
  private final DoubleSummaryStatistics wholeLogs = new DoubleSummaryStatistics();
  private final DoubleSummaryStatistics netLogs = new DoubleSummaryStatistics();

  /** The measure names the columns without start-up: cold, or warm under the server. */
  NetTable(String measure) {
    this.measure = measure;
  }

  /** An engine's seconds for a workload and for the empty job, or NaN where it has none. */
  record Times(double whole, double empty) {
    /** Noise can make a quick job seem quicker than the empty one, so there is a floor. */
    double net() {
      return Math.max(0.01, whole - empty);
    }
  }

  /** Adds a row, unless a time is missing. */
  void add(String workload, Times sluice, Times duckdb) {
    double whole = duckdb.whole() / sluice.whole();
    double net = duckdb.net() / sluice.net();
    if (!Double.isNaN(net)) {
      wholeLogs.accept(Math.log(whole));
      netLogs.accept(Math.log(net));
      rows.append(
          String.format(
              Locale.ROOT,
              "| %s | %.2f | %.2f | %.2f | %.2f | %.2f | %.2f |\n",
              workload,
              sluice.whole(),
              duckdb.whole(),
              whole,
              sluice.net(),
              duckdb.net(),
              net));
    }
  }

  /** Empty if there are no rows. */
  String toMarkdown() {
    if (rows.isEmpty()) {
      return "";
    }
    String mean = "Geometric mean of " + netLogs.getCount();
    return HEADER.replace("%s", measure)
        + rows
        + summary(mean, wholeLogs.getAverage(), netLogs.getAverage())
        + summary("Worst", wholeLogs.getMin(), netLogs.getMin());
  }

  private static String summary(String name, double wholeLog, double netLog) {
    return String.format(
        Locale.ROOT, "| %s | | | %.2f | | | %.2f |\n", name, Math.exp(wholeLog), Math.exp(netLog));
  }
}
