package dev.sluice.query.lowering;

import dev.sluice.formula.syntax.SyntaxNode;
import dev.sluice.option.SortKey;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.RelFieldCollation;

/**
 * An order in the keys of {@code sort}.
 *
 * @param relation has one more field for each key whose nulls are not where {@code sort} puts them
 */
record SortKeys(Relation relation, List<SortKey> keys) {
  static SortKeys of(List<RelFieldCollation> order, Relation given, Nodes nodes) {
    Relation relation = given;
    List<SortKey> keys = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    for (RelFieldCollation key : order) {
      int field = key.getFieldIndex();
      boolean isDescending = key.getDirection().isDescending();
      if (!seen.add(given.name(field))) {
        continue;
      }
      if (hasNullsFirst(key) == isDescending) {
        SyntaxNode isNull =
            new SyntaxNode.Call(
                nodes.whole(), "IsNull", List.of(nodes.expressions(given).field(field)));
        relation = nodes.plusUnnamed(relation, List.of(isNull));
        keys.add(new SortKey(nodes.nameOf(relation, relation.width() - 1), isDescending));
      }
      keys.add(new SortKey(nodes.nameOf(relation, field), isDescending));
    }
    return new SortKeys(relation, keys);
  }

  static boolean hasNullsFirst(RelFieldCollation key) {
    return key.nullDirection == RelFieldCollation.NullDirection.UNSPECIFIED
        ? !key.getDirection().isDescending()
        : key.nullDirection == RelFieldCollation.NullDirection.FIRST;
  }
}
