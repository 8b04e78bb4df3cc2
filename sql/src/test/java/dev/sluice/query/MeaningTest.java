package dev.sluice.query;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testkit.Workbench;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What single expressions and clauses mean, where the comparison with PostgreSQL does not look. */
class MeaningTest {
  private Workbench bench;

  @BeforeEach
  void writeInput(@TempDir Path folder) {
    bench =
        new Workbench(folder).write("in.csv", "id,Name,amount\n1,ann,2.50\n2,Bob,\n3,12,4.00\n");
  }

  private Workbench.Result run(String query) {
    return bench.run(
        """
        steps:
          - {id: t, read: {path: in.csv, types: {id: int32, amount: "decimal(6,2)"}}}
          - id: q
            sql: |-
              %s
          - {from: q, write: out.csv}
        """
            .formatted(query));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '~',
      textBlock =
          """
          7 / 2                                                        => 3.5
          1 / 0 IS NULL                                                => true
          CAST(2.5 AS INT) || ' ' || CAST(-2.5 AS INT)                 => 3 -3
          '12'::double + 1                                             => 13
          TRY_CAST('x' AS INT) IS NULL                                 => true
          CAST(TIMESTAMP '1969-12-31 10:00:00' AS DATE)                => 1969-12-31
          HOUR(TIMESTAMP '1950-06-01 10:00:00')                        => 10
          DATE '2024-01-31' + INTERVAL '1' MONTH                       => 2024-02-29
          TIMESTAMPDIFF(DAY, DATE '2024-02-01', DATE '2024-03-01')     => 29
          DATE_FORMAT(TIMESTAMP '2024-03-05 07:08:09', 'dd.MM.yy HH:mm') => 05.03.24 07:08
          DATE_TRUNC('month', DATE '2024-03-05')                       => 2024-03-01
          TO_DATE('05/03/2024', 'dd/MM/yyyy')                          => 2024-03-05
          'a' = 'A'                                                    => false
          'a_c' LIKE 'a!_c' ESCAPE '!'                                 => true
          'ABC' ILIKE 'a%'                                             => true
          SUBSTRING('sluice' FROM 2 FOR 3)                             => lui
          POSITION('u' IN 'sluice')                                    => 3
          TRIM(LEADING 'x' FROM 'xxax')                                => ax
          LPAD('7', 3, '0')                                            => 007
          SPLIT_INDEX('a;b', ';', 1)                                   => b
          REGEXP_EXTRACT('ab12', '([0-9]+)', 1)                        => 12
          GREATEST(1, 2.5)                                             => 2.5
          IFNULL(NULL, 'x')                                            => x
          JSON_VALUE('{"a":[{"b":5}]}', '$.a[0].b' RETURNING INT) + 1  => 6
          (2 * 10.50::int) || 'x' || 12::varchar(1)                    => 22x1
          1 = 1 AND '2024-02-01'::date::timestamp > TIMESTAMP '2024-01-01 00:00:00' => true
          DIV(999999999999999999, 10)                                  => 99999999999999999
          LOG(10, 1000)                                                => 3
          TRY(TO_DATE('ju' || CAST(RAND() < 2 AS VARCHAR))) IS NULL    => true
          CAST('cafe' AS BYTES) = X'63616665'                          => true
          CHAR_LENGTH(UUID())                                          => 36
          TitleCase('ann lee')                                         => Ann Lee
          """)
  void anExpressionHasItsValue(String expression, String value) {
    run("SELECT " + expression + " AS v").succeeded();

    assertThat(bench.read("out.csv")).isEqualTo("v\n" + value + "\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '~',
      textBlock =
          """
          select NAME, `id` from T where "ID" = 1                                     => Name,id/ann,1
          select amount from t order by amount                                        => amount/""/2.50/4.00
          select id from t order by amount desc nulls first limit 2                   => id/2/3
          select avg(id) a, sum(amount) s, count(amount) n from t                     => a,s,n/2,6.50,2
          select string_agg(name, '+' order by id desc) as s from t                   => s/12+Bob+ann
          select id from t qualify row_number() over (order by id desc) = 1           => id/3
          select mod(id, 2) as odd, count(*) n from t group by odd order by 1         => odd,n/0,1/1,2
          select grouping(id) g, count(*) n from t where id < 2 group by rollup (id) order by g => g,n/0,1/1,1
          with u as (select id from t) select count(*) n from u a, u b where a.id < b.id => n/3
          select a.id, m from t a, lateral (select max(id) m from t where id < a.id) order by 1 => id,m/1,/2,1/3,2
          select id, (select name from t where id > a.id order by id limit 1) n from t a order by 1 => id,n/1,Bob/2,12/3,
          select * from (values (1, 'a'), (2, null)) v(n, s) order by n               => n,s/1,a/2,
          select amount is null n, (amount + 1) is null m from t order by id          => n,m/false,false/true,true/false,false
          select mod(id, 2) id, sum(id) amount from t group by 1 order by sum(amount) desc => id,amount/1,4/0,2
          select id * 2 id from t group by id * 2 having id * 2 > 3 order by min(id)  => id/4/6
          select mod(id, 2) k, sum(id) id from t group by k having id > 2 order by id + 1 => k,id/1,4
          select -id as id from t qualify row_number() over (order by id desc) = 1    => id/-3
          select -id as id from t order by id + 1                                     => id/-1/-2/-3
          select -id as id from t order by id                                         => id/-3/-2/-1
          select id from (select * from t order by id desc) limit 1                   => id/3
          select string_agg(name, '+') s from (select * from t order by id desc)      => s/12+Bob+ann
          select date_trunc('month', day) date, q.time from (select cast('2024-02-03' as date) day, 1 as time) q => date,time/2024-02-01,1
          select count(*) n from t a join t b using (id) where a.id in (1, 2)         => n/2
          """)
  void aQueryGivesItsRows(String query, String rows) {
    run(query).succeeded();

    assertThat(bench.read("out.csv")).isEqualTo(rows.replace('/', '\n') + "\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '~',
      textBlock =
          """
          select TO_DATE(name) from t                   => ann
          select TO_TIMESTAMP('2024-01-31 0' || id, 'yyyy-MM-dd hh') from t => HH
          select 9223372036854775807 + id from t        => int64
          select (select id from t) from t              => gives 3 rows
          select cast(amount * 100 as tinyint) from t   => 250
          """)
  void badDataFailsTheRun(String query, String mention) {
    run(query).failed(1, "q: ", mention);

    assertThat(bench.files()).doesNotContain("out.csv");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void badDataFollowsOnError(boolean isPlannedLate) {
    bench
        .run(
            """
            steps:
              - read: {path: in.csv, types: {id: int32}}
              - {id: t, %s}
              - {id: q, sql: "select id, cast(name as int) as n from t", on-error: reject}
              - write: out.csv
              - {from: q.rejects, sort: [id]}
              - select: [id, Name]
              - write: bad.csv
            """
                .formatted(isPlannedLate ? "auto-field: [amount]" : "filter: id > 0"))
        .succeeded();

    assertThat(bench.read("out.csv")).isEqualTo("id,n\n3,12\n");
    assertThat(bench.read("bad.csv")).isEqualTo("id,Name\n1,ann\n2,Bob\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '~',
      textBlock =
          """
          select nme from t                       => 5:14 => Name
          select id from u                        => 5:22 => unknown table
          select id, count(*) from t              => 5:14 => GROUP BY
          select lenght(name) from t              => 5:14 => LENGTH
          select id from t where name > 1         => 5:   => text
          select id, from t                       => 5:   => comma
          drop view t                             => 5:7  => sql takes a query
          select 1; select 2                      => 5:   => one statement
          select * from t pivot (sum(id) for name in ('a')) => 5: => the step pivot
          select * from t unpivot (v for c in (id)) => 5: => the step unpivot
          select amount::numeric from t           => 5:   => decimal(12,2)
          select listagg(name), string_agg(name, ',' order by id) from t => 5: => share their order
          select array[id] from t                 => 5:   => not supported
          """)
  void aMistakePointsIntoTheQuery(String query, String place, String advice) {
    run(query).failed(2, "job.yaml:" + place, advice);
  }
}
