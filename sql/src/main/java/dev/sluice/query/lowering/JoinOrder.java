package dev.sluice.query.lowering;

import static java.util.Objects.requireNonNull;

import dev.sluice.components.join.JoinType;
import dev.sluice.step.Cardinality;
import dev.sluice.type.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Joins some relations by greedy operator ordering: always the two whose result is likely to be
 * smallest. Columns that equalities connect form a class, so any two of them can be a key, and they
 * are taken to have as many values as the one with the fewest.
 */
final class JoinOrder {
  /** What a relation of unknown size, such as a query, is taken to be. */
  private static final Cardinality ASSUMED = new Cardinality(1e6, 1e6, column -> 1e6);

  private static final double OTHER_SELECTIVITY = 1.0 / 3;

  private final Nodes nodes;
  private final RexBuilder builder;
  private final List<RexNode> open;
  private final List<Part> parts = new ArrayList<>();
  private final List<Set<Integer>> classes = new ArrayList<>();
  private final List<Set<Integer>> applied = new ArrayList<>();
  private final Map<Integer, RexInputRef> keyFields = new TreeMap<>();
  private final Map<Integer, Double> distinctValues = new HashMap<>();

  private record Part(Relation relation, double rows, double unfilteredRows) {
    boolean has(int field) {
      return relation.fields().get(field) != Relation.ABSENT;
    }
  }

  JoinOrder(Nodes nodes, RexBuilder builder, List<RexNode> conditions) {
    this.nodes = nodes;
    this.builder = builder;
    this.open = new ArrayList<>(conditions);
  }

  double rowsOf(Relation relation) {
    return cardinalityOf(relation).rows();
  }

  /**
   * Applies the conditions that need no other relation, and what those that do imply for this one.
   */
  Relation filter(Relation relation) {
    List<RexNode> own = takeWithin(relation::hasAll);
    for (RexNode other : open) {
      Conditions.impliedFor(relation, other, builder)
          .filter(
              implied ->
                  RexUtil.isDeterministic(implied)
                      && !nodes.bind(relation, nodes.expressions(relation).of(implied)).canFail())
          .filter(implied -> !own.contains(implied))
          .ifPresent(own::add);
    }
    return nodes.filter(relation, own);
  }

  void add(Relation filtered) {
    Cardinality size = cardinalityOf(filtered);
    parts.add(new Part(filtered, size.rows(), size.unfilteredRows()));
    open.stream()
        .filter(JoinOrder::equatesFields)
        .flatMap(equality -> Conditions.fieldsOf(equality).asList().stream())
        .filter(field -> filtered.fields().get(field) != Relation.ABSENT)
        .forEach(
            field ->
                distinctValues.put(
                    field, size.distinctValues().applyAsDouble(filtered.fields().get(field))));
  }

  /** Joins all that were added. */
  Relation join(Joins joins) {
    formClasses();
    while (parts.size() > 1) {
      Part left = parts.get(0);
      Part right = parts.get(1);
      for (int first = 0; first < parts.size(); first++) {
        for (Part second : parts.subList(first + 1, parts.size())) {
          if (costOf(parts.get(first), second) < costOf(left, right)) {
            left = parts.get(first);
            right = second;
          }
        }
      }
      Part joined = join(left, right, joins);
      parts.set(parts.indexOf(left), joined);
      parts.remove(right);
    }
    return nodes.filter(parts.get(0).relation, open);
  }

  private Part join(Part left, Part right, Joins joins) {
    double rows = rowsOf(left, right);
    List<RexNode> conditions = new ArrayList<>();
    for (RexInputRef own : keyFields.values()) {
      for (RexInputRef other : keyFields.values()) {
        int first = own.getIndex();
        int second = other.getIndex();
        if (left.has(first)
            && right.has(second)
            && areEqual(classes, first, second)
            && !areEqual(applied, first, second)) {
          unite(applied, first, second);
          conditions.add(builder.makeCall(SqlStdOperatorTable.EQUALS, own, other));
        }
      }
    }
    conditions.addAll(takeWithin(fields -> covers(left, right, fields)));
    return new Part(
        joins.pair(left.relation, right.relation, conditions, JoinType.INNER),
        rows,
        Math.max(left.unfilteredRows, right.unfilteredRows));
  }

