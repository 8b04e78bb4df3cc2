package dev.sluice.query;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testkit.Workbench;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Windows, joins, lookups and comparisons give DuckDB's rows on tables of many batches: in one
 * subtask, in three, and with so little memory that they spill.
 */
class AgainstDuckDbTest {
  private static final String SOURCES =
      """
      steps:
        - {id: b, read: b.parquet}
        - {id: a, read: a.parquet}
      """;

  @TempDir private static Path folder;
  private static DuckDb duckDb;

  @BeforeAll
  static void makeTables() throws SQLException {
    duckDb = new DuckDb();
    for (String table : List.of("a", "b")) {
      duckDb.execute(
          """
          CREATE TABLE %s AS SELECT range + %d AS id,
            CASE WHEN hash(range, 1) %% 9 > 0 THEN greatest(0, (hash(range, 2) %% 40)::INT - 20) END AS g,
            CASE WHEN hash(range, 3) %% 7 > 0 THEN (hash(range, 4) %% 5000)::INT END AS x,
            CASE WHEN hash(range + %2$d, 5) %% 5 > 0 THEN 's' || hash(range + %2$d, 6) %% 50 END AS s
          FROM range(%d)\
          """
              .formatted(table, table.equals("a") ? 0 : 7000, table.equals("a") ? 9000 : 5000));
      duckDb.execute(
          "COPY %s TO '%s.parquet' (ROW_GROUP_SIZE 2048)".formatted(table, folder.resolve(table)));
    }
  }

  @AfterAll
  static void closeDuckDb() throws SQLException {
    duckDb.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '~',
      textBlock =
          """
          {window: {group-by: [g], order-by: [x], values: {r: Rank(), d: DenseRank(), n: RowNumber(), t: Tile(7)}}} \
            => SELECT *, rank() OVER w, dense_rank() OVER w, row_number() OVER v, ntile(7) OVER v FROM a \
               WINDOW w AS (PARTITION BY g ORDER BY x), v AS (PARTITION BY g ORDER BY x, id) ORDER BY id
          {window: {group-by: [g], values: {t: Sum(x), m: Median(x), c: CountDistinct(s)}}} \
            => SELECT *, sum(x) OVER w, median(x) OVER w, count(DISTINCT s) OVER w FROM a WINDOW w AS (PARTITION BY g) ORDER BY id
          {window: {group-by: [g], rows: running, values: {t: Sum(x), p: "Lag(s, 2)", n: "Lead(x, 3000)"}}} \
            => SELECT *, sum(x) OVER w, lag(s, 2) OVER w, lead(x, 3000) OVER w FROM a WINDOW w AS (PARTITION BY g ORDER BY id) ORDER BY id
          {window: {order-by: [id: desc], rows: 2500, values: {t: Avg(x), m: Min(s), c: Count()}}} \
            => SELECT *, avg(x) OVER w, min(s) OVER w, count(*) OVER w FROM a WINDOW w AS (ORDER BY id DESC ROWS 2499 PRECEDING) ORDER BY id
          {window: {group-by: [s], rows: 3, values: {t: Sum(x), m: Max(x), v: Variance(x)}}} \
            => SELECT *, sum(x) OVER w, max(x) OVER w, variance(x) OVER w FROM a WINDOW w AS (PARTITION BY s ORDER BY id ROWS 2 PRECEDING) ORDER BY id
          {summarize: {group-by: [g], values: {v: Variance(x), c: "Correlation(x, id)"}}} \
            => SELECT g, variance(x), corr(x, id) FROM a GROUP BY g ORDER BY g
          {from: [a, b], sql: "SELECT a.id, b.id FROM a FULL JOIN b ON a.x BETWEEN b.x AND b.x + 1 AND a.g <> b.g ORDER BY 1, 2"} \
            => SELECT a.id, b.id FROM a FULL JOIN b ON a.x BETWEEN b.x AND b.x + 1 AND a.g <> b.g ORDER BY 1, 2
          {from: [a, b], sql: "SELECT id FROM a WHERE NOT EXISTS (SELECT 1 FROM b WHERE b.x = a.x AND b.s > a.s) ORDER BY 1"} \
            => SELECT id FROM a WHERE NOT EXISTS (SELECT 1 FROM b WHERE b.x = a.x AND b.s > a.s) ORDER BY 1
          {from: [a, b], join: {keys: [id, s], nulls: match, type: left, keep-order: true, select: [id]}} \
            => SELECT a.id FROM a LEFT JOIN b ON a.id = b.id AND a.s IS NOT DISTINCT FROM b.s ORDER BY 1
          {from: [a, b], join: {by-position: true, keep-order: true, select: [id, right_id]}} \
            => SELECT a.id, b.id FROM a JOIN b ON a.id + 7000 = b.id ORDER BY 1
          {from: [a, b], lookup: {keys: [g], as-of: {id: id}, add: [x]}} \
            => SELECT a.*, b.x FROM a ASOF LEFT JOIN b ON a.g = b.g AND a.id >= b.id ORDER BY a.id
          {from: [a, b], diff: {keys: [id], columns: [s]}} \
            => SELECT 'removed', *, NULL FROM a WHERE id < 7000 UNION ALL SELECT 'added', *, NULL FROM b WHERE id >= 9000 ORDER BY id
          """)
  void aStepGivesTheRowsOfItsQuery(String step, String query) throws SQLException {
    List<List<String>> expected = duckDb.rows(query);
    String job = SOURCES + "  - " + step + "\n  - write: out.parquet\n";

    for (String parallelism : List.of("1", "3")) {
      for (Workbench bench :
          List.of(new Workbench(folder), new Workbench(folder).granting(128 << 10))) {
        bench.run(job, "--parallelism", parallelism).succeeded();

        assertThat(duckDb.rowsOf(folder.resolve("out.parquet"))).isEqualTo(expected);
      }
    }
  }
}
