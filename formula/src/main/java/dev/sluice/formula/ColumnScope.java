package dev.sluice.formula;

import dev.sluice.failure.JobMistakes;
import dev.sluice.failure.Wording;
import dev.sluice.formula.bound.ColumnValue;
import dev.sluice.formula.bound.Expression;
import dev.sluice.formula.syntax.Span;
import dev.sluice.formula.syntax.SyntaxNode;
import dev.sluice.option.ColumnName;
import dev.sluice.type.Schema;

/** Says what the column names in a formula mean. A step can add names of its own in front. */
@FunctionalInterface
public interface ColumnScope {
  /** The value that a name stands for, or else throws {@link JobMistakes}. */
  Expression resolve(SyntaxNode.ColumnReference reference);

  /** The value of the column at an index. Only the scope of a schema has any. */
  default Expression at(int index) {
    throw new IllegalStateException("these columns have only names");
  }

  /** The columns of a schema, each at its index in the batch. */
  static ColumnScope of(Schema schema) {
    return new ColumnScope() {
      @Override
      public Expression resolve(SyntaxNode.ColumnReference reference) {
        return at(indexOf(reference, schema));
      }

      @Override
      public Expression at(int index) {
        return new ColumnValue(index, schema.column(index));
      }
    };
  }

  private static int indexOf(SyntaxNode.ColumnReference reference, Schema schema) {
    Span span = reference.span();
    int[] matches = schema.matches(reference.name());
    if (matches.length == 0 && OtherRow.of(reference).isPresent()) {
      throw span.mistake(
          Wording.quote(span.text()) + " looks at another row, which only a multi-row step can do");
    }
    if (matches.length == 0 && reference.isBare()) {
      String unknown = Wording.unknown("column", reference.name(), schema.names());
      throw span.mistake(unknown + " (" + span.howToQuote() + ")");
    }
    return new ColumnName(reference.name(), span.location()).indexIn(schema);
  }
}
