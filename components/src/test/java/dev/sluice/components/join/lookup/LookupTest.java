package dev.sluice.components.join.lookup;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.testkit.SerialEngine;
import dev.sluice.testkit.Workbench;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LookupTest {
  private static final String JOB =
      """
      steps:
        - {id: rows, read: {path: rows.csv, quoted-empty: text, empty-rows: keep, types: {%s}}}
        - {id: table, read: {path: table.csv, quoted-empty: text, types: {%s}}}
        - {id: found, from: [rows, table], %s}
        - write: out.csv
      """;

  private Workbench bench;

  @BeforeEach
  void open(@TempDir Path folder) {
    bench = new Workbench(folder);
  }

  @Test
  void addsTheColumnsOfTheFirstMatchAndKeepsEveryRow() {
    given("n,code 1,b 2,x 3, 4,a 5,B", "code,n,label ,0,null a,1,first b,2, a,3,second");

    assertThat(lookedUp("", "", "{column: code, add: [label, n], repeats: first}"))
        .isEqualTo("n,code,label,right_n 1,b,,2 2,x,, 3,,, 4,a,first,1 5,B,,");
  }

  @Test
  void replacesWholeValuesInAnyCase() {
    given("n,v 1,ÉTÉ 2,été! 3,ΟΔΟΣ 4,gone", "old,new Été,summer été,later οδος,street GONE,");

    assertThat(
            lookedUp(
                "",
                "",
                "{column: v, find: old, replace-with: new, ignore-case: true, repeats: first}"))
        .isEqualTo("n,v 1,summer 2,été! 3,street 4,");
  }

  @Test
  void replacesEachOccurrenceOfTheFirstPartInTheTableThatIsFound() {
    given(
        "n,v 1,Rd-St-St 2,Rd. 3,st 4,aaa 5,x!x 6,", "old,new \"\",empty St,Street Rd,Road aa,a !,");

    assertThat(lookedUp("", "", "{column: v, find: old, match: part, replace-with: new}"))
        .isEqualTo("n,v 1,Rd-Street-Street 2,Road. 3,st 4,aa 5,xx 6,");
  }

  @Test
  void keepsTheRestOfTheTextWhereAnotherCaseHasAnotherWidth() {
    given("v İİ-KIR-ſȺ-kİr-É", "old,new kir,_");

    assertThat(
            lookedUp(
                "",
                "",
                "{column: v, find: old, match: part, ignore-case: true, replace-with: new}"))
        .isEqualTo("v İİ-_-ſȺ-_-É");
  }

  @Test
  void matchesNumbersByValueAndMakesRoomForTheReplacement() {
    given("v 1 2 3", "old,label,rate 1.0,one,0.5 2.5,other,9.5");

    assertThat(
            lookedUp(
                "v: int8", "old: 'decimal(2,1)'", "{column: v, find: old, replace-with: label}"))
        .isEqualTo("v one 2 3");
    assertThat(
            lookedUp(
                "v: int8",
                "old: double, rate: 'decimal(2,1)'",
                "{column: v, find: old, replace-with: rate}"))
        .isEqualTo("v 0.5 2.0 3.0");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "v,w a,Old b,x a,New | ''        | ''                  | \"Old\" and also \"New\"",
        "v,w z,Old z,        | ''        | ''                  | \"Old\" and also null",
        "v,w a,Old A,New     | ''        | , ignore-case: true | \"A\" in any case",
        "v,w 1.0,Old 1,New   | v: double | ''                  | \"v\" is \"1\""
      })
  void refusesATableWithTwoAnswers(String table, String types, String more, String mention) {
    given("v 1", table);

    assertThatThrownBy(() -> lookedUp(types, types, "{column: v, add: w" + more + "}"))
        .hasMessageContainingAll("repeats: first", mention);
  }

  @Test
  void takesRepeatsThatAgreeInWhatIsTaken() {
    given("v a b c", "v,w,other a,1,x b,,x a,1.0,y b,,y ,2,x ,3,x c,0,x c,-0,x");

    assertThat(lookedUp("", "w: double", "{column: v, add: w}")).isEqualTo("v,w a,1 b, c,0");
  }

  @Test
  void theLastRowCanWin() {
    given("v a ab", "v,w a,1 b,2 a,3 b,4");

    assertThat(lookedUp("", "", "{column: v, add: w, repeats: last}")).isEqualTo("v,w a,3 ab,");
    assertThat(lookedUp("", "", "{column: v, add: w, repeats: last, match: part}"))
        .isEqualTo("v,w a,3 ab,4");
  }

  @Test
  void anEmptyTableMatchesNothing() {
    given("v a", "v,w");

    assertThat(lookedUp("", "", "{column: v, match: part, add: w}")).isEqualTo("v,w a,");
  }

  @Test
  void anUnmatchedRowCanBeADataError() {
    given("n,v 1,a 2,b 3,", "v,w a,A");
    String strict = "lookup: {column: v, replace-with: w, unmatched: error}";

    bench
        .run(JOB.formatted("", "", strict))
        .failed(1, "found", "rows.csv line 3", "\"b\" matches no \"v\" of the table");

    bench
        .run(
            JOB.formatted("", "", "on-error: reject, " + strict)
                + "  - {from: found.rejects, write: bad.csv}")
        .succeeded();
    assertThat(bench.read("out.csv")).isEqualTo("n,v\n1,A\n");
    assertThat(bench.read("bad.csv").lines())
        .hasSize(3)
        .anyMatch(line -> line.startsWith("3,,v,\"null matches no"));

    bench.run(JOB.formatted("", "", "on-error: set-null, " + strict)).succeeded();
    assertThat(bench.read("out.csv")).isEqualTo("n,v\n1,A\n2,\n3,\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "{column: v}                               | replace-with or add",
        "{column: v, add: w, replace-with: w}      | not both",
        "{column: v, find: vv, add: ww}            | \"ww\"",
        "{column: n, find: v, add: w}              | cannot compare",
        "{column: n, add: w, match: part}          | only text has parts",
        "{column: n, replace-with: day}            | use add instead"
      })
  void refusesMistakes(String options, String mention) {
    given("n,v", "n,v,w,day");

    bench
        .validate(JOB.formatted("n: int8", "n: int8, day: date", "lookup: " + options))
        .failed(2, mention);
  }

  @Test
  void takesALargeTableWhichMustFitOnlyForParts() {
    given(
        "v <99999> <100000> <7>",
        IntStream.range(0, 100_000)
            .mapToObj(n -> "<" + n + ">," + n)
            .collect(joining(" ", "v,w ", "")));
    String found = "v,w <99999>,99999 <100000>, <7>,7";
    String job = JOB.formatted("", "", "lookup: {column: v, add: w, match: whole}");

    assertThat(lookedUp("", "", "{column: v, add: w, match: part}")).isEqualTo(found);
    assertThat(SerialEngine.run(bench, job, 1, 1 << 20)).isTrue();
    assertThat(bench.read("out.csv").strip().replace('\n', ' ')).isEqualTo(found);
    assertThatThrownBy(() -> SerialEngine.run(bench, job.replace("whole", "part"), 1, 1 << 20))
        .hasMessageContainingAll("too large", "Match whole values");
  }

  /** Writes the two files, whose lines are parted by spaces here. */
  private void given(String rows, String table) {
    bench.write("rows.csv", rows.replace(' ', '\n')).write("table.csv", table.replace(' ', '\n'));
  }

  private String lookedUp(String rowTypes, String tableTypes, String options) {
    SerialEngine.run(bench, JOB.formatted(rowTypes, tableTypes, "lookup: " + options), 2, 64 << 20);
    return bench.read("out.csv").strip().replace('\n', ' ');
  }
}
