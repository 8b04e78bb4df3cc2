package dev.sluice.components;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testkit.Workbench;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WriteQuotingTest {
  private static final String ROWS =
      """
      steps:
      - rows: {columns: [a, n], values: [['é "x",', 1], [null, null], [Total, 1]], types: {n: int32}}
      """;

  @TempDir Path folder;

  @Test
  void quotesAllFieldsOrNone() throws IOException {
    Workbench bench = new Workbench(folder);
    bench
        .run(
            ROWS
                + """
                - write: {path: all.csv, quoting: all, line-end: crlf}
                - write: {path: none.csv, quoting: none, header: false, encoding: ISO-8859-1}
                """)
        .succeeded();
    assertThat(bench.read("all.csv"))
        .isEqualTo("\"a\",\"n\"\r\n\"é \"\"x\"\",\",\"1\"\r\n\"\",\"\"\r\n\"Total\",\"1\"\r\n");
    assertThat(Files.readString(folder.resolve("none.csv"), ISO_8859_1))
        .isEqualTo("é \"x\",,1\n,\nTotal,1\n");
  }

  @Test
  void refusesWhatItWouldNotDo() {
    Workbench bench = new Workbench(folder);
    bench.validate(ROWS + "- write: {path: a.csv, line-end: crlf}").failed(2, "needs quoting");
    bench
        .validate(ROWS + "- write: {path: a.csv, quoting: all, encoding: utf-8-bom}")
        .failed(2, "formulas: keep");
  }
}
