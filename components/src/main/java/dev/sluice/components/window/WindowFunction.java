package dev.sluice.components.window;

import dev.sluice.components.summarize.Aggregate;
import dev.sluice.components.summarize.AggregateFunction;
import dev.sluice.formula.syntax.Span;
import dev.sluice.formula.syntax.SyntaxNode;
import dev.sluice.option.ColumnName;
import dev.sluice.type.Schema;
import dev.sluice.type.Type;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;

/**
 * One column that a window adds.
 *
 * @param columns its arguments: the values if it has any, and then the default of a lag
 * @param count the number of tiles, how far a lag looks ahead, or which row of the frame is meant:
 *     from 0, or -1 for the last
 * @param aggregate for {@link Kind#AGGREGATE}, with the first of the columns as its argument
 */
public record WindowFunction(
    ColumnName name,
    Kind kind,
    List<ColumnName> columns,
    long count,
    WindowFrame frame,
    Aggregate aggregate)
    implements Serializable {

  /** What it works out. */
  public enum Kind {
    ROW_NUMBER,
    RANK,
    DENSE_RANK,
    PERCENT_RANK,
    CUMULATIVE_SHARE,
    TILE,
    /** The value of another row of the partition. */
    NEIGHBOUR,
    /** The value of one row of the frame. */
    NTH,
    AGGREGATE;

    /** The type of its result. That of an aggregate is the aggregate's own. */
    public Type resultType(Type values) {
      return switch (this) {
        case ROW_NUMBER, RANK, DENSE_RANK, TILE -> Type.INT64;
        case PERCENT_RANK, CUMULATIVE_SHARE -> Type.DOUBLE;
        case NEIGHBOUR, NTH, AGGREGATE -> values;
      };
    }
  }

  public WindowFunction(
      ColumnName name, Kind kind, List<ColumnName> columns, long count, WindowFrame frame) {
    this(name, kind, columns, count, frame, Aggregate.COUNT_OF_ROWS);
  }

  /** An aggregate of the column's values, or with no column a count of rows. */
  public static WindowFunction aggregating(
      ColumnName name,
      AggregateFunction function,
      String setting,
      List<ColumnName> columns,
      WindowFrame frame) {
    SyntaxNode values =
        columns.stream()
            .map(
                one ->
                    new SyntaxNode.ColumnReference(
                        new Span("[]", one.location(), 0, 2), one.name()))
            .findFirst()
            .orElse(null);
    return new WindowFunction(
        name, Kind.AGGREGATE, columns, 0, frame, new Aggregate(function, values, setting));
  }

  Type type(Type values) {
    return kind == Kind.AGGREGATE
        ? aggregate.function().resultType(values)
        : kind.resultType(values);
  }

  /** The index of the column with its values, or -1 if it has none. */
  int valuesIn(Schema schema) {
    return columns.isEmpty() ? -1 : columns.get(0).findIn(schema).orElseThrow();
  }

  Type typeOfValues(Schema schema) {
    return columns.isEmpty() ? Type.BOOLEAN : schema.type(valuesIn(schema));
  }

  /** All columns that it reads. */
  Stream<ColumnName> read() {
    return Stream.concat(
        columns.stream(),
        Stream.of(frame.start(), frame.end())
            .flatMap(
                edge ->
                    edge instanceof WindowFrame.Reach reach
                        ? Stream.of(reach.key(), reach.limit())
                        : Stream.empty()));
  }

  /** Whether all rows of a partition get the same result, so that no sort is needed. */
  boolean summarizesPartition() {
    return kind == Kind.AGGREGATE && frame.equals(WindowFrame.WHOLE);
  }

  /** Whether it matters which of two rows with the same sort keys comes first. */
  public boolean dependsOnTies() {
    return switch (kind) {
      case RANK, DENSE_RANK, PERCENT_RANK, CUMULATIVE_SHARE -> false;
      case ROW_NUMBER, TILE, NEIGHBOUR, NTH -> true;
      case AGGREGATE ->
          frame.countsRows() || aggregate.function().needs(AggregateFunction.Need.ROW_ORDER);
    };
  }

  /** Whether its frame starts with the partition and ends at the current row or its peers. */
  boolean isCumulative() {
    return kind == Kind.AGGREGATE
        && frame.start() instanceof WindowFrame.Unbounded
        && (frame.end() instanceof WindowFrame.Peers
            || frame.end().equals(new WindowFrame.Offset(0)))
        && !aggregate.function().needs(AggregateFunction.Need.ALL_VALUES)
        && !aggregate.function().needs(AggregateFunction.Need.ROW_ORDER);
  }

  /** How many rows before or after its own a row needs, apart from their count and totals. */
  long reach() {
    if (kind == Kind.NEIGHBOUR) {
      return Math.abs(count);
    }
    if ((kind != Kind.AGGREGATE && kind != Kind.NTH) || isCumulative()) {
      return 0;
    }
    return frame.start() instanceof WindowFrame.Offset start
            && frame.end() instanceof WindowFrame.Offset end
        ? Math.max(Math.abs(start.rows()), Math.abs(end.rows()))
        : Long.MAX_VALUE;
  }
}
