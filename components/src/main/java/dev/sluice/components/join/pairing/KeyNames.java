package dev.sluice.components.join.pairing;

import dev.sluice.failure.JobMistakes;
import dev.sluice.failure.Mistakes;
import dev.sluice.failure.Wording;
import dev.sluice.option.ColumnName;
import dev.sluice.option.Syntax;
import dev.sluice.option.Value;
import dev.sluice.type.Schema;
import java.io.Serializable;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The key columns of a join as the job spells them: pairs of a left and a right name.
 *
 * @param matchingNulls the indexes of the pairs in which null equals null
 */
public record KeyNames(List<ColumnName> left, List<ColumnName> right, Set<Integer> matchingNulls)
    implements Serializable {
  /** With no key, every row has the same one. */
  public static final KeyNames NONE = new KeyNames(List.of(), List.of());

  public KeyNames(List<ColumnName> left, List<ColumnName> right) {
    this(left, right, Set.of());
  }

  public boolean isEmpty() {
    return left.isEmpty();
  }

  /** These keys, with null equal to null in each. */
  public KeyNames matchingAllNulls() {
    return new KeyNames(left, right, Set.copyOf(IntStream.range(0, left.size()).boxed().toList()));
  }

  /** These keys and one more, which has the same name on both sides. */
  public KeyNames plus(ColumnName name) {
    return new KeyNames(
        Stream.concat(left.stream(), Stream.of(name)).toList(),
        Stream.concat(right.stream(), Stream.of(name)).toList(),
        matchingNulls);
  }

  @Syntax("list of columns or {left: right} pairs")
  static KeyNames parse(Value value) {
    List<KeyNames> parts = Mistakes.mapAll(value.asItems(), KeyNames::parseItem);
    KeyNames all =
        new KeyNames(
            parts.stream().flatMap(part -> part.left.stream()).toList(),
            parts.stream().flatMap(part -> part.right.stream()).toList());
    if (all.left.isEmpty()) {
      throw value.mistake("a join needs a key; to pair every row with every other, use append");
    }
    return all;
  }

  private static KeyNames parseItem(Value item) {
    if (item instanceof Value.Mapping pairs) {
      return new KeyNames(
          Mistakes.mapAll(pairs.entries(), pair -> ColumnName.parse(pair.key())),
          Mistakes.mapAll(pairs.entries(), pair -> ColumnName.parse(pair.value())));
    }
    List<ColumnName> both = List.of(ColumnName.parse(item));
    return new KeyNames(both, both);
  }

  /** The key columns of one side, or else mistakes that say which side lacks them. */
  public int[] resolve(Side side, Schema schema) {
    return Mistakes.mapAll(side.choose(left, right), name -> indexOf(name, side, schema)).stream()
        .mapToInt(Integer::intValue)
        .toArray();
  }

  private static int indexOf(ColumnName name, Side side, Schema schema) {
    if (name.findIn(schema).isEmpty()) {
      throw new JobMistakes(
          name.location(),
          "unknown column "
              + Wording.quote(name.name())
              + side.choose(" in the left input", " in the right input")
              + Wording.suggestion(name.name(), schema.names()));
    }
    return name.indexIn(schema);
  }
}
