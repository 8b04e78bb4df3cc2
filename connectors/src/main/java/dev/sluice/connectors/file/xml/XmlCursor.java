package dev.sluice.connectors.file.xml;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.sluice.batch.AbsentVector;
import dev.sluice.batch.ByteSink;
import dev.sluice.batch.Origin;
import dev.sluice.batch.Selection;
import dev.sluice.batch.Vector;
import dev.sluice.batch.VectorBuilder;
import dev.sluice.format.Records;
import dev.sluice.format.TableFile;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/** Makes rows of blocks of {@link XmlEvents}. */
final class XmlCursor implements TableFile.Cursor {
  private final XmlFile file;
  private final XmlColumns columns;
  private final BitSet needed;
  private final IOSupplier<ByteSink> blocks;
  private final Closeable source;
  private final int[] columnOf;
  private final boolean[] isArray;
  private final BitSet holdsArrays = new BitSet();
  private final Map<Integer, List<XmlElement>> arrays = new HashMap<>();
  private ByteSink block = new ByteSink(0);
  private int position;

  XmlCursor(XmlFile file, BitSet needed, IOSupplier<ByteSink> blocks, Closeable source) {
    this.file = file;
    this.columns = file.columns();
    this.needed = needed;
    this.blocks = blocks;
    this.source = source;
    columnOf = columns.byNode().stream().mapToInt(Integer::intValue).toArray();
    isArray = new boolean[columnOf.length];
    columns.nodes().forEach(node -> isArray[node.number] = columns.isArray(node));
    IntStream.range(0, columnOf.length)
        .filter(node -> isArray[node] && columnOf[node] != XmlColumns.NONE)
        .forEach(node -> holdsArrays.set(columnOf[node]));
  }

  @Override
  public Optional<Records> next() throws IOException {
    if (position == block.size()) {
      block = blocks.get();
      position = 0;
    }
    int capacity = Records.mostRows(Math.max(1, columns.schema().size()));
    VectorBuilder.@Nullable Slices[] texts = new VectorBuilder.Slices[columns.schema().size()];
    needed.stream().forEach(column -> texts[column] = new VectorBuilder.Slices(capacity));
    ByteSink json = new ByteSink(0);
    int[] starts = new int[capacity];
    int[] lines = new int[capacity];
    int slots = 0;
    for (; slots < capacity && position < block.size(); slots++) {
      XmlEvents events = new XmlEvents(block.bytes(), block.size(), position);
      events.next();
      lines[slots] = events.node();
      starts[slots] = events.end();
      readRecord(events, slots, texts, json);
    }
    List<Vector> vectors = new ArrayList<>();
    for (int column = 0; column < texts.length; column++) {
      VectorBuilder.Slices values = texts[column];
      vectors.add(
          values == null
              ? AbsentVector.INSTANCE
              : values.build((holdsArrays.get(column) ? json : block).bytes(), slots));
    }
    ByteSink own = block;
    return slots == 0
        ? Optional.empty()
        : Optional.of(
            new Records(
                vectors,
                slots,
                Selection.first(slots),
                new Origin(file.input().name(), 0, lines),
                List.of(),
                slot -> {
                  XmlEvents events = new XmlEvents(own.bytes(), own.size(), starts[slot]);
                  events.next();
                  ByteSink whole = new ByteSink(0);
                  XmlElement.read(events, columns.nodes()).addJson(isArray, whole);
                  return new String(whole.copyBytes(), UTF_8);
                }));
  }

  /** A value is a slice of the block, and an array one of the JSON text. */
  private void readRecord(
      XmlEvents events, int slot, VectorBuilder.@Nullable Slices[] texts, ByteSink json) {
    while (events.next() && events.kind() != XmlEvents.RECORD) {
      int node = events.node();
      int column = columnOf[node];
      VectorBuilder.Slices values = column == XmlColumns.NONE ? null : texts[column];
      if (values != null && isArray[node]) {
        arrays
            .computeIfAbsent(column, unused -> new ArrayList<>())
            .add(XmlElement.read(events, columns.nodes()));
      } else if (values != null && events.kind() > 0) {
        values.set(slot, events.start(), events.end());
      }
      position = events.end();
    }
    if (!arrays.isEmpty()) {
      arrays.forEach(
          (column, items) -> {
            int start = json.size();
            XmlElement.addArray(items, isArray, json);
            requireNonNull(texts[column]).set(slot, start, json.size());
          });
      arrays.clear();
    }
  }

  @Override
  public void close() throws IOException {
    source.close();
  }
}
