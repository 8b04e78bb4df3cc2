package dev.sluice.query.lowering;

import dev.sluice.step.Flow;
import dev.sluice.type.Schema;
import dev.sluice.type.Type;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * The rows of one of Calcite's nodes, as a flow in the graph. A flow may have more columns than the
 * node has fields, and in any order, so picking and reordering costs no node.
 *
 * @param fields the column of each field, or {@link #ABSENT} for one that a join has yet to bring
 * @param origins for each column, its index among all the columns of the step's inputs, or {@link
 *     #ABSENT} if it was computed
 */
record Relation(Flow flow, Schema schema, List<Integer> fields, List<Integer> origins) {
  static final int ABSENT = -1;

  /** A flow whose columns are its fields, all of them computed. */
  static Relation of(Flow flow) {
    Schema schema = flow.knownSchema().orElseThrow();
    return new Relation(
        flow, schema, numbers(0, schema.size()), Collections.nCopies(schema.size(), ABSENT));
  }

  static List<Integer> numbers(int from, int to) {
    return IntStream.range(from, to).boxed().toList();
  }

  static <T> List<T> concat(List<? extends T> first, List<? extends T> second) {
    return Stream.<T>concat(first.stream(), second.stream()).toList();
  }

  int width() {
    return fields.size();
  }

  Type type(int field) {
    return schema.type(fields.get(field));
  }

  String name(int field) {
    return schema.name(fields.get(field));
  }

  /** Those of some fields that it has. */
  boolean hasAll(ImmutableBitSet some) {
    return some.asList().stream().allMatch(field -> field < width() && fields.get(field) != ABSENT);
  }

  /** Other rows with the same columns. */
  Relation in(Flow other) {
    return new Relation(other, schema, fields, origins);
  }

  Relation withFields(List<Integer> columns) {
    return new Relation(flow, schema, columns, origins);
  }

  /** Only some of its fields. */
  Relation picking(List<Integer> some) {
    return withFields(some.stream().map(fields::get).toList());
  }

  /** The same, with its fields numbered from an offset among so many. */
  Relation placedAt(int offset, int total) {
    return withFields(
        concat(
            concat(Collections.nCopies(offset, ABSENT), fields),
            Collections.nCopies(total - offset - width(), ABSENT)));
  }

  /** A flow that has these columns and then new ones, which become further fields. */
  Relation extendedIn(Flow longer) {
    Schema all = longer.knownSchema().orElseThrow();
    return new Relation(
        longer,
        all,
        concat(fields, numbers(schema.size(), all.size())),
        concat(origins, Collections.nCopies(all.size() - schema.size(), ABSENT)));
  }
}
