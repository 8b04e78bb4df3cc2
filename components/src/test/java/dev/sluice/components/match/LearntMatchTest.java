package dev.sluice.components.match;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.testkit.SerialEngine;
import dev.sluice.testkit.Workbench;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code fuzzy-match} with no {@code threshold}. */
class LearntMatchTest {
  private static final String ALL = "[given, family, born, street, town, zip]";
  private static final String JOB = "steps: [read: in.csv, fuzzy-match: %s, write: out.csv]";

  private final People people = new People(7);
  private Workbench bench;

  /** Over pairs of rows. */
  private record Pairs(long found, long right, long wanted) {
    double f1() {
      return 2.0 * right / (found + wanted);
    }
  }

  @BeforeEach
  void open(@TempDir Path folder) {
    bench = new Workbench(folder);
  }

  private List<String[]> matched(String options, String csv) {
    bench.write("in.csv", csv).run(JOB.formatted(options)).succeeded();
    return bench.read("out.csv").lines().skip(1).map(line -> line.split(",", -1)).toList();
  }

  private Pairs pairs(String options, List<String[]> rows) {
    List<String[]> out = matched(options, People.csv(rows));
    return new Pairs(
        pairsBy(out, row -> row[7]),
        pairsBy(out, row -> row[7] + row[0]),
        pairsBy(out, row -> row[0]));
  }

  private static long pairsBy(List<String[]> rows, Function<String[], String> key) {
    return rows.stream().collect(groupingBy(key, counting())).values().stream()
        .mapToLong(size -> size * (size - 1) / 2)
        .sum();
  }

  private String groups(String options, String... lines) {
    return matched(options, String.join("\n", lines)).stream()
        .map(row -> row[row.length - 2])
        .collect(joining(" "));
  }

