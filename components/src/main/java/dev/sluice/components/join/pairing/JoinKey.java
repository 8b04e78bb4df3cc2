package dev.sluice.components.join.pairing;

import dev.sluice.batch.Batch;
import dev.sluice.batch.Selection;
import dev.sluice.batch.Values;
import dev.sluice.batch.Vector;
import dev.sluice.convert.Conversion;
import dev.sluice.convert.Conversions;
import dev.sluice.step.RowErrors;
import dev.sluice.type.Schema;
import dev.sluice.type.Type;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;

/**
 * The key of one side of a join, in the types in which it is compared. A <em>keyed</em> batch has
 * the side's columns, and then one more for each part of the key that must be converted.
 */
public final class JoinKey {
  /** A column of the key, and the type in which it is compared. */
  record Part(int column, Type type, boolean nullsMatch) {}

  private static final Vector ZEROS = Values.constant(Type.INT64, 0L);

  private final List<Type> types = new ArrayList<>();
  private final List<Integer> places = new ArrayList<>();
  private final List<Function<Batch, Vector>> converted = new ArrayList<>();
  private final List<Part> parts;
  private Schema keyedSchema;

  /** The place of each part as it came, before it was converted. */
  private final int[] columns;

  JoinKey(Schema schema, List<Part> parts) {
    this.parts = parts;
    this.keyedSchema = schema;
    this.columns = parts.stream().mapToInt(Part::column).toArray();
    for (Part part : parts) {
      Type own = schema.type(part.column);
      if (own.equals(part.type) || (own.isInteger() && part.type.isInteger())) {
        places.add(part.column);
        types.add(part.type);
      } else {
        Conversion conversion = Conversions.between(own, part.type).orElseThrow();
        addConverted(
            part.type,
            batch ->
                conversion.convert(
                    batch.column(part.column), batch.rows(), RowErrors.Reporter.NONE));
      }
    }
    if (parts.isEmpty()) {
      addConverted(Type.INT64, batch -> ZEROS);
    }
  }

  private void addConverted(Type type, Function<Batch, Vector> values) {
    places.add(keyedSchema.size());
    types.add(type);
    keyedSchema = keyedSchema.plus("key", type);
    converted.add(values);
  }

  /** The rows of a keyed batch that can match: those with no null, but where nulls match. */
  public Selection matchable(Batch keyed) {
    Selection rows = keyed.rows();
    for (int part = 0; part < columns.length; part++) {
      Vector values = keyed.column(places.get(part));
      if (!parts.get(part).nullsMatch) {
        rows = values.nonNull(rows);
      } else if (places.get(part) != columns[part]) {
        Selection given = keyed.column(columns[part]).nonNull(rows);
        rows = rows.without(given.without(values.nonNull(given)));
      }
    }
    return rows;
  }

  /** The columns of a keyed batch that {@link #matchable} and {@link #in} read. */
  public BitSet columns() {
    BitSet read = new BitSet();
    places.forEach(read::set);
    parts.stream().filter(Part::nullsMatch).forEach(part -> read.set(part.column));
    return read;
  }

  /** The rows whose key has no null in it. */
  public static Selection complete(Vector[] keys, Selection rows) {
    Selection complete = rows;
    for (Vector part : keys) {
      complete = part.nonNull(complete);
    }
    return complete;
  }

  public List<Type> types() {
    return types;
  }

  public Schema keyedSchema() {
    return keyedSchema;
  }

  /** The column of each part in a keyed batch. */
  public List<Integer> places() {
    return places;
  }

  public boolean needsConversion() {
    return !converted.isEmpty();
  }

  /** A value that the compared type cannot hold becomes null, and so matches nothing. */
  public Batch keyed(Batch batch) {
    Batch keyed = batch;
    for (Function<Batch, Vector> part : converted) {
      keyed = keyed.plusColumns(part.apply(batch));
    }
    return keyed;
  }

  /** The values of each part. */
  public Vector[] in(Batch keyed) {
    Vector[] keys = new Vector[places.size()];
    for (int part = 0; part < keys.length; part++) {
      keys[part] = keyed.column(places.get(part));
    }
    return keys;
  }
}
