package dev.sluice.connectors.file.csv;

import dev.sluice.connectors.file.grid.HeaderOption;
import dev.sluice.connectors.file.text.Encoding;
import dev.sluice.connectors.file.text.FileText;
import dev.sluice.format.FileFormat;
import dev.sluice.format.RowEncoder;
import dev.sluice.format.TableEncoder;
import dev.sluice.option.Default;
import dev.sluice.option.Doc;
import dev.sluice.option.Inline;
import dev.sluice.option.Verbatim;
import dev.sluice.step.ErrorPolicy;
import dev.sluice.type.Schema;
import java.io.Serializable;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Delimited text. Under the name {@code tsv} the delimiter is a tab, unless the job names one. */
public final class CsvFormat extends FileFormat<CsvOptions, CsvFormat.WriteOptions> {
  /** What becomes of text that a spreadsheet would run. */
  enum Formulas {
    KEEP,
    ESCAPE
  }

  /** Which fields are written in quotes. */
  enum Quoting {
    NEEDED,
    ALL,
    NONE
  }

  /** What ends a written line. */
  enum LineEnd {
    LF,
    CRLF
  }

  /** The options of {@code write}. */
  public record WriteOptions(
      @Doc("CSV: what separates fields, a character or tab. By default a comma, and tab for tsv.")
          @Verbatim
          @Nullable Symbol delimiter,
      @Inline HeaderOption header,
      @Doc(
              "CSV: the character set, by default UTF-8. utf-8-bom adds the byte order mark that"
                  + " Excel looks for.")
          @Nullable Encoding encoding,
      @Doc(
              "CSV: escape puts ' before text that a spreadsheet would run as a formula, and keep"
                  + " does not. By default escape with utf-8-bom, and otherwise keep.")
          @Nullable Formulas formulas,
      @Default("needed")
          @Doc(
              "CSV: which fields get quotes. With none, a value is written as it is, even if it"
                  + " holds the delimiter or a line break.")
          Quoting quoting,
      @Default("lf") @Doc("CSV: what ends a line. crlf needs quoting: all or none.")
          LineEnd lineEnd)
      implements Serializable {
    /** Refuses what no file can have. */
    public WriteOptions {
      CsvDialect.check(delimiter, Symbol.DOUBLE_QUOTE, Symbol.NONE);
      if (encoding != null && !encoding.charset().canEncode()) {
        throw new IllegalArgumentException("the encoding " + encoding.name() + " can only be read");
      }
      if (quoting == Quoting.NEEDED && lineEnd == LineEnd.CRLF) {
        throw new IllegalArgumentException("line-end: crlf needs quoting: all or none");
      }
      if (quoting != Quoting.NEEDED && escapes(formulas, encoding)) {
        throw new IllegalArgumentException(
            "quoting: all and none escape no formulas; set formulas: keep");
      }
    }

    boolean escapesFormulas() {
      return escapes(formulas, encoding);
    }

    private static boolean escapes(@Nullable Formulas formulas, @Nullable Encoding encoding) {
      return formulas == null ? encoding != null && encoding.marked() : formulas == Formulas.ESCAPE;
    }
  }

  public CsvFormat() {
    super(CsvOptions.class, WriteOptions.class, "csv", "tsv", "txt");
  }

  @Override
  public Reader reader(String name, CsvOptions given, ErrorPolicy onError) {
    CsvOptions options = name.equals("tsv") ? given.orDelimiter(Symbol.TAB) : given;
    return (file, notices) ->
        new LayoutFinder(FileText.of(file, options.encoding()), options, notices).find();
  }

  @Override
  public TableEncoder encoder(WriteOptions options, Output output) {
    Symbol usual = output.name().equals("tsv") ? Symbol.TAB : Symbol.COMMA;
    Symbol delimiter = Objects.requireNonNullElse(options.delimiter(), usual);
    Schema schema = output.schema();
    if (options.quoting() != Quoting.NEEDED) {
      return encoded(
          new UniformEncoder(schema, delimiter, options),
          (charset, mark) -> pieces -> Optional.empty(),
          schema,
          options.encoding());
    }
    CsvEncoder csv =
        new CsvEncoder(schema, delimiter, options.header().isWritten(), options.escapesFormulas());
    return encoded(csv, csv::revision, schema, options.encoding());
  }

  private static RowEncoder encoded(
      RowEncoder utf8,
      RecodingEncoder.Reviser reviser,
      Schema schema,
      @Nullable Encoding encoding) {
    return encoding == null || encoding.isPlainUtf8()
        ? utf8
        : new RecodingEncoder(utf8, reviser, schema, encoding);
  }

  @Override
  public boolean storesTypes() {
    return false;
  }

  /** An encoder with the usual options. */
  public static RowEncoder plainEncoder(Schema schema) {
    return new CsvEncoder(schema, Symbol.COMMA, true, false);
  }
}
