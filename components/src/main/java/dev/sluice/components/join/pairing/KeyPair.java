package dev.sluice.components.join.pairing;

import dev.sluice.convert.PassThrough;
import dev.sluice.failure.JobMistakes;
import dev.sluice.failure.Location;
import dev.sluice.failure.Mistakes;
import dev.sluice.failure.Wording;
import dev.sluice.option.ColumnName;
import dev.sluice.type.Column;
import dev.sluice.type.Schema;
import dev.sluice.type.Type;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A left and a right column that must be equal.
 *
 * @param compared the type in which they are compared. It holds every value that both can have.
 * @param hasOneName whether they are one column in the joined rows
 * @param nullsMatch whether null equals null
 */
public record KeyPair(int left, int right, Type compared, boolean hasOneName, boolean nullsMatch) {
  /** Finds the columns, and reports every one that is unknown or cannot be compared. */
  public static List<KeyPair> resolve(KeyNames names, Schema left, Schema right) {
    List<int[]> columns =
        Mistakes.mapAll(
            List.of(Side.values()), side -> names.resolve(side, side.choose(left, right)));
    return Mistakes.mapAll(
        IntStream.range(0, names.left().size()).boxed().toList(),
        key -> {
          int leftIndex = columns.get(0)[key];
          int rightIndex = columns.get(1)[key];
          ColumnName spelled = names.left().get(key);
          return new KeyPair(
              leftIndex,
              rightIndex,
              comparedType(left.column(leftIndex), right.column(rightIndex), spelled.location()),
              spelled.name().equals(names.right().get(key).name())
                  || left.name(leftIndex).equals(right.name(rightIndex)),
              names.matchingNulls().contains(key));
        });
  }

  /** The key that the pairs make on one side, whose rows have the given columns. */
  public static JoinKey keyOf(List<KeyPair> pairs, Side side, Schema schema) {
    return new JoinKey(
        schema,
        pairs.stream()
            .map(pair -> new JoinKey.Part(pair.column(side), pair.compared, pair.nullsMatch))
            .toList());
  }

  public int column(Side side) {
    return side.choose(left, right);
  }

  private static Type comparedType(Column left, Column right, Location location) {
    Type common =
        Type.common(left.type(), right.type()).orElseThrow(() -> clash(left, right, location));
    if (alwaysFits(left.type(), common) && alwaysFits(right.type(), common)) {
      return common;
    }
    // Either type holds all that can match. Converting to an exact one never rounds.
    return left.type().equals(Type.DOUBLE) ? right.type() : left.type();
  }

  private static boolean alwaysFits(Type from, Type to) {
    return !PassThrough.between(from, to).canFail();
  }

  private static JobMistakes clash(Column left, Column right, Location location) {
    return new JobMistakes(
        location,
        String.format(
            "cannot compare %s (%s) on the left with %s (%s) on the right; give them one type"
                + " first, with the types of read or select",
            Wording.quote(left.name()), left.type(), Wording.quote(right.name()), right.type()));
  }
}
