package dev.sluice.connectors.file.grid;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.batch.BytesVector;
import dev.sluice.batch.Vector;
import dev.sluice.format.TableFile;
import dev.sluice.option.Default;
import dev.sluice.option.Doc;
import dev.sluice.option.Inline;
import dev.sluice.option.Neutral;
import dev.sluice.option.Option;
import dev.sluice.option.Verbatim;
import java.io.Serializable;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The options of {@code read} for a table in a grid of cells, as CSV and sheets are. */
public record GridOptions(
    @Doc(
            "Whether a row names the columns, or how many rows to join into names. By default"
                + " true, or false if columns or widths is set.")
        @Nullable HeaderRows header,
    @Inline NamedColumns named,
    @Doc(
            "How many records to drop from the start, empty ones included. By default title lines"
                + " are found and dropped.")
        @Nullable Integer skip,
    @Default("0")
        @Doc("How many records to drop below the header, such as a row of units. Empty ones count.")
        int skipAfterHeader,
    @Neutral("0")
        @Doc(
            "How many records to drop from the end, empty ones included. Without it, a totals row"
                + " or notes below the table stop the run; 0 keeps them as data.")
        @Nullable Integer skipLast,
    @Doc(
            "Whether a row that repeats the header is skipped, or kept as data. Without it, such a"
                + " row stops the run.")
        @Nullable RepeatedHeader repeatedHeader,
    @Default("[]") @Doc("Texts that mean null, such as NA. An empty field always does.") @Verbatim
        List<String> nulls,
    @Default("'null'") @Doc("Whether a field of just two quotes is null or empty text.")
        QuotedEmpty quotedEmpty,
    @Default("skip")
        @Doc(
            "Whether a line of only delimiters and spaces is skipped, or kept as nulls. In CSV,"
                + " skip-bare skips only a line with no character, and reads the others as data.")
        EmptyRows emptyRows,
    @Default("error")
        @Doc("Whether a row with too few fields is an error, or is padded with nulls.")
        ShortRows shortRows)
    implements Serializable {

  /** What a cell of empty text is, which CSV spells {@code ""}. */
  public enum QuotedEmpty {
    NULL,
    TEXT
  }

  /** What becomes of a row that holds nothing but spaces. */
  public enum EmptyRows {
    SKIP,
    KEEP,
    SKIP_BARE
  }

  /** What becomes of a row that spells the header again. */
  public enum RepeatedHeader {
    SKIP,
    KEEP
  }

  /** What becomes of a row with too few fields. */
  public enum ShortRows {
    ERROR,
    PAD
  }

  /** Refuses counts that no file can have. */
  public GridOptions {
    if ((skipLast != null && skipLast < 0) || (skip != null && skip < 0) || skipAfterHeader < 0) {
      throw new IllegalArgumentException(
          "skip, skip-after-header and skip-last cannot be negative");
    }
  }

  public int headerRows() {
    return header != null ? header.count() : named.columns().isEmpty() ? 1 : 0;
  }

  /** Names for the columns, or none. */
  public List<String> columns() {
    return named.names();
  }

  public int lastRecordsToSkip() {
    return Objects.requireNonNullElse(skipLast, 0);
  }

  public int recordsToSkip() {
    return Objects.requireNonNullElse(skip, 0);
  }

  /**
   * Makes the listed spellings null, in the column's own array of nulls. The result tells later
   * steps if there is no null at all.
   */
  public BytesVector markNulls(BytesVector column, int size) {
    byte[] data = column.data();
    boolean[] isNull = column.nulls();
    int[] starts = column.starts();
    int[] ends = column.ends();
    for (String text : nulls) {
      byte[] spelling = text.getBytes(UTF_8);
      for (int row = 0; row < size; row++) {
        isNull[row] |=
            ends[row] - starts[row] == spelling.length
                && Arrays.equals(data, starts[row], ends[row], spelling, 0, spelling.length);
      }
    }
    return Arrays.equals(isNull, 0, size, Vector.NO_NULLS, 0, size)
        ? column.withNulls(Vector.NO_NULLS)
        : column;
  }

  /**
   * These options as {@link TableFile#options} gives them.
   *
   * @param skipped how many records were found to lie above the table
   */
  public Map<String, Object> pinned(long skipped) {
    Map<String, Object> options = new LinkedHashMap<>();
    options.put("header", headerRows() > 1 ? headerRows() : (Object) (headerRows() > 0));
    putIfUnusual(options, "columns", columns(), List.of());
    options.put("skip", skipped);
    putIfUnusual(options, "skip-after-header", skipAfterHeader, 0);
    if (skipLast != null) {
      options.put("skip-last", skipLast);
    }
    if (repeatedHeader != null) {
      options.put("repeated-header", Option.spelling(repeatedHeader.name()));
    }
    putIfUnusual(options, "nulls", nulls, List.of());
    putIfUnusual(options, "quoted-empty", Option.spelling(quotedEmpty.name()), "null");
    putIfUnusual(options, "empty-rows", Option.spelling(emptyRows.name()), "skip");
    return options;
  }

  /** Pins an option unless it has its default value. */
  public static void putIfUnusual(
      Map<String, Object> options, String name, Object value, Object usual) {
    if (!value.equals(usual)) {
      options.put(name, value);
    }
  }

  public GridOptions withColumns(NamedColumns names) {
    return new GridOptions(
        header,
        names,
        skip,
        skipAfterHeader,
        skipLast,
        repeatedHeader,
        nulls,
        quotedEmpty,
        emptyRows,
        shortRows);
  }

  public GridOptions withHeader() {
    return new GridOptions(
        new HeaderRows(1),
        named,
        skip,
        skipAfterHeader,
        skipLast,
        repeatedHeader,
        nulls,
        quotedEmpty,
        emptyRows,
        shortRows);
  }

  public GridOptions withSkip(int records) {
    return new GridOptions(
        header,
        named,
        records,
        skipAfterHeader,
        skipLast,
        repeatedHeader,
        nulls,
        quotedEmpty,
        emptyRows,
        shortRows);
  }
}
