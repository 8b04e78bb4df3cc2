package dev.sluice.query;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.plan.Graph;
import dev.sluice.plan.Plan;
import dev.sluice.testing.TestDatabase;
import dev.sluice.testkit.Workbench;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SqlTest {
  private static final String SOURCES =
      """
      steps:
        - id: orders
          read: {path: orders.csv, types: {id: int8, customer: int8, amount: "decimal(6,2)"}}
        - id: customers
          read: {path: customers.csv, types: {id: int8}}
      """;

  private Workbench bench;

  @BeforeEach
  void writeInputs(@TempDir Path folder) {
    bench =
        new Workbench(folder)
            .write("orders.csv", "id,customer,amount\n100,1,2.50\n101,2,4.00\n102,1,\n103,,1.25\n")
            .write("customers.csv", "id,full name\n1,Zoë O'Neil\n2,李雷\n3,Nobody\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"1", "3"})
  void joinsItsInputsByTheirIdsAndFeedsTheStepsBelow(String parallelism) {
    Workbench.Result result =
        bench
            .run(
                SOURCES
                    + """
                      - from: [orders, customers]
                        sql: |-
                          SELECT c.`full name` AS name, COUNT(*) AS n, SUM(amount) AS total, SUM(o.id) AS ids
                          FROM orders o LEFT JOIN customers c ON o.customer = c.id
                          GROUP BY c.`full name`;
                      - sort: [name]
                      - write: out.csv
                    """,
                "--parallelism",
                parallelism)
            .succeeded();

    assertThat(bench.read("out.csv"))
        .isEqualTo("name,n,total,ids\n,1,1.25,103\nZoë O'Neil,2,2.50,202\n李雷,1,4.00,101\n");
    assertThat(result.rows())
        .containsEntry("orders.out", 4L)
        .containsEntry("customers.out", 3L)
        .containsEntry("sql.out", 3L);
  }

  @Test
  void stopsAtAColumnThatOneOfSeveralFilesLacks() {
    bench.write("in/a.csv", "id\n1\n").write("in/b.csv", "id,note\n2,x\n");
    String job = "steps: [{id: t, read: in}, {sql: select %s from t}]";

    bench.validate(job.formatted("note")).failed(2, "in/a.csv has no column \"note\"");
    bench.validate(job.formatted("id")).succeeded();
  }

  @Test
  void everyTypeSurvivesAShuffle() {
    String rows =
        """
        n,b,i,d,w,f,s,day,t,ts,tz
        1,true,-9223372036854775808,-1.50,-12345678901234567890123456789012.345678,0.1,"a,b",0001-01-01,23:59:59.999,1969-12-31 23:59:59.999999,2024-01-31 08:00:00.000001Z
        2,,,,,,,,,,
        """;
    bench
        .write("in.csv", rows)
        .run(
            """
            steps:
              - id: all
                read:
                  path: in.csv
                  types: {b: boolean, i: int64, d: "decimal(5,2)", w: "decimal(38,6)", f: double,
                    day: date, t: time, ts: timestamp, tz: timestamptz}
              - sql: SELECT DISTINCT * FROM `all` ORDER BY n
              - write: out.csv
            """)
        .succeeded();

    assertThat(bench.read("out.csv")).isEqualTo(rows);
  }

  @Test
  void writesTheRowsOfAnOrderByInThatOrder() {
    String descending =
        IntStream.iterate(9000, n -> n > 0, n -> n - 1).mapToObj(n -> n + "\n").collect(joining());
    String shuffled =
        IntStream.range(0, 9000).mapToObj(n -> n * 7 % 9000 + 1 + "\n").collect(joining());
    bench
        .write("in.csv", "n\n" + shuffled)
        .run(
            """
            steps:
              - read: {path: in.csv, types: {n: int32}}
              - sql: SELECT n FROM `read` ORDER BY n DESC
              - write: out.csv
            """,
            "--parallelism",
            "3")
        .succeeded();

    assertThat(bench.read("out.csv")).isEqualTo("n\n" + descending);
  }

  @Test
  void aParameterIsOneValueWhateverItHolds() {
    bench
        .run(
            """
            params: {name: null, least: -1, top: 5, since: {type: date, default: 2024-02-29}}
            """
                + SOURCES
                + """
                  - sql: |-
                      SELECT id, ${since} + INTERVAL '1' DAY AS next_day, 1 -${least} AS two, '?' AS mark -- ${name}
                      FROM customers WHERE `full name` <> ${name} AND id > ${least} ORDER BY id LIMIT ${top}
                  - write: out.csv
                """,
            "-p",
            "name=Zoë O'Neil")
        .succeeded();

    assertThat(bench.read("out.csv"))
        .isEqualTo("id,next_day,two,mark\n2,2024-03-01,2,?\n3,2024-03-01,2,?\n");
  }

  @Test
  void theTypeOfAResultDoesNotDependOnTheValueOfADecimalParameter() {
    String job =
        "params: {rate: {type: 'decimal(12,2)', default: -1.5}}\n"
            + SOURCES
            + "  - sql: SELECT ${rate} AS rate FROM customers\n";

    Graph graph = bench.plan(job).graph();
    bench.run(job + "  - write: out.csv").succeeded();

    assertThat(graph.schemaOf(graph.step("sql").ports().get("out")).orElseThrow().type(0))
        .hasToString("decimal(12,2)");
    assertThat(bench.read("out.csv")).contains("-1.50");
  }

  @Test
  void twoPortsOfOneStepAreNamedInFullAndAQueryCanRunInALaterPhase() {
    bench
        .run(
            SOURCES
                + """
                  - {id: paid, from: orders, null-check: [amount]}
                  - from: [paid.not-null, paid.null]
                    phase: 1
                    sql: SELECT a.id, b.id AS unpaid FROM `paid.not-null` a JOIN `paid.null` b USING (customer)
                  - {id: again, sql: SELECT unpaid - id AS gap FROM `sql`}
                  - write: out.csv
                """)
        .succeeded();

    assertThat(bench.read("out.csv")).isEqualTo("gap\n2\n");
  }

  @Test
  void standsBelowColumnsThatAreKnownOnlyDuringTheRun() {
    bench
        .run(
            SOURCES
                + """
                  - {id: wide, from: orders, pivot: {group-by: [id], header: customer, value: Sum(amount)}}
                  - sql: SELECT id, "1" AS first FROM wide WHERE "1" IS NOT NULL ORDER BY id
                  - record-id: n
                  - write: out.csv
                """)
        .succeeded();

    assertThat(bench.read("out.csv")).isEqualTo("n,id,first\n1,100,2.50\n");
  }

  @Test
  void itsResultIsUnorderedWithoutOrderBy() {
    bench
        .run(SOURCES + "  - sql: SELECT * FROM customers\n  - record-id: n\n")
        .failed(2, "order-by");
  }

  @Test
  void filtersAndColumnsGoDownIntoADatabase() {
    TestDatabase database =
        TestDatabase.Product.H2
            .create(bench.folder())
            .execute("create table t(a int, b int, unused int)");
    String job =
        "steps: [{id: t, read-db: {url: URL, table: t}}, {sql: select a from t where b > 5},"
            + " {write: out.csv}]";

    Plan plan = bench.plan(database.in(job));

    assertThat(
            plan.graph()
                .nodes()
                .get(0)
                .source()
                .orElseThrow()
                .knownTable()
                .orElseThrow()
                .query()
                .orElseThrow())
        .contains("WHERE")
        .doesNotContain("unused");
  }
}
