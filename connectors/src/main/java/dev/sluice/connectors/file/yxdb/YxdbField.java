package dev.sluice.connectors.file.yxdb;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;

import dev.sluice.batch.Values;
import dev.sluice.option.Limit;
import dev.sluice.type.Schema;
import dev.sluice.type.Type;
import java.io.IOException;
import java.io.Serializable;
import java.io.StringReader;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/** A field, with the bytes that it has in the fixed part of each record. */
record YxdbField(String name, YxdbKind kind, Type type, int start, int end)
    implements Serializable {
  /** What is stored where it is no value of the field's type. */
  record Unfit(String stored) {}

  private static final int EMPTY_POINTER = 0;
  private static final int NULL_POINTER = 1;

  /** A pointer whose top four bits are 1, 2 or 3 holds that many bytes itself. */
  private static final int INLINE_SHIFT = 28;

  /** Reads the XML that follows the header. A field there that has no type is a sort key. */
  static List<YxdbField> listedIn(String xml) throws IOException {
    XMLInputFactory parsers = XMLInputFactory.newDefaultFactory();
    parsers.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    List<YxdbField> fields = new ArrayList<>();
    Set<String> names = new HashSet<>();
    int mostColumns = Limit.COLUMNS.value();
    try {
      XMLStreamReader reader = parsers.createXMLStreamReader(new StringReader(xml));
      while (reader.hasNext()) {
        if (reader.next() == XMLStreamConstants.START_ELEMENT
            && reader.getLocalName().equals("Field")
            && reader.getAttributeValue(null, "type") != null) {
          YxdbField field = of(reader, fields.isEmpty() ? 0 : fields.get(fields.size() - 1).end);
          YxdbDamage.unless(names.add(field.name), "two fields have one name");
          fields.add(field);
        }
        if (fields.size() > mostColumns) {
          throw new IOException("it has too many columns: " + Limit.COLUMNS);
        }
      }
    } catch (XMLStreamException | NumberFormatException e) {
      throw new YxdbDamage("its list of fields cannot be read");
    }
    YxdbDamage.unless(!fields.isEmpty(), "it lists no fields");
    return fields;
  }

  private static YxdbField of(XMLStreamReader field, int start) throws IOException {
    String name = attribute(field, "name", "");
    String stored = attribute(field, "type", "");
    YxdbKind kind =
        Arrays.stream(YxdbKind.values())
            .filter(one -> one.name().equalsIgnoreCase(stored))
            .findFirst()
            .orElseThrow(() -> new IOException(name + " has the unknown type " + stored));
    // A decimal may be declared as size="19.6".
    String[] sizes = attribute(field, "size", "0").split("\\.", -1);
    int size = kind.isVariable() ? 0 : Integer.parseInt(sizes[0]);
    int scale = Integer.parseInt(attribute(field, "scale", sizes.length > 1 ? sizes[1] : "0"));
    YxdbDamage.unless(!name.isEmpty() && size >= 0 && scale >= 0, "a field is badly declared");
    long end = start + kind.width(size);
    if (end > Limit.RECORD_BYTES.value()) {
      throw new IOException("its records have too many bytes: " + Limit.RECORD_BYTES);
    }
    return new YxdbField(Schema.composed(name), kind, kind.type(size, scale), start, (int) end);
  }

  private static String attribute(XMLStreamReader element, String name, String byDefault) {
    return Objects.requireNonNullElse(element.getAttributeValue(null, name), byDefault);
  }

  /** Its value in a record, as {@link Values} has them, or an {@link Unfit}. */
  @Nullable Object valueIn(ByteBuffer record) throws YxdbDamage {
    byte flag = record.get(end - 1);
    boolean isNull =
        kind.isVariable()
            ? record.getInt(start) == NULL_POINTER
            : kind == YxdbKind.BOOL ? (flag & 2) != 0 : flag != 0;
    if (isNull) {
      return null;
    }
    return switch (kind) {
      case BOOL -> flag != 0;
      case BYTE -> Byte.toUnsignedLong(record.get(start));
      case INT16 -> (long) record.getShort(start);
      case INT32 -> (long) record.getInt(start);
      case INT64 -> record.getLong(start);
      case FLOAT -> fitted(Double.valueOf(Float.toString(record.getFloat(start))));
      case DOUBLE -> fitted(record.getDouble(start));
      case DATE, TIME, DATETIME, FIXEDDECIMAL -> parsed(padded(record, 1));
      case STRING -> padded(record, 1);
      case WSTRING -> padded(record, 2);
      case V_STRING -> new String(variable(record), ISO_8859_1);
      case V_WSTRING -> new String(variable(record), UTF_16LE);
      case BLOB, SPATIALOBJ -> variable(record);
    };
  }

  private Object fitted(Object value) {
    return Values.fits(type, value) ? value : new Unfit(value.toString());
  }

  private Object parsed(String text) {
    try {
      return fitted(
          switch (type.kind()) {
            case DATE -> LocalDate.parse(text);
            case TIME -> LocalTime.parse(text);
            case TIMESTAMP -> LocalDateTime.parse(text.replace(' ', 'T'));
            case DECIMAL -> new BigDecimal(text.strip());
            default -> text;
          });
    } catch (DateTimeException | NumberFormatException e) {
      return new Unfit(text);
    }
  }

  /** Text of fixed size, which ends at a zero character if it is shorter. */
  private String padded(ByteBuffer record, int characterBytes) {
    int stop = start;
    while (stop < end - 1 && (record.get(stop) | record.get(stop + characterBytes - 1)) != 0) {
      stop += characterBytes;
    }
    return new String(
        slice(record, start, stop - start), characterBytes == 1 ? ISO_8859_1 : UTF_16LE);
  }

  /** A pointer leads to a doubled length: one byte if its lowest bit is set, and otherwise four. */
  private byte[] variable(ByteBuffer record) throws YxdbDamage {
    int pointer = record.getInt(start);
    int inline = pointer >>> INLINE_SHIFT;
    if (pointer == EMPTY_POINTER || (inline > 0 && inline < Integer.BYTES)) {
      return slice(record, start, inline);
    }
    long place = (long) start + (pointer & Integer.MAX_VALUE);
    String outside = "a value lies outside its record";
    YxdbDamage.unless(place < record.limit(), outside);
    int first = Byte.toUnsignedInt(record.get((int) place));
    boolean isShort = (first & 1) == 1;
    int from = (int) place + (isShort ? 1 : Integer.BYTES);
    YxdbDamage.unless(from <= record.limit(), outside);
    int length = (isShort ? first : record.getInt((int) place)) >>> 1;
    YxdbDamage.unless(length <= record.limit() - from, outside);
    return slice(record, from, length);
  }

  private static byte[] slice(ByteBuffer record, int from, int length) {
    byte[] bytes = new byte[length];
    record.get(from, bytes);
    return bytes;
  }
}
