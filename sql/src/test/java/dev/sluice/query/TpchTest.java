package dev.sluice.query;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testkit.Workbench;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.io.IOUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The 22 queries of TPC-H give DuckDB's answers, on Parquet files that DuckDB has written. */
class TpchTest {
  @TempDir private static Path folder;
  private static DuckDb duckDb;

  @BeforeAll
  static void generateTables() throws IOException, SQLException {
    duckDb = new DuckDb();
    Path lines = folder.resolve("lines");
    for (TpchTable<?> table : TpchTable.getTables()) {
      List<String> rows = new ArrayList<>();
      table.createGenerator(0.01, 1, 1).forEach(row -> rows.add(row.toLine()));
      Files.write(lines, rows);
      String columns =
          table.getColumns().stream()
              .map(column -> column.getColumnName() + ": '" + column.getType().getBase() + "'")
              .collect(joining(", "))
              .replace("IDENTIFIER", "BIGINT")
              .replace("DOUBLE", "DECIMAL(15,2)");
      String name = table.getTableName();
      duckDb.execute(
          "CREATE TABLE %s AS FROM read_csv('%s', delim = '|', header = false, columns = {%s})"
              .formatted(name, lines, columns));
      duckDb.execute(
          "COPY %s TO '%s.parquet' (ROW_GROUP_SIZE 8192)".formatted(name, folder.resolve(name)));
    }
  }

  @AfterAll
  static void closeDuckDb() throws SQLException {
    duckDb.close();
  }

  static IntStream queries() {
    return IntStream.rangeClosed(1, 22);
  }

  @ParameterizedTest
  @MethodSource("queries")
  void givesTheAnswerOfDuckDb(int number) throws IOException, SQLException {
    String query =
        IOUtils.resourceToString("/io/trino/tpch/queries/q" + number + ".sql", UTF_8)
            .replaceFirst("(?s)CREATE OR REPLACE VIEW (\\w+) AS(.*?);", "WITH $1 AS ($2)");
    List<String> tables = TpchTable.getTables().stream().map(TpchTable::getTableName).toList();

    new Workbench(folder)
        .run(
            tables.stream()
                    .map(table -> "- {id: " + table + ", read: " + table + ".parquet}\n")
                    .collect(joining("", "steps:\n", ""))
                + ("- from: " + tables + "\n  sql: |-\n" + query.indent(4))
                + "- write: out.parquet\n")
        .succeeded();

    assertThat(duckDb.rowsOf(folder.resolve("out.parquet")))
        .isNotEmpty()
        .isEqualTo(duckDb.rows(query));
  }
}
