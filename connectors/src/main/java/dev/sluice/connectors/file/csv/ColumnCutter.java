package dev.sluice.connectors.file.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.batch.AbsentVector;
import dev.sluice.batch.BytesVector;
import dev.sluice.batch.Origin;
import dev.sluice.batch.Selection;
import dev.sluice.batch.Vector;
import dev.sluice.connectors.file.grid.GridOptions;
import dev.sluice.connectors.file.grid.RepeatedHeaders;
import dev.sluice.connectors.file.grid.TableTail;
import dev.sluice.connectors.file.text.Utf8Validator;
import dev.sluice.failure.Wording;
import dev.sluice.format.Records;
import dev.sluice.format.Records.Flaw;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes columns of text from one run of records, as slices of the buffer that they lie in. */
final class ColumnCutter {
  private final CsvFile file;
  private final CsvOptions options;
  private final FieldSyntax syntax;
  private final RecordParser parser;
  private final RecordIndex index;
  private final Origin origin;
  private final byte[] data;
  private final int size;
  private final int width;
  private final List<Flaw> flaws = new ArrayList<>();

  /** How many fields of each record are values. Its further columns are null. */
  private final int[] valueCounts;

  /** Whether every record is a row with just one field for each column. */
  private boolean isRegular = true;

  /** The records as they were before any field was unescaped in place, and where they start. */
  private byte[] original;

  private int originalOffset;

  /** The records that are empty or repeat the header, if any are. */
  private boolean @Nullable [] notData;

  private int repeatedHeaders;

  ColumnCutter(CsvFile file, CsvRecordReader reader, RecordParser parser) {
    this.parser = parser;
    this.file = file;
    options = file.csv();
    syntax = new FieldSyntax(file.dialect());
    index = reader.index();
    origin = reader.origin();
    data = reader.data();
    original = data;
    size = index.records();
    width = file.names().size();
    valueCounts = new int[size];
  }

  /** Cuts out the needed columns, and finds the flaws in all of them. */
  Records cut(BitSet needed) {
    Selection rows = countValues();
    @Nullable BytesVector[] slices = new BytesVector[width];
    needed.stream().forEach(column -> slices[column] = slice(column));
    if (!index.isAscii()) {
      findBadBytes(slices);
    }
    unescape(slices);
    List<Vector> columns = new ArrayList<>(width);
    for (BytesVector column : slices) {
      columns.add(column == null ? AbsentVector.INSTANCE : options.grid().markNulls(column, size));
    }
    return new Records(columns, size, rows, origin, flaws, this::recordText);
  }

  /** Checks the shape of each record, and returns those that are rows. */
  private Selection countValues() {
    HeaderLines header = file.header();
    boolean[] skipped = null;
    boolean skipsOnlyBare = options.grid().emptyRows() == GridOptions.EmptyRows.SKIP_BARE;
    for (int row = 0; row < size; row++) {
      int count = index.width(row);
      int start = index.recordStart(row);
      boolean isBlank =
          skipsOnlyBare
              ? start == index.recordEnd(row)
              : syntax.isBlank(data, start, index.recordEnd(row));
      if (isBlank || (header.mayStartAt(data, start) && isRepeatedHeader(row))) {
        count = 0;
        isRegular = false;
        notData = with(notData, row);
        if (!isBlank || options.grid().emptyRows() != GridOptions.EmptyRows.KEEP) {
          skipped = with(skipped, row);
        }
      } else if (count != width) {
        count = valuesOfRagged(row, count);
        isRegular = false;
      }
      valueCounts[row] = count;
    }
    return without(skipped);
  }

  private boolean[] with(boolean @Nullable [] flags, int row) {
    boolean[] set = flags == null ? new boolean[size] : flags;
    set[row] = true;
    return set;
  }

  private Selection without(boolean @Nullable [] flags) {
    return flags == null ? Selection.first(size) : Selection.first(size).where(flags, false);
  }

  private boolean isRepeatedHeader(int row) {
    if (!file.header().isRepeatedBy(data, index.recordStart(row), index.recordEnd(row), parser)) {
      return false;
    }
    RepeatedHeaders.requireSkipped(file.input(), origin.line(row), options.grid());
    repeatedHeaders++;
    return true;
  }

  /** How many of the records that were cut are copies of the header. */
  int repeatedHeaders() {
    return repeatedHeaders;
  }

  /** Leaves the last of the records that were cut with a tail. */
  void addTo(TableTail tail) {
    Selection filled = without(notData);
    int first =
        filled.isEmpty() ? size : filled.slots()[Math.max(0, filled.size() - TableTail.ROWS)];
    int[] bounds = new int[2 * (size - first)];
    for (int row = first; row < size; row++) {
      bounds[2 * (row - first)] = index.recordStart(row) - originalOffset;
      bounds[2 * (row - first) + 1] = index.recordEnd(row) - originalOffset;
    }
    tail.add(
        size,
        filled,
        data.length,
        (slot, above, afterGap) ->
            parser
                .parse(original, bounds[2 * (slot - first)], bounds[2 * (slot - first) + 1])
                .row(above, origin.line(slot), afterGap));
  }

