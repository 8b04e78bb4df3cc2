package dev.sluice.components.join;

import dev.sluice.components.join.pairing.KeyNames;
import dev.sluice.formula.syntax.SyntaxNode;
import dev.sluice.step.Flow;
import dev.sluice.step.Node;
import dev.sluice.step.Subgraph;
import dev.sluice.type.Schema;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a join is to give, whichever step asks for it.
 *
 * @param where a further condition on a pair, in the columns of the inner join
 */
public record JoinSpec(KeyNames keys, JoinType type, @Nullable SyntaxNode where, Kind kind)
    implements Serializable {
  /** What port 0 has. */
  public enum Kind {
    PAIRS,
    /** The pairs, in which a key with one name is a column of each side. */
    WITH_BOTH_KEYS,
    /** The pairs, but a key that two of them have fails the run. */
    ONE_TO_ONE,
    /** Each left row that is in any pair, once. The right rows leave on no port. */
    SEMI
  }

  public static JoinSpec semi(KeyNames keys, @Nullable SyntaxNode where) {
    return new JoinSpec(keys, JoinType.INNER, where, Kind.SEMI);
  }

  /** Adds the logical operator. The rows of each side that match nothing leave on its port. */
  public Node wire(Subgraph wiring, Flow left, Flow right) {
    return wiring.add(new LogicalJoin(this), left.direct(), right.direct()).ordered(false);
  }

  boolean isSemi() {
    return kind == Kind.SEMI;
  }

  /** How the condition sees a pair. */
  JoinLayout pairLayout(List<Schema> inputs) {
    return new JoinLayout(
        new JoinSpec(keys, JoinType.INNER, where, kind == Kind.WITH_BOTH_KEYS ? kind : Kind.PAIRS),
        inputs.get(0),
        inputs.get(1));
  }

  /** A pair on which the condition has an error is rejected. */
  Schema rejectedColumns(List<Schema> inputs) {
    return pairLayout(inputs).joined();
  }
}
