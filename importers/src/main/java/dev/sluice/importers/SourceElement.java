package dev.sluice.importers;

import dev.sluice.failure.JobMistakes;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** An element of another tool's XML file, with names that have no prefix. */
public record SourceElement(
    String name, Map<String, String> attributes, List<SourceElement> children, String text) {
  /** Stands for a child that is not there, so that a path can be followed without checks. */
  public static final SourceElement ABSENT = new SourceElement("", Map.of(), List.of(), "");

  private static final int MOST_BYTES = 64 << 20;
  private static final int DEEPEST = 200;

  private record Open(
      Map<String, String> attributes, List<SourceElement> children, StringBuilder text) {
    Open() {
      this(new LinkedHashMap<>(), new ArrayList<>(), new StringBuilder());
    }
  }

  /** Reads a document's root. No DTD is read, and no entity resolved. */
  public static SourceElement parse(InputStream document, String fileName) throws IOException {
    byte[] bytes = document.readNBytes(MOST_BYTES + 1);
    if (bytes.length > MOST_BYTES) {
      throw new JobMistakes(fileName + " is too large to import: the limit is 64 MiB");
    }
    XMLInputFactory parsers = XMLInputFactory.newDefaultFactory();
    parsers.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    parsers.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
    try {
      return read(parsers.createXMLStreamReader(new ByteArrayInputStream(bytes)));
    } catch (XMLStreamException e) {
      throw new JobMistakes(
          fileName + " is not sound XML: " + String.valueOf(e.getMessage()).replace('\n', ' '));
    }
  }

  private static SourceElement read(XMLStreamReader xml) throws XMLStreamException {
    Deque<Open> open = new ArrayDeque<>(List.of(new Open()));
    while (xml.hasNext()) {
      int event = xml.next();
      if (event == XMLStreamConstants.START_ELEMENT) {
        open.push(new Open());
        for (int index = 0; index < xml.getAttributeCount(); index++) {
          open.element()
              .attributes
              .put(xml.getAttributeLocalName(index), xml.getAttributeValue(index));
        }
      } else if (event == XMLStreamConstants.END_ELEMENT) {
        Open done = open.pop();
        open.element()
            .children
            .add(
                new SourceElement(
                    xml.getLocalName(), done.attributes, done.children, done.text.toString()));
      } else if (event == XMLStreamConstants.CHARACTERS || event == XMLStreamConstants.CDATA) {
        open.element().text.append(xml.getText());
      }
      if (event == XMLStreamConstants.ENTITY_REFERENCE || open.size() > DEEPEST) {
        throw new XMLStreamException(
            "it uses an entity, or is nested too deeply", xml.getLocation());
      }
    }
    return open.element().children.get(0);
  }

  public boolean isPresent() {
    return !name.isEmpty();
  }

  /** The first element at a path such as {@code a/b}, or {@link #ABSENT}. */
  public SourceElement at(String path) {
    return all(path).stream().findFirst().orElse(ABSENT);
  }

  /** All elements at such a path. */
  public List<SourceElement> all(String path) {
    List<SourceElement> found = List.of(this);
    for (String step : path.split("/", -1)) {
      found =
          found.stream()
              .flatMap(one -> one.children.stream())
              .filter(child -> child.name.equals(step))
              .toList();
    }
    return found;
  }

  /** An attribute's value, which is empty if there is none. */
  public String get(String attribute) {
    return attributes.getOrDefault(attribute, "");
  }
}