  private int valuesOfRagged(int row, int count) {
    if (count < width && options.grid().shortRows() == GridOptions.ShortRows.PAD) {
      return count;
    }
    if (count > width && surplusIsEmpty(row, count)) {
      return width;
    }
    if (count > width && file.input() instanceof DelimitedLines) {
      String reason =
          "the line is longer than widths adds up to: %s follows the last column, %s; widen a column or add one"
              .formatted(
                  Wording.quote(
                      parser
                          .parse(
                              original,
                              index.fieldStart(row, width) - originalOffset,
                              index.recordEnd(row) - originalOffset)
                          .cells()
                          .get(0)),
                  Wording.quote(file.names().get(width - 1)));
      flaws.add(new Flaw(row, "", null, reason, false));
      return 0;
    }
    String reason =
        "the row has %s where %s: %s; %s"
            .formatted(
                Wording.count(count, "field"),
                file.expectedWidth(),
                whereItGoesWrong(row, count),
                count < width
                    ? "short-rows: pad fills it with nulls, and skip-last drops a footer"
                    : "quote values that hold the delimiter, or check delimiter, skip and columns");
    flaws.add(new Flaw(row, "", null, reason, false));
    return 0;
  }

  private String whereItGoesWrong(int row, int count) {
    return count < width
        ? "it ends with %s, before column %s"
            .formatted(
                Wording.quote(fieldText(row, count - 1)), Wording.quote(file.names().get(count)))
        : "%s follows the last column, %s"
            .formatted(
                Wording.quote(originalText(index.fieldStart(row, width), index.recordEnd(row))),
                Wording.quote(file.names().get(width - 1)));
  }

  private boolean surplusIsEmpty(int row, int count) {
    for (int column = width; column < count; column++) {
      if (!syntax.isEmpty(data, index.fieldStart(row, column), index.fieldEnd(row, column))) {
        return false;
      }
    }
    return true;
  }

  private BytesVector slice(int column) {
    int[] starts = new int[size];
    int[] ends = new int[size];
    boolean[] nulls = new boolean[size];
    if (isRegular) {
      index.copyColumn(column, starts, ends, nulls);
    } else {
      for (int row = 0; row < size; row++) {
        if (column < valueCounts[row]) {
          starts[row] = index.fieldStart(row, column);
          ends[row] = index.fieldEnd(row, column);
        }
      }
      markEmpty(starts, ends, nulls);
    }
    if (index.mayHaveQuotes()) {
      dropQuotes(starts, ends, nulls);
    }
    return new BytesVector(data, starts, ends, nulls);
  }

  private static void markEmpty(int[] starts, int[] ends, boolean[] nulls) {
    for (int row = 0; row < nulls.length; row++) {
      nulls[row] = starts[row] == ends[row];
    }
  }

  private void dropQuotes(int[] starts, int[] ends, boolean[] nulls) {
    boolean emptyIsNull = options.grid().quotedEmpty() == GridOptions.QuotedEmpty.NULL;
    for (int row = 0; row < nulls.length; row++) {
      if (syntax.quoteLength(data, starts[row]) != 0 && !nulls[row]) {
        nulls[row] = ++starts[row] == --ends[row] && emptyIsNull;
      }
    }
  }

  private void findBadBytes(@Nullable BytesVector[] slices) {
    if (Utf8Validator.isValid(data, index.recordStart(0), index.end())) {
      return;
    }
    for (int row = 0; row < size; row++) {
      for (int column = 0; column < valueCounts[row]; column++) {
        if (!Utf8Validator.isValid(
            data, index.fieldStart(row, column), index.fieldEnd(row, column))) {
          addFlaw(row, column, file.text().badBytes(), true, slices[column]);
        }
      }
    }
  }

  private void unescape(@Nullable BytesVector[] slices) {
    int[] fields = index.awkwardFields();
    if (fields.length > 0) {
      originalOffset = index.recordStart(0);
      original = Arrays.copyOfRange(data, originalOffset, index.end());
    }
    int row = 0;
    for (int field : fields) {
      while (index.firstField(row + 1) <= field) {
        row++;
      }
      int column = field - index.firstField(row);
      int end = syntax.unescape(data, index.fieldStart(row, column), index.fieldEnd(row, column));
      BytesVector slice = column < valueCounts[row] ? slices[column] : null;
      if (end == FieldSyntax.MALFORMED) {
        malformed(row, column, slice);
      } else if (slice != null) {
        slice.ends()[row] = end;
        slice.nulls()[row] |=
            slice.length(row) == 0 && options.grid().quotedEmpty() == GridOptions.QuotedEmpty.NULL;
      }
    }
  }

  private void malformed(int row, int column, @Nullable BytesVector slice) {
    String field = fieldText(row, column);
    if (field.lines().count() > 1) {
      // It has run on into later rows, so rejecting it would take sound ones along.
      throw file.input()
          .failureAt(
              origin.line(row),
              "the quote that opens field %s, %s, is not closed at the end of a field%s"
                  .formatted(column + 1, Wording.quote(field), CsvRecordReader.quoteAdvice()));
    }
    if (column < valueCounts[row]) {
      String reason =
          "has text after its closing quote; double a quote inside quotes, or set escape or quote";
      addFlaw(row, column, reason, false, slice);
    }
  }

  private void addFlaw(
      int row, int column, String reason, boolean nullMends, @Nullable BytesVector slice) {
    flaws.add(new Flaw(row, file.names().get(column), fieldText(row, column), reason, nullMends));
    if (slice != null) {
      slice.nulls()[row] = true;
    }
  }

  private String recordText(int row) {
    return originalText(index.recordStart(row), index.recordEnd(row));
  }

  private String fieldText(int row, int column) {
    return originalText(index.fieldStart(row, column), index.fieldEnd(row, column));
  }

  private String originalText(int start, int end) {
    return new String(original, start - originalOffset, end - start, UTF_8);
  }
}
