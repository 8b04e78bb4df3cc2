package dev.sluice.query.front;

import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiFunction;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelVisitor;
import org.apache.calcite.rel.core.CorrelationId;
import org.apache.calcite.rex.RexCorrelVariable;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.jspecify.annotations.Nullable;

/**
 * The fields of an outer row that a subquery uses.
 *
 * @param fields their numbers in that row, ascending
 */
record OuterFields(CorrelationId id, List<Integer> fields) {
  static OuterFields in(RelNode subquery, CorrelationId id) {
    Set<Integer> fields = new TreeSet<>();
    RexShuttle collector =
        new OuterFields(id, List.of())
            .replacing(
                (field, access) -> {
                  fields.add(field);
                  return access;
                });
    new RelVisitor() {
      @Override
      public void visit(RelNode node, int ordinal, @Nullable RelNode parent) {
        node.accept(collector);
        super.visit(node, ordinal, parent);
      }
    }.go(subquery);
    return new OuterFields(id, List.copyOf(fields));
  }

  boolean isUsedIn(RelNode node) {
    return !in(node, id).fields.isEmpty();
  }

  /** Replaces each use of an outer field, which it is given with its number. */
  RexShuttle replacing(BiFunction<Integer, RexNode, RexNode> replacement) {
    return new RexShuttle() {
      @Override
      public RexNode visitFieldAccess(RexFieldAccess access) {
        return access.getReferenceExpr() instanceof RexCorrelVariable row && row.id.equals(id)
            ? replacement.apply(access.getField().getIndex(), access)
            : access;
      }
    };
  }
}
