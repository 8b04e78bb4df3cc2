package dev.sluice.option;

import dev.sluice.failure.Location;
import dev.sluice.failure.Mistakes;
import dev.sluice.type.Schema;
import java.io.Serializable;

/**
 * What to order by, as a job spells it: {@code name} or {@code {name: desc}}. A selector such as
 * {@code {from: a, to: c}} stands for several ascending columns.
 */
public record SortKey(ColumnSelector columns, boolean descending) implements Serializable {
  private enum Direction {
    ASC,
    DESC
  }

  @Syntax("sort key")
  public static SortKey parse(Value value) {
    if (!(value instanceof Value.Mapping mapping) || isSelector(mapping)) {
      return new SortKey(ColumnSelector.parse(value), false);
    }
    if (mapping.entries().size() != 1) {
      throw value.mistake("a sort key names one column; list several as in [a, {b: desc}]");
    }
    Value.Entry entry = mapping.entries().get(0);
    return new SortKey(
        ColumnName.parse(entry.key()),
        Options.read(entry.value(), Direction.class) == Direction.DESC);
  }

  /** The columns to order by, or else a mistake. */
  public int[] select(Schema schema) {
    int[] selected = columns.select(schema);
    for (int column : selected) {
      // A pattern that no job spells only makes some order the same in every run.
      if (!(columns instanceof ColumnSelector.Match
          && columns.location().equals(Location.NOWHERE))) {
        TextOrder.requireMeant(schema.column(column), columns.location());
      }
    }
    return selected;
  }

  /** A column may be named "match" too, and then a direction follows it. */
  private static boolean isSelector(Value.Mapping mapping) {
    return mapping.get("match").filter(value -> !isDirection(value)).isPresent()
        || (mapping.get("from").isPresent() && mapping.get("to").isPresent());
  }

  private static boolean isDirection(Value value) {
    return new Mistakes().attempt(() -> Options.read(value, Direction.class)).isPresent();
  }
}