  /** The last is past the size at which training takes all rows. */
  @ParameterizedTest
  @ValueSource(ints = {300, 3000, 45_000})
  void findsDuplicatesAndKeepsHouseholdsApart(int count) {
    assertThat(pairs(ALL, people.withDuplicates(count, 4)).f1()).isGreaterThan(0.97);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        ALL,
        "[given, family, street, town, zip]",
        "[given, family]",
        "[given, town, zip]"
      })
  void linksNextToNothingWhereThereAreNoDuplicates(String columns) {
    assertThat(pairs(columns, people.distinct(6000)).found()).isLessThan(6);
  }

  @Test
  void thoseWhoShareAHomeAndASurnameStayApartWithTheirNamesInOneColumn() {
    List<String[]> rows = people.withDuplicates(3000, 10);
    rows.forEach(row -> row[1] += " " + row[2]);
    Pairs pairs = pairs("[given, street, town, zip]", rows);
    assertThat(pairs.found() - pairs.right()).isLessThan(30);
    assertThat(pairs.right()).isGreaterThan(200);
  }

  @Test
  void thoseWhoHaveMovedAreFound() {
    List<String[]> rows = people.distinct(3000);
    for (int index = 0; index < 300; index++) {
      String[] moved = rows.get(index).clone();
      System.arraycopy(rows.get(2999 - 7 * index), 4, moved, 4, 3);
      moved[4] = "1" + moved[4];
      rows.add(moved);
    }
    assertThat(pairs(ALL, rows).f1()).isGreaterThan(0.97);
  }

  @ParameterizedTest
  @ValueSource(ints = {60, 3000})
  void codesThatCountUpAreNoTypos(int count) {
    String csv =
        IntStream.range(0, count)
            .mapToObj(
                id -> "SKU%06d,user%d@example.com,%d,Acme Corp\n".formatted(id, id, 7_000_000 + id))
            .collect(joining("", "a,b,c,d\n", ""));
    assertThat(matched("[a, b, c, d]", csv)).allMatch(row -> row[5].isEmpty());
  }

  @Test
  void rowsWithNoOrderNeedNoTypes() {
    bench.write("in.csv", "id,v\n11,ana\n109,Ana\n");
    bench
        .run(
            "steps: [{id: a, read: in.csv}, {from: [a, a], join: [id]}, fuzzy-match: v, select:"
                + " [match_group], write: out.csv]")
        .succeeded();
    assertThat(bench.read("out.csv")).isEqualTo("match_group\n1\n1\n");
  }

  @Test
  void oneColumnOfNamesIsWeakEvidence() {
    List<String[]> rows = people.distinct(6000);
    rows.forEach(row -> row[1] += " " + row[2]);
    assertThat(pairs("given", rows).found()).isLessThan(6);
  }

  @Test
  void aTypoInAnyOneColumnLosesNoMatchEvenBesideAHugeBlock() {
    List<String[]> rows = people.distinct(4000);
    rows.subList(2000, 4000).forEach(row -> row[4] = "unknown");
    for (int index = 0; index < 600; index++) {
      String[] copy = rows.get(index).clone();
      copy[1 + index % 6] = people.typo(copy[1 + index % 6]);
      rows.add(copy);
    }
    assertThat(pairs(ALL, rows)).isEqualTo(new Pairs(600, 600, 600));
  }

  @Test
  void aRareValueCountsForMoreAndARepeatedColumnForNothing() {
    List<String[]> rows = people.withDuplicates(1000, 3);
    IntStream.range(0, 200).forEach(index -> rows.get(index * 3 + 1)[2] = "smith");
    rows.forEach(row -> row[6] = row[2]);
    rows.add(new String[] {"x", "ann", "smith", "", "", "", "smith"});
    rows.add(new String[] {"x", "anne", "smith", "", "", "", "smith"});
    rows.add(new String[] {"y", "uta", "zwicky", "", "", "", "zwicky"});
    rows.add(new String[] {"y", "utta", "zwicky", "", "", "", "zwicky"});
    List<Double> scores = new ArrayList<>();
    for (String columns :
        List.of("[given, family, born, street]", "[given, family, born, street, zip]")) {
      List<String[]> out =
          matched("{columns: " + columns + ", probability: 0.001}", People.csv(rows));
      scores.add(Double.valueOf(out.get(rows.size() - 3)[8]));
      scores.add(Double.valueOf(out.get(rows.size() - 1)[8]));
    }
    assertThat(scores.get(0)).isLessThan(0.9);
    assertThat(scores.get(1)).isGreaterThan(0.9);
    assertThat(scores.get(2)).isCloseTo(scores.get(0), within(0.05));
  }

  @Test
  void aRowThatIsHalfOfEachDoesNotJoinTwoGroups() {
    List<String[]> rows = people.withDuplicates(1000, 2);
    String[] one = rows.get(0);
    String[] other = rows.get(500);
    rows.add(new String[] {"x", one[1], one[2], one[3], other[4], other[5], other[6]});
    rows.add(new String[] {"x", other[1], other[2], other[3], "", "", ""});
    rows.add(new String[] {"x", one[1], "", other[3], other[4], "", ""});
    List<String[]> out = matched("{columns: " + ALL + ", probability: 0.5}", People.csv(rows));
    assertThat(out.get(0)[7]).isEqualTo(out.get(1000)[7]).isNotEqualTo(out.get(500)[7]);
  }

  @Test
  void fewRowsAreLinkedOnlyIfNearlyCertain() {
    assertThat(
            groups(
                "name",
                "name",
                "Søren",
                "Jane Smith",
                "SOREN ",
                "John Smith",
                "Jon Smith",
                "C++",
                "C#"))
        .isEqualTo("1 2 1 3 4 5 6");
    assertThat(
            groups(
                "[name, street, born, phone]",
                "name,street,born,phone",
                "John Smith,12 High Street,1980-02-03,020 7946 0018",
                "Jane Smith,12 High Street,1980-02-03,020 7946 0018",
                "Smith John,12 High St.,3 Feb 1980,+44 20 7946 0018",
                "Jon Smith,12 high street,02/03/1980,02079460018",
                "John Smith,14 High Street,1980-02-03,020 7946 0018",
                "John Smith,,,",
                "John Smith,,,"))
        .isEqualTo("1 2 1 1 3 4 5");
    assertThat(
            groups(
                "[name, street, note]",
                "name,street,note",
                "Jo Marsh,«Elm» Row #4,",
                "Jo Marsch,Elm Row 4,",
                "Al,Oslo,",
                "Al,Oslo,",
                "Bo,Oslo,x"))
        .isEqualTo("1 1 2 2 3");
    assertThat(
            groups(
                "[name, at]",
                "name,at",
                "Jo Marsh,2024-01-05 08:00:00",
                "Jo Marsh,2024-01-05 17:45:10"))
        .isEqualTo("1 2");
    assertThat(groups("[name, born]", "name,born", "Jo Marsh,1975-10-13", "Jo Marsh,10/13/75"))
        .isEqualTo("1 1");
    assertThat(groups("phone", "phone", "0971 272 3135", "09712723135")).isEqualTo("1 1");
    assertThat(groups("name", "name")).isEmpty();
  }

  @Test
  void onlyRowsOfOneBlockAreLinked() {
    assertThat(
            groups(
                "{columns: v, block-by: zip}", "zip,v", "2,ana", "1,ana", ",ana", "2,Ana.", ",ana"))
        .isEqualTo("1 2 3 1 4");
  }

  @Test
  void parallelismMemoryAndTheReportMakeNoDifference() {
    bench.write("in.csv", People.csv(people.withDuplicates(3000, 3)));
    String reporting = JOB.formatted("{columns: " + ALL + ", report: r.json}");
    SerialEngine.run(bench, JOB.formatted(ALL), 1, 64 << 20);
    String rows = bench.read("out.csv");
    SerialEngine.run(bench, reporting, 2, 64 << 20);
    String report = bench.read("r.json");
    SerialEngine.run(bench, reporting, 5, 256 << 10);
    assertThat(bench.read("out.csv")).isEqualTo(rows);
    assertThat(bench.read("r.json")).isEqualTo(report);
  }

  @Test
  void theReportExplainsLinksAndKeepsValuesAsText() {
    List<String[]> rows = people.withDuplicates(500, 2);
    rows.forEach(row -> row[5] = "<b>" + row[5]);
    pairs("{columns: " + ALL + ", report: [r.html, r.json]}", rows);
    JsonNode report = bench.readJson("r.json");
    JsonNode weakest = report.at("/just-linked/0");
    double bits = report.at("/model/prior-bits").asDouble();
    for (JsonNode column : weakest.get("columns")) {
      bits += column.get("bits").asDouble();
    }
    assertThat(1 / (1 + Math.pow(2, -bits)))
        .isCloseTo(weakest.get("probability").asDouble(), within(1e-5))
        .isGreaterThan(0.9);
    assertThat(report.at("/model/fields/2/kind").asText()).isEqualTo("dates");
    assertThat(report.get("limits").findValues("links").stream().map(JsonNode::asLong))
        .isSortedAccordingTo(Comparator.reverseOrder());
    assertThat(bench.read("r.html"))
        .contains("The weakest links", "&lt;b&gt;")
        .doesNotContain("<b>");
  }

  @Test
  void linksTwoTablesWithThePortsOfAJoin() {
    List<String[]> all = people.distinct(2500);
    List<String[]> left = new ArrayList<>(all.subList(0, 2000));
    left.add(all.get(1500));
    List<String[]> right = all.subList(1500, 2500).stream().map(String[]::clone).toList();
    right.forEach(row -> row[2] = people.typo(row[2]));
    bench.write("a.csv", People.csv(left)).write("b.csv", People.csv(right));
    bench
        .run(
            """
            steps:
              - {id: a, read: a.csv}
              - {id: b, read: b.csv}
              - {id: m, from: [a, b], fuzzy-match: {columns: %s, report: r.html}}
              - write: joined.csv
              - {from: m.left-only, write: left.csv}
              - {from: m.right-only, write: right.csv}
            """
                .formatted(ALL))
        .succeeded();
    assertThat(bench.read("joined.csv"))
        .startsWith(People.HEADER + ",right_person,")
        .contains(",right_zip,match_score\n");
    assertThat(
            bench
                .read("joined.csv")
                .lines()
                .skip(1)
                .map(line -> line.split(","))
                .map(row -> row[0] + row[7]))
        .containsExactlyElementsOf(left.stream().skip(1500).map(row -> row[0] + row[0]).toList());
    assertThat(bench.read("left.csv")).isEqualTo(People.csv(left.subList(0, 1500)));
    assertThat(bench.read("right.csv")).isEqualTo(People.csv(right.subList(500, 1000)));
  }
}
