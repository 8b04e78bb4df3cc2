package dev.sluice.formula.bound;

import dev.sluice.batch.Batch;
import dev.sluice.batch.Selection;
import dev.sluice.batch.Vector;
import dev.sluice.failure.Mistakes;
import dev.sluice.step.RowErrors;
import dev.sluice.type.Type;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/**
 * A subject and the values that it is compared with, as in {@code IN} and {@code Switch}.
 *
 * @param orderings how the subject compares with each value
 */
public record Candidates(Expression subject, List<Expression> values, List<Ordering> orderings) {
  public static Candidates of(Operand subject, List<Operand> values) {
    List<Operand> all =
        Stream.concat(Stream.of(subject), values.stream()).map(Operand::compared).toList();
    Operand tested = all.get(0).beside(Casts.leader(all).type());
    List<Operand> adapted =
        Mistakes.mapAll(all.subList(1, all.size()), value -> value.beside(tested.type()));
    return new Candidates(
        tested.expression(),
        adapted.stream().map(Operand::expression).toList(),
        Mistakes.mapAll(adapted, value -> Ordering.of(tested, value)));
  }

  /** These, with text compared by code point. */
  public Candidates respectingCase() {
    return subject.type().isText()
        ? new Candidates(
            subject, values, Collections.nCopies(values.size(), Ordering.of(Type.BYTES)))
        : this;
  }

  /** The subject and then the values. */
  public List<Expression> expressions() {
    return Stream.concat(Stream.of(subject), values.stream()).toList();
  }

  /** For each value, the rows in which it is the first to equal the subject; then all the rest. */
  List<Selection> firstMatches(Batch batch, Selection rows, RowErrors.Reporter errors) {
    Vector tested = subject.evaluate(batch, rows, errors);
    return Choice.partition(
        rows,
        values.size(),
        (index, open) -> {
          Vector value = values.get(index).evaluate(batch, open, errors);
          return Comparison.equalRows(tested, value, orderings.get(index), open);
        });
  }
}
