package dev.sluice.query.lowering;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;

/** Takes Calcite's conditions apart. */
final class Conditions {
  private Conditions() {}

  /** The parts that must all be true, which include what every branch of an {@code OR} has. */
  static List<RexNode> conjunctsOf(RexNode condition, RexBuilder builder) {
    List<RexNode> parts = new ArrayList<>();
    for (RexNode part : plainConjuncts(condition)) {
      RexNode collapsed =
          part instanceof RexCall call
              ? RelOptUtil.collapseExpandedIsNotDistinctFromExpr(call, builder)
              : part;
      List<List<RexNode>> branches = branchesOf(collapsed);
      List<RexNode> common = new ArrayList<>(branches.size() > 1 ? branches.get(0) : List.of());
      branches.forEach(common::retainAll);
      parts.addAll(common);
      parts.add(collapsed);
    }
    return parts;
  }

  /** What an {@code OR} demands of some fields alone, if each of its branches demands something. */
  static Optional<RexNode> impliedFor(Relation relation, RexNode condition, RexBuilder builder) {
    List<RexNode> demands = new ArrayList<>();
    for (List<RexNode> branch : branchesOf(condition)) {
      List<RexNode> own =
          branch.stream()
              .filter(part -> relation.hasAll(fieldsOf(part)) && !fieldsOf(part).isEmpty())
              .toList();
      if (own.isEmpty()) {
        return Optional.empty();
      }
      demands.add(RexUtil.composeConjunction(builder, own));
    }
    return demands.size() > 1
        ? Optional.of(RexUtil.composeDisjunction(builder, demands))
        : Optional.empty();
  }

  static ImmutableBitSet fieldsOf(RexNode expression) {
    return RelOptUtil.InputFinder.bits(expression);
  }

  private static List<List<RexNode>> branchesOf(RexNode condition) {
    return RelOptUtil.disjunctions(condition).stream().map(Conditions::plainConjuncts).toList();
  }

  /** A cast that only changes whether a value may be null hides nothing. */
  private static List<RexNode> plainConjuncts(RexNode condition) {
    return RelOptUtil.conjunctions(RexUtil.removeCast(condition)).stream()
        .flatMap(part -> part.isA(SqlKind.CAST) ? plainConjuncts(part).stream() : Stream.of(part))
        .toList();
  }
}
