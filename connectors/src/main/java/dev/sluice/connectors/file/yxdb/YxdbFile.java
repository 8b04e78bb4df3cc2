package dev.sluice.connectors.file.yxdb;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;

import dev.sluice.format.InputFile;
import dev.sluice.format.TableFile;
import dev.sluice.option.Limit;
import dev.sluice.type.Column;
import dev.sluice.type.Schema;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.OptionalLong;

/**
 * A file whose header and index have been read. Each entry of the index starts a section, so large
 * files are read on all cores, and a spatial index between two sections is passed over.
 */
record YxdbFile(InputFile input, List<YxdbField> fields, long records, List<Section> sections)
    implements TableFile {
  static final String SIGNATURE = "Alteryx Database File";
  static final String AMP_SIGNATURE = "Alteryx e2 Database";
  private static final int SECTION_RECORDS = 1 << 16;

  private static final int HEADER_BYTES = 512;
  private static final int FIELDS_LENGTH_AT = 80;
  private static final int INDEX_POSITION_AT = 96;
  private static final int RECORDS_AT = 104;
  private static final int COMPRESSION_AT = 112;

  static YxdbFile describe(InputFile input) throws IOException {
    try (InputStream content = input.open(0)) {
      ByteBuffer header = readHeader(content);
      long fieldBytes = 2 * Integer.toUnsignedLong(header.getInt(FIELDS_LENGTH_AT));
      long start = HEADER_BYTES + fieldBytes;
      long index = header.getLong(INDEX_POSITION_AT);
      long records = header.getLong(RECORDS_AT);
      YxdbDamage.unless(start <= index && index < input.size(), "its index is missing");
      YxdbDamage.unless(records >= 0, "its number of records is negative");
      if (fieldBytes > Limit.RECORD_BYTES.value()) {
        throw new IOException("its list of fields has too many bytes: " + Limit.RECORD_BYTES);
      }
      String xml = new String(YxdbDamage.take(content, (int) fieldBytes).array(), UTF_16LE);
      return new YxdbFile(
          input, YxdbField.listedIn(xml.trim()), records, readIndex(input, start, index, records));
    }
  }

  private static ByteBuffer readHeader(InputStream content) throws IOException {
    byte[] bytes = content.readNBytes(HEADER_BYTES);
    String start = new String(bytes, ISO_8859_1);
    if (start.startsWith(AMP_SIGNATURE)) {
      throw new IOException(
          "it has the format of Alteryx's AMP engine, which is not read;"
              + " save it again with AMP turned off, or as CSV");
    }
    if (!start.startsWith(SIGNATURE)) {
      throw new IOException("it is not an Alteryx database");
    }
    YxdbDamage.unless(bytes.length == HEADER_BYTES, "it ends in its header");
    ByteBuffer header = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    if (header.getInt(COMPRESSION_AT) != 1) {
      throw new IOException("its compression is not known; save it again in Alteryx");
    }
    return header;
  }

  private static List<Section> readIndex(InputFile input, long start, long index, long records)
      throws IOException {
    List<Section> sections = new ArrayList<>();
    if (records == 0) {
      return sections;
    }
    try (InputStream entries = input.open(index)) {
      int count = YxdbDamage.take(entries, Integer.BYTES).getInt();
      YxdbDamage.unless(
          count == (records - 1) / SECTION_RECORDS + 1, "its index does not fit its records");
      long from = YxdbDamage.take(entries, Long.BYTES).getLong();
      for (long number = 0; number < count; number++) {
        long to = number + 1 < count ? YxdbDamage.take(entries, Long.BYTES).getLong() : index;
        YxdbDamage.unless(start <= from && from < to, "its index is out of order");
        sections.add(new Section(from, to, number * SECTION_RECORDS + 1));
        from = to;
      }
    }
    return sections;
  }

  @Override
  public Schema schema() {
    return new Schema(
        fields.stream().map(field -> new Column(field.name(), field.type())).toList());
  }

  @Override
  public boolean declaresTypes() {
    return true;
  }

  @Override
  public OptionalLong rows() {
    return OptionalLong.of(records);
  }

  @Override
  public List<Section> cut(long bytes) {
    return sections;
  }

  @Override
  public Cursor open(Section section, BitSet needed) throws IOException {
    long end = Math.min(records + 1, section.firstLine() + SECTION_RECORDS);
    return new YxdbCursor(
        this, new YxdbBlocks(input.open(section.start())), needed, section.firstLine(), end);
  }
}
