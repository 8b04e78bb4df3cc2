package dev.sluice.connectors.file.xlsx;

import dev.sluice.connectors.file.grid.GridOptions;
import dev.sluice.connectors.file.xlsx.book.CellRange;
import dev.sluice.option.ColumnName;
import dev.sluice.option.Default;
import dev.sluice.option.Doc;
import dev.sluice.option.Inline;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The options of {@code read} for a workbook. */
record XlsxOptions(
    @Default("[]")
        @Doc(
            "Excel: the sheet, by name or by number from 1, a list of them, or * for all. By"
                + " default the first that is not empty.")
        List<SheetName> sheet,
    @Doc("Excel: adds a last column of this name with the name of each row's sheet.")
        @Nullable ColumnName sheetColumn,
    @Doc("xlsx and xls: the cells to read, such as B3:F200, B3:F or B3. By default all.")
        @Nullable CellRange range,
    @Default("first")
        @Doc(
            "xlsx and xls: whether the value of merged cells is in the first of them, or fills them"
                + " all.")
        Merged merged,
    @Doc(
            "xlsx and xls: stored takes the results that a workbook holds, even if its formulas"
                + " were never calculated.")
        @Nullable Formulas formulas,
    @Inline GridOptions grid)
    implements Serializable {
  /** Where the value of merged cells goes: into the top left one, or into all. */
  public enum Merged {
    FIRST,
    FILL
  }

  /** What to take for a formula that was never calculated. */
  public enum Formulas {
    STORED
  }

  CellRange cells() {
    return Objects.requireNonNullElse(range, CellRange.ALL);
  }

  boolean takesAllSheets() {
    return sheet.stream().anyMatch(name -> name.text().equals("*"));
  }

  boolean takesSeveralSheets() {
    return sheet.size() > 1 || takesAllSheets();
  }
}
