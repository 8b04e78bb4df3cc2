package dev.sluice.connectors.file.grid;

import dev.sluice.failure.Wording;
import dev.sluice.format.InputFile;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * The first rows of a grid, from which its preamble and its header are found. They are those that
 * {@code skip} leaves and that are not empty.
 *
 * @param isMarked whether Sluice wrote the first row as the header, so that nothing is in doubt
 * @param notices is told what was found that the options do not say
 */
public record TableHead(
    InputFile input,
    List<GridRow> rows,
    GridOptions options,
    boolean isMarked,
    Consumer<String> notices) {
  private static final int ROWS_OF_DATA = 50;
  private static final int ENOUGH_BYTES = 1 << 20;

  /** Whether so many rows, of that size together, are enough to go by. */
  public static boolean isEnough(int rows, long bytes, GridOptions options) {
    int rowsOfData = rows - options.headerRows() - options.skipAfterHeader();
    return rowsOfData >= ROWS_OF_DATA || (rowsOfData > 1 && bytes >= ENOUGH_BYTES);
  }

  /**
   * How many of the rows are titles, comments or other details. A job that sets {@code skip} has
   * said so itself.
   *
   * @param delimiterIsSure whether a delimiter in a line is unlikely to be just part of a value
   * @throws RunFailure if the first row may as well be the header
   */
  public int countTitles(boolean delimiterIsSure) {
    if (options.skip() != null || options.headerRows() == 0 || isMarked) {
      return 0;
    }
    Preamble titles = Preamble.find(rows, options.headerRows(), delimiterIsSure);
    if (titles.count() == 0) {
      return 0;
    }
    GridRow first = rows.get(0);
    GridRow header = rows.get(titles.count());
    String title = Wording.quote(first.label());
    if (!titles.certain()) {
      String ifHeader =
          first.cells().size() == 1 && header.cells().size() > 1
              ? "if it names the only column, set delimiter to a character that the file lacks"
              : "if it is the header, set skip: 0";
      throw input.failureAt(
          first.line(),
          "%s could be a title or the header; if the header is line %s, set skip: %s; %s; %s"
              .formatted(
                  title, header.line(), header.recordsAbove(), ifHeader, HeaderCheck.SEVERAL_ROWS));
    }
    notices.accept(
        "passed over %s, starting with %s; the header is line %s"
            .formatted(Wording.count(titles.count(), "title line"), title, header.line()));
    return titles.count();
  }

  /** Fails if the rows below the titles are only a part of the header, or may not start with it. */
  public void checkHeader(int titles) {
    List<GridRow> table = rows.subList(titles, rows.size());
    if (!table.isEmpty() && table.size() < options.headerRows()) {
      throw input.failureAt(
          table.get(0).line(),
          "the file ends within the " + options.headerRows() + " rows of its header");
    }
    if (options.headerRows() == 1 && !table.isEmpty() && !isMarked) {
      HeaderCheck.of(
              Stream.concat(Stream.of(table.get(0)), table.stream().skip(rowsAboveBody(titles)))
                  .toList(),
              options)
          .ifPresent(
              unclear -> {
                throw input.failureAt(unclear.line(), unclear.problem());
              });
    }
  }

  /** How many records lie above the table, empty ones included. */
  public long recordsAbove(int titles) {
    return titles > 0 ? rows.get(titles).recordsAbove() : options.recordsToSkip();
  }

  /** How many of the rows below the titles are the header, or are dropped after it. */
  public int rowsAboveBody(int titles) {
    List<GridRow> table = rows.subList(titles, rows.size());
    int header = Math.min(options.headerRows(), table.size());
    long last = header == 0 ? -1 : table.get(header - 1).recordsAbove() + options.skipAfterHeader();
    return (int) table.stream().takeWhile(row -> row.recordsAbove() <= last).count();
  }

  /** Fails if the first row, which should be data, looks like a title or a header. */
  public void requireData() {
    if (rows.size() < 2 || rows.get(0).looksLikeData()) {
      return;
    }
    List<GridRow> data = rows.subList(Math.min(rows.size() - 1, 3), rows.size());
    if (rows.get(1).afterGap()
        || rows.get(0).namesFiguresIn(data)
        || (rows.get(0).isLone() && data.stream().allMatch(GridRow::looksLikeData))) {
      throw input.failureAt(
          rows.get(0).line(),
          Wording.quote(rows.get(0).label())
              + " looks like a title or a header; set skip to the number of lines above the data,"
              + " which may be 0");
    }
  }

  /** Fails if a row above a header has the form of the one below it, and so may be data. */
  public static void requireTitlesAbove(GridRow header, List<GridRow> rows, InputFile input) {
    int index = rows.indexOf(header);
    GridRow data = rows.get(Math.min(index + 1, rows.size() - 1));
    for (GridRow row : rows.subList(0, index)) {
      if (data.looksLikeData()
          ? data.columnsWithFigures().anyMatch(row::hasFigureIn)
          : row.filled().count() >= data.filled().count() && !row.isLone() && !header.afterGap()) {
        throw input.failureAt(
            row.line(),
            "it may be data, but the header is line %s; set skip to the number of lines above the data, which may be 0"
                .formatted(header.line()));
      }
    }
  }
}
