package dev.sluice.connectors.file.xml;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.batch.Batch;
import dev.sluice.batch.ByteSink;
import dev.sluice.connectors.file.xlsx.book.XmlPart;
import dev.sluice.format.InputFile;
import dev.sluice.option.Limit;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import javax.xml.XMLConstants;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import org.codehaus.stax2.XMLStreamReader2;

/** Reads the records of a document as blocks of {@link XmlEvents}. No DTD is read or fetched. */
final class XmlParser implements Closeable {
  private static final String INSTANCE = XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI;
  static final int MOST_PATHS = 1000;

  private final XmlSource source;
  private final XMLStreamReader2 xml;

  /** The names from the root to a record, or none for the root's children. */
  private final List<String> wanted;

  private final List<String> open = new ArrayList<>();
  private final List<String> tags = new ArrayList<>();
  private final List<XmlNode> nodes = new ArrayList<>();

  /** How often each path outside the records was met. */
  private final Map<String, Integer> others = new LinkedHashMap<>();

  private final int mostNesting = Limit.NESTING.value();
  private final int mostColumns = Limit.COLUMNS.value();

  /** All text of the record so far. An element that has text among children takes theirs too. */
  private final ByteSink text = new ByteSink(0);

  /** Whether the last tag closed a record, whose name is still the last of the open ones. */
  private boolean isAfterRecord;

  private long elements;
  private long records;

  XmlParser(InputFile input, XmlFormat.ReadOptions options) throws IOException {

    this.wanted = new ArrayList<>(options.rows().elements());
    this.source = new XmlSource(input, options.text().encoding());
    this.xml = source.reader();
  }

  /** What it has met so far. */
  XmlSurvey survey() {
    return new XmlSurvey(
        String.join("/", wanted), nodes, others, records, xml.getLocation().getLineNumber());
  }

  /**
   * Goes to the first record, and gives the names from the root to it as the document spells them.
   */
  List<String> tagsOfFirstRecord() {
    try {
      return findRecord() ? tags.subList(0, open.size()) : List.of();
    } catch (XMLStreamException e) {
      throw source.failure(e);
    }
  }

  /** Replaces the content of a sink with the next records, and says whether there were any. */
  boolean fill(ByteSink block) {
    block.setSize(0);
    try {
      for (int count = 0;
          count < Batch.MAX_ROWS && block.size() < Batch.TARGET_BYTES && findRecord();
          count++) {
        if (records++ == 0) {
          nodes.add(new XmlNode(0, xml.getLocalName(), "", false, null));
        }
        XmlEvents.add(xml.getLocation().getLineNumber(), XmlEvents.RECORD, block);
        readElement(nodes.get(0), 1, block);
        text.setSize(0);
        isAfterRecord = true;
      }
    } catch (XMLStreamException e) {
      throw source.failure(e);
    }
    return block.size() > 0;
  }

  private boolean findRecord() throws XMLStreamException {
    while (xml.hasNext()) {
      source.startRecord();
      int event = source.next();
      if (isAfterRecord
          && (event == XMLStreamConstants.START_ELEMENT
              || event == XMLStreamConstants.END_ELEMENT)) {
        if (event == XMLStreamConstants.START_ELEMENT
            && xml.getLocalName().equals(open.get(open.size() - 1))) {
          return true;
        }
        isAfterRecord = false;
        open.remove(open.size() - 1);
      }
      if (event == XMLStreamConstants.END_ELEMENT) {
        open.remove(open.size() - 1);
      } else if (event == XMLStreamConstants.START_ELEMENT) {
        tags.subList(open.size(), tags.size()).clear();
        tags.add(xml.getPrefixedName());
        open.add(xml.getLocalName());
        requireShallow(open.size());
        if (wanted.isEmpty() && open.size() == 2) {
          wanted.addAll(open);
        } else if (open.size() == 1 && !wanted.isEmpty() && !wanted.get(0).equals(open.get(0))) {
          wanted.add(0, open.get(0));
        }
        if (open.equals(wanted)) {
          return true;
        }
        if (others.size() < MOST_PATHS) {
          others.merge(String.join("/", open), 1, Integer::sum);
        }
      }
    }
    return false;
  }

  /** An element with only text is one event. Any other opens, has its text last, and closes. */
  private void readElement(XmlNode node, int depth, ByteSink out) throws XMLStreamException {
    requireShallow(depth);
    long holder = elements++;
    int textStart = text.size();
    boolean isOpen = false;
    for (int index = 0; index < xml.getAttributeCount(); index++) {
      String namespace = Objects.toString(xml.getAttributeNamespace(index), "");
      if (!namespace.equals(INSTANCE)) {
        isOpen = open(node, isOpen, out);
        int valueStart = text.size();
        text.add(xml.getAttributeValue(index).getBytes(UTF_8));
        addText(
            child(node, xml.getAttributeLocalName(index), namespace, true), valueStart, false, out);
        text.setSize(valueStart);
      }
    }
    boolean hasElements = false;
    boolean hasOwnText = false;
    for (int event = source.next();
        event != XMLStreamConstants.END_ELEMENT;
        event = source.next()) {
      if (event == XMLStreamConstants.START_ELEMENT) {
        isOpen = open(node, isOpen, out);
        hasElements = true;
        XmlNode child =
            child(node, xml.getLocalName(), Objects.toString(xml.getNamespaceURI(), ""), false);
        child.repeats |= child.lastHolder == holder;
        child.lastHolder = holder;
        readElement(child, depth + 1, out);
      } else if (event == XMLStreamConstants.CHARACTERS || event == XMLStreamConstants.CDATA) {
        hasOwnText = hasOwnText || !xml.isWhiteSpace();
        XmlPart.addCharacters(
            xml.getTextCharacters(), xml.getTextStart(), xml.getTextLength(), text);
      }
    }
    addText(node, hasElements && !hasOwnText ? text.size() : textStart, hasElements, out);
    if (isOpen) {
      XmlEvents.add(node.number, XmlEvents.CLOSE, out);
    }
  }

  private static boolean open(XmlNode node, boolean isOpen, ByteSink out) {
    if (!isOpen) {
      XmlEvents.add(node.number, XmlEvents.OPEN, out);
    }
    return true;
  }

  private XmlNode child(XmlNode node, String name, String namespace, boolean isAttribute) {
    if (nodes.size() > mostColumns) {
      throw source.failure("the elements make too many columns: " + Limit.COLUMNS);
    }
    return node.child(name, namespace, isAttribute, nodes);
  }

  /** Takes the end of the text. Spaces around elements, or around a line of its own, are layout. */
  private void addText(XmlNode node, int from, boolean isAmongElements, ByteSink out) {
    byte[] bytes = text.bytes();
    int start = from;
    int end = text.size();
    if (isAmongElements || (start < end && bytes[start] == '\n' && !node.isAttribute)) {
      while (start < end && isSpace(bytes[start])) {
        start++;
      }
      while (start < end && isSpace(bytes[end - 1])) {
        end--;
      }
    }
    node.hasText |= start < end;
    XmlEvents.add(node.number, end - start, out);
    out.addSlice(bytes, start, end);
  }

  private static boolean isSpace(byte character) {
    return character >= 0 && character <= ' ';
  }

  private void requireShallow(int depth) {
    if (depth > mostNesting) {
      throw source.failure("the elements are nested too deeply: " + Limit.NESTING);
    }
  }

  @Override
  public void close() throws IOException {
    source.close();
  }
}
