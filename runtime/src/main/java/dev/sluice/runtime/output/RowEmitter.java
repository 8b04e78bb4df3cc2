package dev.sluice.runtime.output;

import dev.sluice.batch.Batch;
import dev.sluice.batch.Selection;
import dev.sluice.batch.Values;
import dev.sluice.batch.Vector;
import dev.sluice.step.KernelContext;
import dev.sluice.type.Schema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Emits rows that have no order and that come one at a time, in full batches. */
public final class RowEmitter {
  private final UnorderedPort port;
  private final Schema schema;
  private final List<List<@Nullable Object>> columns;
  private long bytes;

  public RowEmitter(KernelContext task, int port, Schema schema) {
    this.port = new UnorderedPort(task, port);
    this.schema = schema;
    this.columns =
        Stream.<List<@Nullable Object>>generate(ArrayList::new).limit(schema.size()).toList();
  }

  /** Takes values as {@link Values} does. */
  public void add(@Nullable Object... row) throws IOException {
    for (int column = 0; column < row.length; column++) {
      columns.get(column).add(row[column]);
      bytes += row[column] instanceof byte[] value ? value.length : 0;
    }
    if (columns.get(0).size() == Batch.MAX_ROWS || bytes >= Batch.TARGET_BYTES) {
      flush();
    }
  }

  public void flush() throws IOException {
    Vector[] vectors = new Vector[columns.size()];
    Arrays.setAll(vectors, column -> Values.vectorOf(schema.type(column), columns.get(column)));
    port.emit(vectors, Selection.first(columns.get(0).size()));
    columns.forEach(List::clear);
    bytes = 0;
  }
}
