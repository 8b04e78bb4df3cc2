package dev.sluice.components.join;

import dev.sluice.components.join.pairing.JoinKey;
import dev.sluice.components.join.pairing.KeyPair;
import dev.sluice.components.join.pairing.PairedColumns;
import dev.sluice.components.join.pairing.Side;
import dev.sluice.convert.Conversion;
import dev.sluice.convert.PassThrough;
import dev.sluice.step.ColumnUse;
import dev.sluice.step.RowEffect;
import dev.sluice.type.Column;
import dev.sluice.type.ColumnHints;
import dev.sluice.type.Schema;
import dev.sluice.type.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A join that is bound to its inputs: its keys, and where each joined column comes from. */
final class JoinLayout {
  private static final int NONE = -1;

  private final JoinType type;
  private final boolean isSemi;
  private final Schema left;
  private final Schema right;
  private final List<KeyPair> keys;
  private final Schema joined;

  /** For each joined column, the left column that gives its values, or {@link #NONE}. */
  private final int[] fromLeft;

  /** The same for the right. A column has both only if it is a key of a full join. */
  private final int[] fromRight;

  /**
   * A joined column that takes its values from one side.
   *
   * @param conversion changes nothing, unless the keys of a full join have different types
   */
  record Feed(int source, int target, Conversion conversion) {}

  JoinLayout(JoinSpec join, Schema left, Schema right) {
    this.type = join.type();
    this.left = left;
    this.right = right;
    this.keys = KeyPair.resolve(join.keys(), left, right);
    this.isSemi = join.isSemi();
    List<KeyPair> merged =
        join.kind() == JoinSpec.Kind.WITH_BOTH_KEYS
            ? List.of()
            : keys.stream().filter(KeyPair::hasOneName).toList();
    BitSet others = isSemi ? new BitSet() : right.all();
    merged.forEach(key -> others.clear(key.right()));
    int width = left.size() + others.cardinality();
    this.fromLeft = IntStream.range(0, width).map(i -> i < left.size() ? i : NONE).toArray();
    this.fromRight =
        IntStream.concat(IntStream.range(0, left.size()).map(i -> NONE), others.stream()).toArray();
    List<Column> first = new ArrayList<>(left.columns());
    for (KeyPair key : merged) {
      first.set(key.left(), merge(key));
    }
    this.joined = PairedColumns.of(first, others.stream().mapToObj(right::column).toList());
  }

  /** Takes a key with one name from the sides that the join preserves, and gives its column. */
  private Column merge(KeyPair key) {
    Column own = left.column(key.left());
    Column other = right.column(key.right());
    if (!type.preserves(Side.RIGHT)) {
      return own;
    }
    fromRight[key.left()] = key.right();
    if (type == JoinType.RIGHT) {
      fromLeft[key.left()] = NONE;
      return other.renamed(own.name());
    }
    return new Column(
        own.name(),
        Type.common(own.type(), other.type()).orElseThrow(),
        ColumnHints.combined(Stream.of(own.hints(), other.hints())));
  }

  Schema joined() {
    return joined;
  }

  Schema schema(Side side) {
    return side.choose(left, right);
  }

  JoinType type() {
    return type;
  }

  /** The schemas of the step's ports. */
  List<Schema> ports() {
    return List.of(joined, left, right);
  }

  List<Integer> keyColumns(Side side) {
    return keys.stream().map(key -> key.column(side)).toList();
  }

  /** A side's key, in rows that start with that side's columns. */
  JoinKey key(Side side, Schema rows) {
    return KeyPair.keyOf(keys, side, rows);
  }

  /**
   * What a side gives to the joined columns that are wanted, and to those that could fail.
   *
   * @param preferred gives the columns that have the same values on both sides
   */
  List<Feed> feeds(Side side, BitSet wanted, Side preferred) {
    int[] sources = side.choose(fromLeft, fromRight).clone();
    List<Integer> either = input(preferred).sources();
    for (int target = 0; type == JoinType.INNER && target < sources.length; target++) {
      if (either.get(target) != RowEffect.Projects.COMPUTED) {
        sources[target] = side == preferred ? either.get(target) : NONE;
      }
    }
    return IntStream.range(0, sources.length)
        .filter(target -> sources[target] != NONE)
        .mapToObj(target -> feed(schema(side), sources[target], target))
        .filter(feed -> wanted.get(feed.target) || feed.conversion.canFail())
        .toList();
  }

  /** Tells the planner from which side each joined column can be had. */
  RowEffect effect() {
    return type == JoinType.FULL
        ? new RowEffect.Unknown()
        : new RowEffect.Joins(List.of(input(Side.LEFT), input(Side.RIGHT)), pairing());
  }

  private RowEffect.Joins.Pairing pairing() {
    if (isSemi) {
      return RowEffect.Joins.Pairing.SEMI;
    }
    return keys.isEmpty() ? RowEffect.Joins.Pairing.CROSS : RowEffect.Joins.Pairing.KEYED;
  }

  /** For each joined column, the column of the side that it comes from, or a negative number. */
  int[] sources(Side side) {
    return side.choose(fromLeft, fromRight);
  }

  /** In an inner join, a key has the value of the other side's, unless it is -0.0 beside 0.0. */
  RowEffect.Joins.Input input(Side side) {
    int[] sources = side.choose(fromLeft, fromRight).clone();
    int[] others = side.choose(fromRight, fromLeft);
    for (KeyPair key : type == JoinType.INNER && !isSemi ? keys : List.<KeyPair>of()) {
      Type keyType = left.type(key.left());
      if (keyType.equals(right.type(key.right())) && !keyType.equals(Type.DOUBLE)) {
        IntStream.range(0, others.length)
            .filter(column -> others[column] == side.choose(key.right(), key.left()))
            .forEach(column -> sources[column] = side.choose(key.left(), key.right()));
      }
    }
    return new RowEffect.Joins.Input(
        Arrays.stream(sources)
            .mapToObj(source -> source == NONE ? RowEffect.Projects.COMPUTED : source)
            .toList(),
        type.preserves(side.other()));
  }

  /** A join needs its keys, the columns of its condition, and those that leave it. */
  ColumnUse columnUse(@Nullable PairCondition condition) {
    return (input, schema, wanted) -> {
      Side side = Side.ofInput(input);
      BitSet needed = wanted.get(side.port()).get(0, schema(side).size());
      feeds(side, wanted.get(0), side).forEach(feed -> needed.set(feed.source));
      keyColumns(side).forEach(needed::set);
      needed.or(condition == null ? new BitSet() : condition.columnsOf(side));
      return needed;
    };
  }

  private Feed feed(Schema schema, int source, int target) {
    return new Feed(source, target, PassThrough.between(schema.type(source), joined.type(target)));
  }
}
