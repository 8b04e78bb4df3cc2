package dev.sluice.connectors.file.xml;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.connectors.file.storage.InputView;
import dev.sluice.format.InputFile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BoundedInputStream;

/**
 * Some records of a document as a document of their own: all that precedes the first record, a
 * range of bytes, and the tags that close what is open.
 *
 * <p>The cuts are guesses. One inside a comment or a record leaves the stretch before it malformed,
 * so if all stretches parse, all cuts are right.
 */
record XmlStretch(InputFile source, long headEnd, long start, long end, String closers)
    implements InputView {
  private static final long LEAST_BYTES = 4 << 20;
  private static final int MOST_STRETCHES = 256;
  private static final int SEARCH_BYTES = 64 << 10;

  static boolean isWorthCutting(InputFile input) {
    return !input.isCompressed() && input.size() >= 2 * LEAST_BYTES;
  }

  /**
   * Cuts where a record seems to start. The first stretch has no records, and there is none at all
   * if no record starts early.
   *
   * @param tags the names from the root to a record
   */
  static List<XmlStretch> cut(InputFile input, List<String> tags) throws IOException {
    OptionalLong head =
        tags.isEmpty() ? OptionalLong.empty() : find(input, 0, tags.get(tags.size() - 1));
    if (head.isEmpty()) {
      return List.of();
    }
    StringBuilder closers = new StringBuilder();
    tags.subList(0, tags.size() - 1).forEach(tag -> closers.insert(0, "</" + tag + ">"));
    List<XmlStretch> stretches = new ArrayList<>();
    long start = head.getAsLong();
    long step = Math.max(LEAST_BYTES, input.size() / MOST_STRETCHES);
    for (long near = 0; near + step <= input.size(); near += step) {
      OptionalLong end = find(input, near, tags.get(tags.size() - 1));
      if (end.isPresent()) {
        stretches.add(
            new XmlStretch(input, head.getAsLong(), start, end.getAsLong(), closers.toString()));
        start = end.getAsLong();
      }
    }
    stretches.add(new XmlStretch(input, head.getAsLong(), start, input.size(), ""));
    return stretches;
  }

  private static OptionalLong find(InputFile input, long from, String tag) throws IOException {
    try (InputStream bytes = input.openContent(from)) {
      Matcher start =
          Pattern.compile(
                  "<" + Pattern.quote(new String(tag.getBytes(UTF_8), ISO_8859_1)) + "[\\s/>]")
              .matcher(new String(bytes.readNBytes(SEARCH_BYTES), ISO_8859_1));
      return start.find() ? OptionalLong.of(from + start.start()) : OptionalLong.empty();
    }
  }

  @Override
  public long contentSize() {
    return headEnd + end - start;
  }

  /** No offset is reached at once. */
  @Override
  public boolean isCompressed() {
    return true;
  }

  @Override
  public InputStream openContent(long offset) throws IOException {
    byte[] head;
    try (InputStream first = source.openContent(0)) {
      head = first.readNBytes((int) headEnd);
    }
    InputStream range =
        BoundedInputStream.builder()
            .setInputStream(source.openContent(start))
            .setMaxCount(end - start)
            .get();
    InputStream whole =
        new SequenceInputStream(
            Collections.enumeration(
                List.of(
                    new ByteArrayInputStream(head),
                    range,
                    new ByteArrayInputStream(closers.getBytes(UTF_8)))));
    IOUtils.skip(whole, offset);
    return whole;
  }
}
