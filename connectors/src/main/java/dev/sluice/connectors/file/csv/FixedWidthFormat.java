package dev.sluice.connectors.file.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.connectors.file.grid.GridOptions;
import dev.sluice.connectors.file.grid.GridRow;
import dev.sluice.connectors.file.grid.NamedColumns;
import dev.sluice.connectors.file.grid.TableHead;
import dev.sluice.connectors.file.text.FileText;
import dev.sluice.connectors.file.text.TextOptions;
import dev.sluice.failure.JobMistakes;
import dev.sluice.format.FileFormat;
import dev.sluice.format.TableFile;
import dev.sluice.option.ColumnName;
import dev.sluice.option.Default;
import dev.sluice.option.Doc;
import dev.sluice.option.Inline;
import dev.sluice.step.ErrorPolicy;
import dev.sluice.type.Schema;
import java.io.IOException;
import java.io.Reader;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Text whose columns have fixed widths. Each line becomes one of CSV, and is read as that. */
public final class FixedWidthFormat
    extends FileFormat<FixedWidthFormat.ReadOptions, FileFormat.NoOptions> {
  private static final int HEAD_LINES = 30;

  /** The options of {@code read}. */
  public record ReadOptions(
      @Default("{}")
          @Doc(
              "Fixed width: each column's number of characters, as {name: 19}. It makes that the"
                  + " format.")
          Map<ColumnName, Integer> widths,
      @Inline TextOptions text,
      @Inline GridOptions grid)
      implements Serializable {
    public ReadOptions {
      if (widths.values().stream().anyMatch(width -> width < 1)) {
        throw new IllegalArgumentException("a width is at least 1");
      }
      if (!widths.isEmpty() && !grid.columns().isEmpty()) {
        throw new IllegalArgumentException("widths names the columns, so leave out columns");
      }
    }
  }

  public FixedWidthFormat() {
    super(ReadOptions.class, NoOptions.class, "fixed");
  }

  @Override
  public boolean isImpliedBy(ReadOptions options) {
    return !options.widths().isEmpty();
  }

  @Override
  public boolean canWrite() {
    return false;
  }

  @Override
  public Reader reader(String name, ReadOptions options, ErrorPolicy onError) {
    if (options.widths().isEmpty()) {
      throw new JobMistakes("the format fixed needs widths, as in widths: {name: 19, amount: 8}");
    }
    return (file, notices) -> {
      DelimitedLines lines =
          new DelimitedLines(
              FileText.of(file, options.text().encoding()), List.copyOf(options.widths().values()));
      GridOptions grid =
          options.grid().withColumns(new NamedColumns(List.copyOf(options.widths().keySet())));
      FileText text = new FileText(lines, List.of(), UTF_8.name(), 0);
      if (grid.header() == null && grid.skip() == null) {
        grid = withHeaderIfAny(text, grid, notices);
      }
      return new LayoutFinder(text, csv(grid), notices).find().watchingForNames();
    };
  }

  private static CsvOptions csv(GridOptions grid) {
    return new CsvOptions(
        Symbol.COMMA, Symbol.DOUBLE_QUOTE, Symbol.NONE, new TextOptions(null), grid);
  }

  /** Such files seldom have a header. One that spells the names is taken, below any titles. */
  private static GridOptions withHeaderIfAny(
      FileText text, GridOptions grid, Consumer<String> notices) throws IOException {
    List<GridRow> rows =
        HeadSample.read(
                text,
                csv(grid).dialect(Symbol.COMMA),
                new TableFile.Section(0, FileText.END, 1),
                grid)
            .rows();
    List<String> names = grid.columns().stream().map(Schema::looseName).toList();
    for (GridRow row : rows.subList(0, Math.min(HEAD_LINES, rows.size()))) {
      if (row.cells().stream().map(Schema::looseName).toList().equals(names)) {
        TableHead.requireTitlesAbove(row, rows, text.input());
        notices.accept("passed over the header, up to line " + row.line());
        return grid.withSkip((int) row.recordsAbove()).withHeader();
      }
    }
    new TableHead(text.input(), rows, grid, false, notices).requireData();
    return grid.withSkip(0);
  }
}
