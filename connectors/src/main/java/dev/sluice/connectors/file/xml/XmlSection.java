package dev.sluice.connectors.file.xml;

import dev.sluice.batch.ByteSink;
import dev.sluice.connectors.file.storage.Scratch;
import dev.sluice.format.InputFile;
import dev.sluice.format.TableFile;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A document, or a stretch of one, that has been parsed.
 *
 * @param events a file of its blocks, unless it is small. A process that cannot see that parses the
 *     text again.
 * @param numbers for each of its own nodes, the number in the whole document
 * @param linesAbove what its own line numbers lack
 */
record XmlSection(InputFile text, @Nullable String events, List<Integer> numbers, int linesAbove)
    implements Serializable {
  private static final int SMALL_BYTES = 256 << 10;

  /** A section before its place in the document is known. */
  record Parsed(InputFile text, @Nullable String events, XmlSurvey survey) {}

  static Parsed parse(InputFile text, XmlFormat.ReadOptions options) throws IOException {
    Path events =
        text.contentSize() > SMALL_BYTES && Scratch.isAvailable()
            ? Scratch.ofRun().newFile()
            : null;
    try (XmlParser parser = new XmlParser(text, options);
        DataOutputStream kept =
            new DataOutputStream(
                events == null ? OutputStream.nullOutputStream() : Files.newOutputStream(events))) {
      ByteSink block = new ByteSink(0);
      do {
        parser.fill(block);
        kept.writeInt(block.size());
        kept.write(block.bytes(), 0, block.size());
      } while (block.size() > 0);
      return new Parsed(text, events == null ? null : events.toString(), parser.survey());
    }
  }

  TableFile.Cursor open(XmlFile file, BitSet needed) throws IOException {
    if (events == null || Files.notExists(Path.of(events))) {
      XmlParser parser = new XmlParser(text, file.xml());
      return new XmlCursor(
          file,
          needed,
          () -> {
            ByteSink block = new ByteSink(0);
            parser.fill(block);
            return renumber(block);
          },
          parser);
    }
    DataInputStream kept = new DataInputStream(Files.newInputStream(Path.of(events)));
    return new XmlCursor(
        file,
        needed,
        () -> {
          int size = kept.readInt();
          ByteSink block = new ByteSink(size);
          kept.readFully(block.bytes(), 0, size);
          block.setSize(size);
          return renumber(block);
        },
        kept);
  }

  private ByteSink renumber(ByteSink block) {
    int[] inDocument = numbers.stream().mapToInt(Integer::intValue).toArray();
    for (XmlEvents all = new XmlEvents(block.bytes(), block.size(), 0); all.next(); ) {
      all.setNode(
          all.kind() == XmlEvents.RECORD ? all.node() + linesAbove : inDocument[all.node()]);
    }
    return block;
  }
}
