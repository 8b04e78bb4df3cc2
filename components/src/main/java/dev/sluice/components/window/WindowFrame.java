package dev.sluice.components.window;

import dev.sluice.option.ColumnName;
import java.io.Serializable;

/**
 * The rows of its partition from which a window function works out a row's value.
 *
 * @param start where the first of them is
 * @param end where the last of them is
 */
public record WindowFrame(Edge start, Edge end) implements Serializable {
  public static final WindowFrame WHOLE = new WindowFrame(new Unbounded(), new Unbounded());
  public static final WindowFrame RUNNING = new WindowFrame(new Unbounded(), new Offset(0));

  /** One end of a frame. None moves back from one row to the next. */
  public sealed interface Edge extends Serializable {}

  /** The partition's first or last row. */
  public record Unbounded() implements Edge {}

  /** So many rows after the current one, or before it if negative. */
  public record Offset(long rows) implements Edge {}

  /** The first or last row that has the current one's sort keys. */
  public record Peers() implements Edge {}

  /**
   * The first or last row whose one sort key has not passed the current row's value of a column.
   * Where that is null, it is as {@link Peers}.
   */
  public record Reach(ColumnName key, ColumnName limit, boolean descending, boolean nullsFirst)
      implements Edge {}

  /** Whether it matters which of two rows with the same sort keys comes first. */
  boolean countsRows() {
    return start instanceof Offset || end instanceof Offset;
  }
}
