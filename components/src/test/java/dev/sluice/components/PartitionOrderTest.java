package dev.sluice.components;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testkit.Workbench;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * A partition's rows reach its file in two ways, encoded by a subtask or by the commit, and which
 * depends on the values around them. Neither that nor the parallelism may show.
 */
class PartitionOrderTest {
  private static final int FILES = 3;
  private static final int FILE_ROWS = 7000;

  /** It makes each file a split of its own, and is never written. */
  private static final String PADDING = "x".repeat(620);

  /** The union's segments take turns, batch by batch. */
  private static final String JOB =
      """
      steps:
        - read: {path: in/, types: {n: int32, s: int32}}
        - {id: plain, select: [n, s, k]}
        - {id: sorted, sort: [s]}
        - {id: low, from: plain, filter: s < 50}
        - {id: high, from: plain, filter: s >= 50}
        - {id: united, from: [low, high], union: {}}
      """;

  private static final String WRITE_AND_READ =
      """
        - {from: %1$s, write: {path: "OUT/%1$s.%2$s/", partition-by: [k]}}
        - {phase: 1, read: "OUT/%1$s.%2$s/"}
        - write: "OUT/%1$s-%2$s.csv"
      """;

  private static final Map<String, Comparator<Row>> ORDERS =
      Map.of(
          "plain", comparing(Row::n),
          "sorted", comparing(Row::s),
          "united", comparing(row -> row.s() >= 50));

  private static final List<String> FORMATS = List.of("csv", "parquet");

  enum Spread {
    RUNS,
    RANDOM,
    FEW_THEN_MANY
  }

  private record Row(int n, int s, int k) {
    String line() {
      return n + "," + s + "," + (1000 + k);
    }
  }

  static Stream<Arguments> inputs() {
    return Stream.of(3, 40, 300)
        .flatMap(values -> Stream.of(Spread.values()).map(spread -> Arguments.of(values, spread)));
  }

  @ParameterizedTest
  @MethodSource("inputs")
  void eachGetsItsRowsInOrderAndTheSameBytes(int values, Spread spread, @TempDir Path folder)
      throws IOException {
    Random random = new Random(values);
    List<Row> rows =
        IntStream.range(0, FILES * FILE_ROWS)
            .mapToObj(n -> new Row(n, random.nextInt(100), value(n, values, spread, random)))
            .toList();
    Workbench bench = new Workbench(folder);
    for (int file = 0; file < FILES; file++) {
      bench.write(
          "in/" + file + ".csv",
          rows.subList(file * FILE_ROWS, (file + 1) * FILE_ROWS).stream()
              .map(row -> row.line() + "," + PADDING + "\n")
              .collect(joining("", "n,s,k,padding\n", "")));
    }
    StringBuilder job = new StringBuilder(JOB);
    for (String source : ORDERS.keySet()) {
      FORMATS.forEach(format -> job.append(WRITE_AND_READ.formatted(source, format)));
    }

    for (String cores : List.of("1", "3")) {
      bench.run(job.toString().replace("OUT", cores), "--parallelism", cores).succeeded();
    }

    ORDERS.forEach(
        (source, order) -> {
          List<String> expected =
              rows.stream().sorted(comparing(Row::k).thenComparing(order)).map(Row::line).toList();
          for (String format : FORMATS) {
            assertThat(bench.read("3/%s-%s.csv".formatted(source, format)).lines().skip(1).toList())
                .as("%s as %s", source, format)
                .isEqualTo(expected);
          }
        });
    assertThat(digests(folder.resolve("3"))).containsExactlyEntriesOf(digests(folder.resolve("1")));
  }

  private static int value(int n, int values, Spread spread, Random random) {
    return switch (spread) {
      case RUNS -> n / 68 % values;
      case RANDOM -> random.nextInt(values);
      case FEW_THEN_MANY -> random.nextInt(n % FILE_ROWS < FILE_ROWS / 2 ? 2 : values);
    };
  }

  private static Map<Path, String> digests(Path folder) throws IOException {
    Map<Path, String> digests = new TreeMap<>();
    try (Stream<Path> paths = Files.walk(folder)) {
      for (Path file : paths.filter(Files::isRegularFile).toList()) {
        digests.put(folder.relativize(file), DigestUtils.sha256Hex(Files.readAllBytes(file)));
      }
    }
    return digests;
  }
}
