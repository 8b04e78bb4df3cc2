package dev.sluice.formula;

import dev.sluice.batch.Batch;
import dev.sluice.batch.Selection;
import dev.sluice.formula.bound.Expression;
import dev.sluice.formula.bound.Pieces;
import dev.sluice.formula.syntax.SyntaxNode;
import dev.sluice.step.Condition;
import dev.sluice.step.Conjunct;
import dev.sluice.step.RowEffect;
import dev.sluice.step.RowErrors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Splits a filter's formula at its ANDs, so that the planner can move the parts.
 *
 * @param binder has the columns of the filter's input
 */
public record Conjuncts(FormulaBinder binder) {
  /**
   * The effect of the filter. No part after one that can fail is listed, since it would drop rows
   * before their error shows. The formula must have been bound without mistakes.
   */
  public RowEffect effectOf(SyntaxNode root) {
    List<Conjunct> conjuncts = new ArrayList<>();
    for (SyntaxNode part : root.conjuncts()) {
      Expression test = binder.bindCondition(part);
      conjuncts.add(
          new Conjunct(
              test.columns().stream().boxed().toList(),
              // Statistics could decide a condition without the part of it that fails.
              test.canFail()
                  ? new Condition.Opaque(part.span().text())
                  : new ConditionTranslator(binder).translate(part),
              batch -> passing(test, batch)));
      if (test.canFail()) {
        return new RowEffect.Screens(conjuncts);
      }
    }
    return new RowEffect.Routes(conjuncts);
  }

  private static Selection passing(Expression test, Batch batch) {
    RowErrors errors = new RowErrors();
    Pieces pieces = new Pieces(errors);
    IntStream.Builder passing = IntStream.builder();
    for (int from = 0; from < batch.size(); ) {
      Batch piece = pieces.next(batch, from);
      Selection holding =
          pieces.attempt(piece, rows -> test.select(rows, rows.rows(), errors.in("")));
      if (!errors.isEmpty()) {
        return batch.rows();
      } else if (holding != null && piece.size() == batch.size()) {
        return holding;
      } else if (holding != null) {
        Arrays.stream(holding.slots(), 0, holding.size()).forEach(passing);
        from += piece.size();
      }
    }
    int[] slots = passing.build().toArray();
    return new Selection(slots, slots.length);
  }
}
