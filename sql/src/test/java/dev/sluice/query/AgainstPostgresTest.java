package dev.sluice.query;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testing.DatabaseTest;
import dev.sluice.testing.TestDatabase;
import dev.sluice.testkit.Workbench;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.junit.jupiter.api.Test;

/**
 * Random queries on awkward tables give PostgreSQL's rows. {@code -Dsluice.queries=N} runs more.
 */
class AgainstPostgresTest extends DatabaseTest {
  private static final int QUERIES = Integer.getInteger("sluice.queries", 150);
  private static final int FIRST_SEED = Integer.getInteger("sluice.seed", 0);
  private static final double LEAST_SHARE_ACCEPTED = 0.97;
  private static final List<QueryGenerator.Kind> KINDS =
      List.of(
          QueryGenerator.Kind.INTEGER,
          QueryGenerator.Kind.INTEGER,
          QueryGenerator.Kind.DECIMAL,
          QueryGenerator.Kind.TEXT,
          QueryGenerator.Kind.DATE);

  @Test
  void randomQueriesGiveTheSameRows() {
    makeTables();
    List<String> wrong = new ArrayList<>();
    List<String> refused = new ArrayList<>();
    int compared = 0;
    for (int seed = FIRST_SEED; seed < FIRST_SEED + QUERIES; seed++) {
      String query = new QueryGenerator(seed).query();
      Optional<List<String>> expected = answerOfPostgres(query);
      if (expected.isEmpty()) {
        continue;
      }
      compared++;
      Workbench.Result result = runQuery(query, seed);
      String title = "\n" + seed + ": " + query + "\n  ";
      if (result.exitCode() == 2) {
        refused.add(title + result.err());
      } else if (result.exitCode() != 0) {
        wrong.add(title + result.err());
      } else if (!normal(rowsOf("out.csv"), ",").equals(expected.get())) {
        wrong.add(title + normal(rowsOf("out.csv"), ",") + "\n  is not " + expected.get());
      }
    }

    assertThat(wrong).isEmpty();
    assertThat(compared).isGreaterThan(QUERIES * 3 / 4);
    assertThat(refused).hasSizeLessThanOrEqualTo((int) (compared * (1 - LEAST_SHARE_ACCEPTED)));
  }

  private void makeTables() {
    given(TestDatabase.Product.POSTGRES);
    QueryGenerator cells = new QueryGenerator(1);
    for (String table : QueryGenerator.TABLES) {
      database.execute(
          "create table %s(id bigint, k bigint, n bigint, d numeric(8,2), s text collate \"C\", t date)"
              .formatted(table));
      StringBuilder csv = new StringBuilder("id,k,n,d,s,t\n");
      for (int id = Map.of("a", 12, "b", 7, "c", 3, "e", 0).get(table); id > 0; id--) {
        List<String> row =
            KINDS.stream().map(kind -> cells.chance(5) ? "" : cells.cell(kind)).toList();
        csv.append(id).append(',').append(String.join(",", row)).append('\n');
        database.execute(
            "insert into %s values (%d, %s)"
                .formatted(
                    table,
                    id,
                    row.stream()
                        .map(cell -> cell.isEmpty() ? "null" : "'" + cell + "'")
                        .collect(joining(", "))));
      }
      bench.write(table + ".csv", csv.toString());
    }
  }

  /** It has none for a few, such as a full join that it cannot hash. */
  private Optional<List<String>> answerOfPostgres(String query) {
    try {
      return Optional.of(
          normal(database.rows(query.replace("AS VARCHAR)", "AS VARCHAR) COLLATE \"C\"")), "\\|"));
    } catch (IllegalStateException refusal) {
      return Optional.empty();
    }
  }

  /** Some queries are planned during the run, and some without the planner's rules. */
  private Workbench.Result runQuery(String query, int seed) {
    StringBuilder job = new StringBuilder("steps:\n");
    for (String table : QueryGenerator.TABLES) {
      String read =
          "read: {path: %s.csv, types: {id: int64, k: int32, n: int64, d: 'decimal(8,2)', t: date}}"
              .formatted(table);
      job.append(
          seed % 8 == 0 && table.equals("b")
              ? "- %s\n- {id: b, auto-field: [s]}\n".formatted(read)
              : "- {id: %s, %s}\n".formatted(table, read));
    }
    job.append("- from: [a, b, c, e]\n  sql: |-\n    ")
        .append(query)
        .append("\n- write: out.csv\n");
    String parallelism = Integer.toString(1 + seed % 3);
    try {
      return seed % 7 == 0
          ? bench.run(job.toString(), "--parallelism", parallelism, "--no-optimize")
          : bench.run(job.toString(), "--parallelism", parallelism);
    } catch (RuntimeException | AssertionError crash) {
      return new Workbench.Result(-1, "", ExceptionUtils.getStackTrace(crash), Map.of());
    }
  }

  private static List<String> normal(List<String> rows, String separator) {
    return rows.stream()
        .map(
            row ->
                Stream.of(row.replace("\"", "").split(separator, -1))
                    .map(AgainstPostgresTest::normal)
                    .collect(joining("|")))
        .sorted()
        .toList();
  }

  private static String normal(String value) {
    if (value.matches("-?\\d+\\.\\d+")) {
      return new BigDecimal(value).stripTrailingZeros().toPlainString();
    }
    return value.equals("null") ? "" : value;
  }
}
