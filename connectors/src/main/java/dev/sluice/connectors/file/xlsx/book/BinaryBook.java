package dev.sluice.connectors.file.xlsx.book;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.environment.RunEnvironment;
import dev.sluice.environment.RunResources;
import dev.sluice.failure.RunFailure;
import dev.sluice.failure.SluiceException;
import dev.sluice.format.InputFile;
import dev.sluice.option.FilePath;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.UnsynchronizedBufferedInputStream;
import org.apache.poi.hssf.model.InternalWorkbook;
import org.apache.poi.hssf.record.BOFRecord;
import org.apache.poi.hssf.record.BoundSheetRecord;
import org.apache.poi.hssf.record.DateWindow1904Record;
import org.apache.poi.hssf.record.EOFRecord;
import org.apache.poi.hssf.record.ExtendedFormatRecord;
import org.apache.poi.hssf.record.FormatRecord;
import org.apache.poi.hssf.record.RecordInputStream;
import org.apache.poi.hssf.record.SSTRecord;
import org.apache.poi.poifs.filesystem.POIFSFileSystem;

/** A workbook of Excel 97 to 2003, read through POI's records. Its strings are held in memory. */
final class BinaryBook implements Book {
  static final String SIGNATURE =
      new String(HexFormat.of().parseHex("d0cf11e0a1b11ae1"), ISO_8859_1);

  /** A sheet takes about so many times the bytes as XML. */
  private static final int XML_RATIO = 4;

  private static final int FILE_PASS = 0x2F;

  private final InputFile input;
  private final POIFSFileSystem file;
  private final String stream;
  private final Globals globals;

  /** What all sheets share. A sheet's part is its offset in the stream. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Globals(List<Workbook.Sheet> sheets, byte[][] strings, Styles styles, DateSystem dates) {}

  /** A workbook is opened several times in a row, and its strings are most of the work. */
  private static final class Latest {
    private volatile Map<String, Globals> byFingerprint = Map.of();
  }

  private BinaryBook(InputFile input, POIFSFileSystem file) throws IOException {
    this.input = input;
    this.file = file;
    this.stream =
        InternalWorkbook.WORKBOOK_DIR_ENTRY_NAMES.stream()
            .filter(file.getRoot()::hasEntryCaseInsensitive)
            .findFirst()
            .orElseThrow(
                () ->
                    new RunFailure(
                        input.name()
                            + (file.getRoot().hasEntryCaseInsensitive("EncryptedPackage")
                                ? " is protected by a password; save it with no password"
                                : " is an Office file, but no workbook of Excel 97 or later; save"
                                    + " it as .xlsx")));
    RunResources resources = RunEnvironment.current().resources();
    Latest latest =
        resources.isOwned() && !FilePath.hasScheme(input.location())
            ? resources.once(Latest.class, Latest.class, Latest::new)
            : new Latest();
    String version = FilePath.hasScheme(input.location()) ? "" : input.fingerprint();
    Globals known = latest.byFingerprint.get(version);
    this.globals = known != null ? known : readGlobals();
    latest.byFingerprint = Map.of(version, globals);
  }

  static Book open(InputFile input) throws IOException {
    POIFSFileSystem file = null;
    try (InputStream remote = FilePath.hasScheme(input.location()) ? input.open(0) : null) {
      file =
          remote != null
              ? new POIFSFileSystem(remote)
              : new POIFSFileSystem(new File(input.location()), true);
      return new BinaryBook(input, file);
    } catch (IOException | RuntimeException e) {
      IOUtils.closeQuietly(file);
      throw damaged(input, e);
    }
  }

  /** POI throws many kinds of exception for a damaged file. */
  static RuntimeException damaged(InputFile input, Exception cause) {
    return cause instanceof SluiceException known
        ? known
        : new RunFailure(input.name() + " is damaged or cut short", cause);
  }

  private Globals readGlobals() throws IOException {
    List<Workbook.Sheet> sheets = new ArrayList<>();
    Map<Integer, String> formats = new HashMap<>();
    IntStream.Builder styles = IntStream.builder();
    byte[][] strings = {};
    DateSystem dates = DateSystem.FROM_1900;
    try (InputStream bytes = file.createDocumentInputStream(stream)) {
      RecordInputStream records = new RecordInputStream(bytes);
      for (records.nextRecord(); records.getSid() != EOFRecord.sid; nextRecord(records)) {
        switch (records.getSid()) {
          case BOFRecord.sid -> {
            if (new BOFRecord(records).getVersion() != BOFRecord.VERSION) {
              throw new RunFailure(input.name() + " is from before Excel 97; save it as .xlsx");
            }
          }
          case FILE_PASS ->
              throw new RunFailure(
                  input.name() + " is protected by a password; save it with no password");
          case BoundSheetRecord.sid -> {
            BoundSheetRecord sheet = new BoundSheetRecord(records);
            sheets.add(
                new Workbook.Sheet(
                    sheet.getSheetname(),
                    Integer.toString(sheet.getPositionOfBof()),
                    sheet.isHidden() || sheet.isVeryHidden()));
          }
          case FormatRecord.sid -> {
            FormatRecord format = new FormatRecord(records);
            formats.put(format.getIndexCode(), format.getFormatString());
          }
          case ExtendedFormatRecord.sid ->
              styles.add(Short.toUnsignedInt(new ExtendedFormatRecord(records).getFormatIndex()));
          case DateWindow1904Record.sid ->
              dates = records.readShort() == 1 ? DateSystem.FROM_1904 : dates;
          case SSTRecord.sid -> {
            SSTRecord table = new SSTRecord(records);
            strings = new byte[table.getNumUniqueStrings()][];
            Arrays.setAll(strings, index -> table.getString(index).getString().getBytes(UTF_8));
          }
          default -> {}
        }
      }
    }
    List<Workbook.Sheet> ofCells = new ArrayList<>();
    for (Workbook.Sheet sheet : sheets) {
      RecordInputStream records = recordsOf(sheet);
      if (new BOFRecord(records).getType() == BOFRecord.TYPE_WORKSHEET) {
        ofCells.add(sheet);
      }
    }
    return new Globals(ofCells, strings, Styles.of(formats, styles.build().toArray()), dates);
  }

  /** Passes what is left of a record, and starts the next. */
  static void nextRecord(RecordInputStream records) {
    if (records.remaining() > 0) {
      records.readRemainder();
    }
    if (!records.hasNextRecord()) {
      throw new IllegalStateException("the records end too early");
    }
    records.nextRecord();
  }

  private RecordInputStream recordsOf(Workbook.Sheet sheet) throws IOException {
    InputStream bytes = file.createDocumentInputStream(stream);
    bytes.skipNBytes(Integer.parseInt(sheet.part()));
    RecordInputStream records =
        new RecordInputStream(
            new UnsynchronizedBufferedInputStream.Builder().setInputStream(bytes).get());
    records.nextRecord();
    return records;
  }

  @Override
  public InputFile input() {
    return input;
  }

  @Override
  public boolean isOwn() {
    return false;
  }

  @Override
  public List<Workbook.Sheet> sheets() {
    return globals.sheets();
  }

  @Override
  public long size(Workbook.Sheet sheet) {
    return XML_RATIO * input.size() / sheets().size();
  }

  @Override
  public SheetRows read(Workbook.Sheet sheet) throws IOException {
    return new BinarySheet(input, recordsOf(sheet), globals);
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
