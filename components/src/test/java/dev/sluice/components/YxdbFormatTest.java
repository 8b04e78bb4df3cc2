package dev.sluice.components;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.ning.compress.lzf.LZFEncoder;
import dev.sluice.testkit.Workbench;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class YxdbFormatTest {
  private static final String COPY = "steps: [{read: in.yxdb}, {write: out.csv}]";
  private static final int SECTION_RECORDS = 65_536;

  @TempDir Path folder;
  private Workbench bench;

  @BeforeEach
  void start() {
    bench = new Workbench(folder);
  }

  @Test
  void givesFixedFieldsTheirTypes() throws IOException {
    ByteBuffer records = buffer(1000);
    records.put((byte) 1).put(new byte[] {(byte) 200, 0});
    records.putShort((short) -2).put((byte) 0).putInt(70_000).put((byte) 0);
    records.putLong(Long.MAX_VALUE).put((byte) 0);
    records.putFloat(0.1f).put((byte) 0).putDouble(2.5).put((byte) 0);
    records.put("-1.50\0\0é\0x\0".getBytes(ISO_8859_1)).put("Ω€".getBytes(UTF_16LE)).put((byte) 0);
    records.put("2024-02-29\0".getBytes(UTF_8)).put("13:05:09\0".getBytes(UTF_8));
    records.put("2024-02-29 12:00:01\0".getBytes(UTF_8)).put((byte) 2);
    for (int width : new int[] {1, 2, 4, 8, 4, 8, 6, 3, 4, 10, 8, 19}) {
      records.put(new byte[width]).put((byte) 1);
    }
    String types =
        "Bool Byte Int16 Int32 Int64 Float Double FixedDecimal:6.2 String:3 WString:2 Date Time"
            + " DateTime";
    save(file(types, 2, packed(records)));

    bench
        .run(
            """
            steps:
              - read: in.yxdb
              - check:
                  - columns: {a: boolean, b: int16, c: int16, d: int32, e: int64, f: double,
                      g: double, h: "decimal(6,2)", i: text, j: text, k: date, l: time, m: timestamp}
              - write: out.csv
            """)
        .succeeded();

    assertThat(bench.read("out.csv").lines().skip(1))
        .containsExactly(
            "true,200,-2,70000,9223372036854775807,0.1,2.5,-1.50,é,Ω€,2024-02-29,13:05:09,"
                + "2024-02-29 12:00:01",
            "\"\",,,,,,,,,,,,");
  }

  @Test
  void readsEachFormOfVariableValueAcrossBlocks() throws IOException {
    ByteBuffer first = buffer(100).putInt(0).putInt(1).putInt(0x2000_6968).putInt(12).putInt(13);
    first.putInt(5 + 4 + 300).put((byte) 9).put("Ωk".getBytes(UTF_16LE)).putInt(600);
    ByteBuffer section = buffer(1000).put(stored(first));
    section.put(packed(buffer(300).put(new byte[300])));
    save(file("V_String V_String V_String V_WString Blob", 1, bytes(section)));

    bench.run(COPY).succeeded();

    assertThat(bench.read("out.csv")).endsWith("\n\"\",,hi,Ωk," + "00".repeat(300) + "\n");
  }

  @Test
  void followsTheIndexPastWhatLiesBetweenSections() throws IOException {
    ByteBuffer first = buffer(1 << 18).put(stored(buffer(1 << 17).put(new byte[1 << 17])));
    byte[] second = stored(buffer(2).put(new byte[] {7, 0}));
    save(file("Byte", SECTION_RECORDS + 1, bytes(first.putLong(-1)), second));

    bench.run(COPY).succeeded();

    assertThat(bench.read("out.csv")).isEqualTo("a\n" + "0\n".repeat(SECTION_RECORDS) + "7\n");
  }

  @Test
  void keepsTheColumnsOfAFileWithoutRecords() throws IOException {
    save(file("Int32 V_String", 0));

    bench.run(COPY).succeeded();

    assertThat(bench.read("out.csv")).isEqualTo("a,b\n");
  }

  @Test
  void rejectsValuesThatTheirTypeLacks() throws IOException {
    ByteBuffer records = buffer(100);
    records.putDouble(1).put("\0002023-02-29\0".getBytes(UTF_8));
    records.putDouble(Double.NaN).put("\0002023-02-28\0".getBytes(UTF_8));
    save(file("Double Date", 2, stored(records)));

    bench.run(COPY).failed(1, "in.yxdb line 1", "2023-02-29");
    bench.run("steps: [{read: in.yxdb, on-error: set-null}, {write: out.csv}]").succeeded();

    assertThat(bench.read("out.csv")).isEqualTo("a,b\n1,\n,2023-02-28\n");
  }

  @Test
  void refusesACutFile() throws IOException {
    byte[] whole = file("Byte", 100, packed(buffer(200).put(new byte[200])));
    for (int length : new int[] {100, 520, whole.length - 14, whole.length - 1}) {
      save(Arrays.copyOf(whole, length));
      assertThat(bench.run(COPY).err()).contains("in.yxdb", "cut short");
    }
  }

  @Test
  void namesDamage() throws IOException {
    save(file("Byte", 1, stored(buffer(4).putInt(0))));
    bench.run(COPY).failed(1, "more records than it declares");
    save(file("Byte", 3, stored(buffer(4).putInt(0))));
    bench.run(COPY).failed(1, "damaged");
    save(file("V_String", 1, stored(buffer(8).putInt(99).putInt(0))));
    bench.run(COPY).failed(1, "outside its record");
    save(file("Byte", 1, bytes(buffer(6).putInt(2).put(new byte[] {0x20, 5}))));
    bench.run(COPY).failed(1, "cannot be unpacked");
    save(file("V_String", 1, stored(buffer(8).putInt(0).putInt(1 << 30))));
    bench.run(COPY).failed(1, "record-bytes");
  }

  @Test
  void namesOtherFormats() {
    bench.write("in.yxdb", "Alteryx e2 Database file").run(COPY).failed(1, "AMP turned off");
    bench.write("in.yxdb", "a,b\n1,2\n").run(COPY).failed(1, "not an Alteryx database");
  }

  private void save(byte[] file) throws IOException {
    Files.write(folder.resolve("in.yxdb"), file);
  }

  /** A file whose fields are named a, b and so on, with types such as {@code String:3}. */
  private static byte[] file(String types, long records, byte[]... sections) {
    StringBuilder xml = new StringBuilder("<MetaInfo><RecordInfo>");
    char name = 'a';
    for (String type : types.split(" ", -1)) {
      xml.append("<Field name='%s' type='%s'/>".formatted(name++, type.replace(":", "' size='")));
    }
    xml.append("</RecordInfo><SortInfo><Field field='a'/></SortInfo></MetaInfo>\n\0");
    ByteBuffer file = buffer(1 << 18).put("Alteryx Database File".getBytes(UTF_8));
    file.putInt(80, xml.length()).putLong(104, records).putInt(112, 1);
    file.position(512).put(xml.toString().getBytes(UTF_16LE));
    ByteBuffer index = buffer(100).putInt(sections.length);
    for (byte[] section : sections) {
      index.putLong(file.position());
      file.put(section);
    }
    return bytes(file.putLong(96, file.position()).put(bytes(index)));
  }

  private static byte[] stored(ByteBuffer records) {
    int length = records.position();
    return bytes(buffer(length + 4).putInt(length | Integer.MIN_VALUE).put(bytes(records)));
  }

  /** A packed block is the library's chunk without its seven bytes of header. */
  private static byte[] packed(ByteBuffer records) {
    byte[] chunk = LZFEncoder.safeEncode(bytes(records));
    assertThat(chunk[2]).as("the chunk is compressed").isOne();
    return bytes(buffer(chunk.length).putInt(chunk.length - 7).put(chunk, 7, chunk.length - 7));
  }

  private static ByteBuffer buffer(int capacity) {
    return ByteBuffer.allocate(capacity).order(ByteOrder.LITTLE_ENDIAN);
  }

  private static byte[] bytes(ByteBuffer filled) {
    byte[] bytes = new byte[filled.position()];
    filled.get(0, bytes);
    return bytes;
  }
}
