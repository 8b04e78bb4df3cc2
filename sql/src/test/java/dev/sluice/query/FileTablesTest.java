package dev.sluice.query;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.query.front.FileTables;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FileTablesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          select * from 'data/orders.csv'                                    | {orders=data/orders.csv}
          select 'x' from 'a.csv' l, 'it''s.csv' join 'a.csv' on k in ('y', 'z') | {a=a.csv, file=it's.csv}
          select trim(both 'x' from 'y'), s is distinct from 'z' from 'a.csv'    | {a=a.csv}
          select * from ('a.csv' join (select 1, 'x' from 'b/a.csv') on true) | {a=a.csv, a2=b/a.csv}
          with a as (select 1) select * from 'A.csv', a -- from 'c.csv'       | {A2=A.csv}
          select * from 'a.csv' x join (values ('y'), ('z')) v on s is distinct from 'b' | {a=a.csv}
          """)
  void findsTheTextsThatStandForTables(String query, String files) {
    assertThat(FileTables.in(query).files()).hasToString(files);
  }
}
