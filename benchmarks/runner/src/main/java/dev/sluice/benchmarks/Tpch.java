package dev.sluice.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** The 22 queries of TPC-H on Parquet files. Queries and rows are those of Trino's generator. */
final class Tpch {
  /** A folder with a file for each table. Its size is that of {@code orders}, here at scale 3. */
  static final Input TABLES = new Input("tpch.parquet", 4_500_000, true);

  private static final double ORDERS_AT_SCALE_1 = 1_500_000;

  /** By query, the columns that hold a quotient, whose last digits may differ. */
  private static final Map<Integer, String> INEXACT = Map.of(1, "7 8 9", 8, "2", 14, "1", 17, "1");

  private Tpch() {}

  /** Writes a workload's folder for each query, and returns them. */
  static List<Path> expand() throws IOException {
    var folders = new ArrayList<Path>();
    for (int number = 1; number <= 22; number++) {
      Path folder = Checkout.benchmarks().resolve("target/sweep/tpch-%02d".formatted(number));
      folders.add(Files.createDirectories(folder));
      String query = query(number);
      List<String> tables =
          TpchTable.getTables().stream()
              .map(TpchTable::getTableName)
              .filter(table -> Pattern.compile("\\b" + table + "\\b").matcher(query).find())
              .toList();
      Files.writeString(
          folder.resolve("workload.properties"),
          "in=%s %d\ninexact=%s"
              .formatted(TABLES.name(), TABLES.fullRows(), INEXACT.getOrDefault(number, "")));
      Files.writeString(folder.resolve("sluice.yaml"), job(query, tables));
      Files.writeString(
          folder.resolve("duckdb.sql"),
          tables.stream()
                  .map(table -> "CREATE VIEW %s AS FROM '%s';\n".formatted(table, fileOf(table)))
                  .collect(joining())
              + "COPY (%s) TO '${out}';\n".formatted(query));
    }
    return folders;
  }

  /** The one view becomes a {@code WITH}, and the one unnamed column gets a name to compare. */
  private static String query(int number) throws IOException {
    try (InputStream text = TpchTable.class.getResourceAsStream("queries/q" + number + ".sql")) {
      return new String(requireNonNull(text).readAllBytes(), UTF_8)
          .replaceAll("(?m)^--.*", "")
          .replaceFirst("(?s)CREATE OR REPLACE VIEW (\\w+) AS(.*?);", "WITH $1 AS ($2)")
          .replace("sum(l_quantity)\nFROM", "sum(l_quantity) AS quantity\nFROM")
          .replace(";", "")
          .strip();
    }
  }

  private static String job(String query, List<String> tables) throws IOException {
    var steps = new ArrayList<Object>();
    tables.forEach(table -> steps.add(Map.of("id", table, "read", fileOf(table))));
    steps.add(Map.of("from", tables, "sql", query));
    steps.add(Map.of("write", "${out}"));
    return new ObjectMapper()
        .writeValueAsString(Map.of("params", Map.of("in", "", "out", ""), "steps", steps));
  }

  private static String fileOf(String table) {
    return "${in}/" + table + ".parquet";
  }

  /** Makes the folder of tables. DuckDB writes the files. */
  static void generate(long orders, Path folder) throws IOException, InterruptedException {
    Path lines = Files.createDirectories(folder).resolve("lines");
    Path script = folder.resolve("convert.sql");
    Engine.DUCKDB.build();
    for (TpchTable<?> table : TpchTable.getTables()) {
      try (Writer out = Files.newBufferedWriter(lines)) {
        for (TpchEntity row : table.createGenerator(orders / ORDERS_AT_SCALE_1, 1, 1)) {
          out.append(row.toLine()).append('\n');
        }
      }
      Files.writeString(
          script,
          "COPY (FROM read_csv('lines', delim = '|', header = false, columns = {%s})) TO '${out}';\n"
              .formatted(
                  table.getColumns().stream().map(Tpch::declaration).collect(joining(", "))));
      String file = folder.resolve(table.getTableName() + ".parquet").toString();
      Processes.run(folder, Engine.DUCKDB.command(new Script(script, Map.of("out", file))));
    }
    Files.delete(lines);
    Files.delete(script);
  }

  private static String declaration(TpchColumn<?> column) {
    String type =
        switch (column.getType().getBase()) {
          case IDENTIFIER -> "BIGINT";
          case DOUBLE -> "DECIMAL(15,2)";
          case INTEGER, DATE, VARCHAR -> column.getType().getBase().name();
        };
    return "%s: '%s'".formatted(column.getColumnName(), type);
  }
}