  /** Relations that no condition connects are joined last. */
  private double costOf(Part left, Part right) {
    boolean isConnected =
        !sharedClasses(left, right).isEmpty() || !othersBetween(left, right).isEmpty();
    return (rowsOf(left, right) + 1) * (isConnected ? 1 : 1e30);
  }

  private double rowsOf(Part left, Part right) {
    double smaller = Math.max(1, Math.min(left.unfilteredRows, right.unfilteredRows));
    double keys =
        sharedClasses(left, right).stream()
            .mapToDouble(this::valuesOf)
            .reduce(1, (first, second) -> first * second);
    double share = 1;
    for (RexNode other : othersBetween(left, right)) {
      boolean isKey = other.isA(SqlKind.EQUALS) || other.isA(SqlKind.IS_NOT_DISTINCT_FROM);
      keys *= isKey ? smaller : 1;
      share *= isKey ? 1 : OTHER_SELECTIVITY;
    }
    return left.rows * right.rows * share / Math.max(1, Math.min(keys, smaller));
  }

  private static boolean areEqual(List<Set<Integer>> classes, int first, int second) {
    return classes.stream().anyMatch(fields -> fields.contains(first) && fields.contains(second));
  }

  private static void unite(List<Set<Integer>> classes, int first, int second) {
    Set<Integer> united = new HashSet<>(List.of(first, second));
    classes.stream()
        .filter(fields -> fields.contains(first) || fields.contains(second))
        .forEach(united::addAll);
    classes.removeIf(united::containsAll);
    classes.add(united);
  }

  private double valuesOf(Set<Integer> fields) {
    return fields.stream()
        .mapToDouble(field -> requireNonNull(distinctValues.get(field)))
        .min()
        .orElseThrow();
  }

  private List<Set<Integer>> sharedClasses(Part left, Part right) {
    return classes.stream()
        .filter(
            fields -> fields.stream().anyMatch(left::has) && fields.stream().anyMatch(right::has))
        .toList();
  }

  private List<RexNode> othersBetween(Part left, Part right) {
    return open.stream().filter(one -> covers(left, right, Conditions.fieldsOf(one))).toList();
  }

  private static boolean covers(Part left, Part right, ImmutableBitSet fields) {
    return fields.asList().stream().allMatch(field -> left.has(field) || right.has(field));
  }

  /** A random condition waits for the joined rows, each of which is to get its own draw. */
  private List<RexNode> takeWithin(Predicate<ImmutableBitSet> hasAll) {
    List<RexNode> taken =
        new ArrayList<>(
            open.stream()
                .filter(
                    one -> hasAll.test(Conditions.fieldsOf(one)) && RexUtil.isDeterministic(one))
                .toList());
    open.removeAll(taken);
    return taken;
  }

  private void formClasses() {
    for (RexNode equality : open.stream().filter(JoinOrder::equatesFields).toList()) {
      List<RexInputRef> both =
          ((RexCall) equality).getOperands().stream().map(RexInputRef.class::cast).toList();
      List<Type> types = both.stream().map(field -> typeOf(field.getIndex())).toList();
      // Equality through a double is not transitive, and one of two other types is no key.
      if (types.get(0).equals(types.get(1))
          || types.stream().allMatch(type -> type.isNumber() && !type.equals(Type.DOUBLE))) {
        both.forEach(field -> keyFields.put(field.getIndex(), field));
        unite(classes, both.get(0).getIndex(), both.get(1).getIndex());
        open.remove(equality);
      }
    }
  }

  private Type typeOf(int field) {
    return parts.stream()
        .filter(part -> part.has(field))
        .findAny()
        .orElseThrow()
        .relation
        .type(field);
  }

  private static boolean equatesFields(RexNode condition) {
    return condition.isA(SqlKind.EQUALS)
        && ((RexCall) condition)
            .getOperands().stream()
                .allMatch(
                    one ->
                        one instanceof RexInputRef
                            && one.getType().getSqlTypeName() != SqlTypeName.NULL);
  }

  private Cardinality cardinalityOf(Relation relation) {
    return nodes.wiring().cardinalityOf(relation.flow()).orElse(ASSUMED);
  }
}
