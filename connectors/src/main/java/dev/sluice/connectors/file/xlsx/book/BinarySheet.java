package dev.sluice.connectors.file.xlsx.book;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.sluice.batch.ByteSink;
import dev.sluice.failure.RunFailure;
import dev.sluice.format.InputFile;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.poi.hssf.record.BOFRecord;
import org.apache.poi.hssf.record.BoolErrRecord;
import org.apache.poi.hssf.record.CellValueRecordInterface;
import org.apache.poi.hssf.record.DimensionsRecord;
import org.apache.poi.hssf.record.EOFRecord;
import org.apache.poi.hssf.record.FormulaRecord;
import org.apache.poi.hssf.record.LabelRecord;
import org.apache.poi.hssf.record.LabelSSTRecord;
import org.apache.poi.hssf.record.MergeCellsRecord;
import org.apache.poi.hssf.record.MulRKRecord;
import org.apache.poi.hssf.record.NumberRecord;
import org.apache.poi.hssf.record.RKRecord;
import org.apache.poi.hssf.record.RecordFactory;
import org.apache.poi.hssf.record.RecordInputStream;
import org.apache.poi.hssf.record.StringRecord;
import org.apache.poi.hssf.record.UncalcedRecord;
import org.apache.poi.ss.usermodel.FormulaError;
import org.jspecify.annotations.Nullable;

/** Turns the records of a {@link BinaryBook}'s sheet into rows. */
final class BinarySheet implements SheetRows {
  /** The value is a number, or else text. */
  private record Cell(int row, int column, int style, Object value, boolean isPlaceholder) {}

  private final InputFile input;
  private final RecordInputStream records;
  private final BinaryBook.Globals book;
  private final NumberPrinter numbers;
  private final Deque<Cell> cells = new ArrayDeque<>();
  private final List<CellRange> merges = new ArrayList<>();
  private Optional<CellRange> declared = Optional.empty();

  /** One whose result is text, which the next such record holds. */
  private @Nullable FormulaRecord formula;

  /** A chart lies inside its sheet, with cells of its own. */
  private int depth = 1;

  private int lastRow;
  private boolean asksToRecalculate;
  private boolean hasCalculated;

  BinarySheet(InputFile input, RecordInputStream records, BinaryBook.Globals book) {
    this.input = input;
    this.records = records;
    this.book = book;
    this.numbers = new NumberPrinter(book.dates(), true);
  }

  @Override
  public Optional<CellRange> declared() {
    return declared;
  }

  @Override
  public boolean next(SheetRow row) {
    if (!hasCell()) {
      return false;
    }
    row.start(cells.element().row() + 1);
    if (row.number() <= lastRow) {
      throw new RunFailure(input.name() + " stores its rows out of order; save it as .xlsx");
    }
    lastRow = row.number();
    while (hasCell() && cells.element().row() + 1 == lastRow) {
      add(cells.remove(), row);
    }
    return true;
  }

  private void add(Cell cell, SheetRow row) {
    ByteSink text = row.text();
    int start = text.size();
    CellKind kind = CellKind.TEXT;
    if (cell.value() instanceof Double number && Double.isFinite(number)) {
      kind = numbers.print(number, book.styles().of(cell.style()), text);
      book.styles().showCode(cell.style(), kind, text, start);
    } else {
      text.add(
          cell.value() instanceof byte[] shared ? shared : cell.value().toString().getBytes(UTF_8));
    }
    row.set(cell.column(), kind, start, text.size());
    if (cell.isPlaceholder()) {
      row.notePlaceholder(cell.column());
    }
  }

  private boolean hasCell() {
    try {
      while (cells.isEmpty() && depth > 0) {
        BinaryBook.nextRecord(records);
        depth += records.getSid() == BOFRecord.sid ? 1 : records.getSid() == EOFRecord.sid ? -1 : 0;
        if (depth == 1) {
          readRecord();
        }
      }
    } catch (RuntimeException e) {
      throw BinaryBook.damaged(input, e);
    }
    return !cells.isEmpty();
  }

  private void readRecord() {
    switch (records.getSid()) {
      case LabelSSTRecord.sid ->
          put(new LabelSSTRecord(records), cell -> book.strings()[cell.getSSTIndex()]);
      case LabelRecord.sid -> put(new LabelRecord(records), LabelRecord::getValue);
      case NumberRecord.sid -> put(new NumberRecord(records), NumberRecord::getValue);
      case RKRecord.sid -> put(new RKRecord(records), RKRecord::getRKNumber);
      case MulRKRecord.sid -> {
        for (NumberRecord cell : RecordFactory.convertRKRecords(new MulRKRecord(records))) {
          put(cell, NumberRecord::getValue);
        }
      }
      case BoolErrRecord.sid ->
          put(
              new BoolErrRecord(records),
              cell -> cell.isBoolean() ? cell.getBooleanValue() : error(cell.getErrorValue()));
      case FormulaRecord.sid -> {
        formula = new FormulaRecord(records);
        if (!formula.hasCachedResultString()) {
          put(formula, BinarySheet::result);
        }
      }
      case StringRecord.sid ->
          put(requireNonNull(formula), cell -> new StringRecord(records).getString());
      case UncalcedRecord.sid -> asksToRecalculate = true;
      case MergeCellsRecord.sid -> {
        MergeCellsRecord merged = new MergeCellsRecord(records);
        IntStream.range(0, merged.getNumAreas())
            .forEach(
                area ->
                    CellRange.of(merged.getAreaAt(area).formatAsString()).ifPresent(merges::add));
      }
      case DimensionsRecord.sid -> {
        DimensionsRecord used = new DimensionsRecord(records);
        declared = Optional.of(CellRange.ALL.withSides(used.getFirstCol(), used.getLastCol() - 1));
      }
      default -> {}
    }
  }

  private <T extends CellValueRecordInterface> void put(T cell, Function<T, Object> value) {
    Object content = value.apply(cell);
    boolean isPlaceholder =
        cell instanceof FormulaRecord own
            && (asksToRecalculate || own.isCalcOnLoad())
            && (content.equals(0.0) || content.equals(""));
    hasCalculated |= cell instanceof FormulaRecord && !isPlaceholder;
    cells.add(
        new Cell(
            cell.getRow(),
            Objects.checkIndex(cell.getColumn(), CellRange.MOST_COLUMNS),
            Short.toUnsignedInt(cell.getXFIndex()),
            content,
            isPlaceholder));
  }

  private static Object result(FormulaRecord formula) {
    return switch (formula.getCachedResultTypeEnum()) {
      case NUMERIC -> formula.getValue();
      case BOOLEAN -> formula.getCachedBooleanValue();
      case ERROR -> error(formula.getCachedErrorValue());
      default -> "";
    };
  }

  private static String error(int code) {
    return FormulaError.forInt(code).getString();
  }

  @Override
  public boolean hasCalculated() {
    return hasCalculated;
  }

  @Override
  public List<CellRange> merges() {
    while (hasCell()) {
      cells.clear();
    }
    return merges;
  }

  @Override
  public void close() {}
}
