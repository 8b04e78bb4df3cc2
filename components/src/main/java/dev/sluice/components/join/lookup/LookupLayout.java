package dev.sluice.components.join.lookup;

import dev.sluice.batch.Batch;
import dev.sluice.batch.Vector;
import dev.sluice.components.join.pairing.JoinKey;
import dev.sluice.components.join.pairing.KeyNames;
import dev.sluice.components.join.pairing.KeyPair;
import dev.sluice.components.join.pairing.Ordinates;
import dev.sluice.components.join.pairing.PairedColumns;
import dev.sluice.components.join.pairing.Side;
import dev.sluice.failure.Mistakes;
import dev.sluice.failure.RunFailure;
import dev.sluice.failure.Wording;
import dev.sluice.formula.bound.ColumnValue;
import dev.sluice.formula.text.Caseless;
import dev.sluice.option.ColumnName;
import dev.sluice.option.ColumnSelector;
import dev.sluice.option.TextOrder;
import dev.sluice.step.BindContext;
import dev.sluice.step.RowErrors;
import dev.sluice.type.Column;
import dev.sluice.type.Schema;
import dev.sluice.type.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A lookup that is bound to its inputs. A <em>keyed</em> batch of either has the values that are
 * compared as further columns: the parts of the key, and last the one for {@code as-of}.
 *
 * @param keys the columns that are looked up, on the left, and those that are searched
 * @param taken the columns of the table that are added, or else the one that replaces
 */
record LookupLayout(
    Lookup options,
    Schema rows,
    Schema table,
    List<KeyPair> keys,
    @Nullable Ordinates asOf,
    List<Integer> taken,
    Schema output) {

  static LookupLayout of(Lookup options, BindContext context) {
    Schema rows = context.input();
    Schema table = context.inputs().get(Lookup.TABLE_INPUT);
    ColumnName replacement = options.replaceWith();
    List<? extends ColumnSelector> wanted =
        replacement == null ? options.add() : List.of(replacement);
    Mistakes mistakes = new Mistakes();
    List<KeyPair> keys =
        mistakes.attempt(() -> keys(options, rows, table, context)).orElse(List.of());
    Optional<Ordinates> asOf =
        Optional.ofNullable(options.asOf())
            .flatMap(names -> mistakes.attempt(() -> asOf(names, rows, table)));
    Optional<int[]> foundColumns = mistakes.attempt(() -> ColumnSelector.selectAll(wanted, table));
    mistakes.throwIfAny();
    List<Integer> taken = Arrays.stream(foundColumns.orElseThrow()).boxed().toList();
    List<Column> takenColumns = taken.stream().map(table::column).toList();
    Schema output =
        replacement == null
            ? PairedColumns.of(rows.columns(), takenColumns)
            : replaced(rows, keys.get(0).left(), takenColumns.get(0), context);
    return new LookupLayout(options, rows, table, keys, asOf.orElse(null), taken, output);
  }

  boolean findsParts() {
    return options.match() == Lookup.Match.PART;
  }

  Schema schema(Side side) {
    return side.choose(rows, table);
  }

  BitSet takenColumns() {
    BitSet columns = new BitSet();
    taken.forEach(columns::set);
    return columns;
  }

  /** The columns of an input that decide what matches. */
  BitSet read(Side side) {
    BitSet columns = asOf == null ? new BitSet() : side.choose(asOf.left(), asOf.right()).columns();
    keys.forEach(key -> columns.set(key.column(side)));
    return columns;
  }

  /** All columns of the table that the lookup reads. */
  BitSet tableColumns() {
    BitSet columns = takenColumns();
    columns.or(read(Side.RIGHT));
    return columns;
  }

  /** The types of the key's parts. There is always one. */
  List<Type> keyTypes() {
    return KeyPair.keyOf(keys, Side.LEFT, rows).types();
  }

  /** Some columns, and after them those that a keyed batch adds. */
  Schema keyed(Schema own) {
    Schema keyed = own;
    for (Type type : keyTypes()) {
      keyed = keyed.plus("key", type);
    }
    return asOf == null ? keyed : keyed.plus("as of", asOf.left().type());
  }

  /** Gives the rows of an input that can match, keyed. */
  UnaryOperator<Batch> keying(Side side) {
    JoinKey key = KeyPair.keyOf(keys, side, schema(side));
    return batch -> {
      Batch converted = key.keyed(batch);
      Batch matchable = batch.select(key.matchable(converted));
      Vector[] parts = key.in(converted);
      for (int part = 0; options.ignoreCase() && part < parts.length; part++) {
        if (key.types().get(part).isText()) {
          parts[part] = Caseless.fold(parts[part].asBytes(), matchable.rows());
        }
      }
      Batch keyed = matchable.plusColumns(parts);
      if (asOf == null) {
        return keyed;
      }
      Vector moments =
          side.choose(asOf.left(), asOf.right()).evaluate(batch, keyed.rows(), UNFIT_AS_OF);
      return keyed.plusColumns(moments).select(moments.nonNull(keyed.rows()));
    };
  }

  private static final RowErrors.Reporter UNFIT_AS_OF =
      (row, value, reason) -> {
        throw new RunFailure(
            "in as-of, "
                + new RowErrors.RowError("", value, reason).description()
                + "; give both columns one type first");
      };

  private static List<KeyPair> keys(
      Lookup options, Schema rows, Schema table, BindContext context) {
    List<KeyPair> keys = KeyPair.resolve(options.keyNames(), rows, table);
    if (options.match() == Lookup.Match.PART && !keys.get(0).compared().isText()) {
      int column = keys.get(0).left();
      throw context.mistake(
          "match",
          "only text has parts, and %s is %s"
              .formatted(Wording.quote(rows.name(column)), rows.type(column)));
    }
    return keys;
  }

  /** A date goes with a timestamp, as its midnight. */
  private static Ordinates asOf(KeyNames names, Schema rows, Schema table) {
    int left = names.resolve(Side.LEFT, rows)[0];
    int right = names.resolve(Side.RIGHT, table)[0];
    if (!Stream.of(rows.type(left), table.type(right))
        .allMatch(type -> type.isTemporal() && !type.equals(Type.TIME))) {
      KeyPair.resolve(names, rows, table);
    }
    TextOrder.requireMeant(
        List.of(rows.column(left), table.column(right)), List.of(), names.left().get(0).location());
    return Ordinates.of(
        new ColumnValue(left, rows.column(left)),
        new ColumnValue(right, table.column(right)),
        false);
  }

  /** Unmatched rows keep their values, so the column needs a type for old and new ones alike. */
  private static Schema replaced(Schema rows, int index, Column replacement, BindContext context) {
    Column old = rows.column(index);
    boolean eitherIsText = old.type().isText() || replacement.type().isText();
    Type type =
        (eitherIsText ? Optional.of(Type.TEXT) : Type.common(old.type(), replacement.type()))
            .orElseThrow(
                () ->
                    context.mistake(
                        "replace-with",
                        String.format(
                            "%s (%s) cannot hold the values of %s (%s); use add instead",
                            Wording.quote(old.name()),
                            old.type(),
                            Wording.quote(replacement.name()),
                            replacement.type())));
    List<Column> columns = new ArrayList<>(rows.columns());
    columns.set(index, new Column(old.name(), type, replacement.hints()));
    return new Schema(columns);
  }
}
