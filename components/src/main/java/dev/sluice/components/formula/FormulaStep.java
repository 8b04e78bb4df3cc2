package dev.sluice.components.formula;

import dev.sluice.convert.Conversions;
import dev.sluice.convert.TypeNames;
import dev.sluice.convert.TypeSpec;
import dev.sluice.failure.JobMistakes;
import dev.sluice.failure.Mistakes;
import dev.sluice.failure.Wording;
import dev.sluice.formula.ColumnScope;
import dev.sluice.formula.Formula;
import dev.sluice.formula.FormulaBinder;
import dev.sluice.formula.bound.Casts;
import dev.sluice.formula.bound.Constant;
import dev.sluice.formula.bound.Expression;
import dev.sluice.option.ColumnName;
import dev.sluice.option.Doc;
import dev.sluice.option.Main;
import dev.sluice.option.Options;
import dev.sluice.option.Syntax;
import dev.sluice.option.Value;
import dev.sluice.step.BindContext;
import dev.sluice.step.Binding;
import dev.sluice.step.RowStep;
import dev.sluice.step.StepContext;
import dev.sluice.type.Column;
import dev.sluice.type.ColumnHints;
import dev.sluice.type.Schema;
import java.io.Serializable;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The step {@code formula}. */
@Doc(
    "Works out columns from formulas, written as {column: formula}. They run in order, and later"
        + " ones see earlier results. An existing column is replaced in place.")
public record FormulaStep(
    @Main
        @Doc(
            "Each column and its formula, or `{value: formula, type: T}` to convert the result. The"
                + " mapping stands directly under formula.")
        Map<ColumnName, Definition> columns)
    implements RowStep {
  /** A column's formula, and the type that its result is converted to, as by {@code select}. */
  public record Definition(Formula value, @Nullable TypeSpec type) implements Serializable {
    Expression bind(FormulaBinder binder, String name) {
      Expression result = binder.bind(value.root());
      if (type == null) {
        return result;
      }
      if (result == Constant.NULL) {
        return new Constant(type.type(), null);
      }
      Column column = new Column(name, result.type());
      return Casts.convert(
          result,
          type.type(),
          Conversions.between(result.type(), type)
              .orElseThrow(
                  () ->
                      new JobMistakes(type.location(), Conversions.whyNone(column, type.type()))));
    }
  }

  /**
   * Syntax is checked with the columns, so that one bad formula does not hide the others' mistakes.
   */
  @Syntax("columns and formulas")
  static FormulaStep parse(Value value) {
    String expected = "columns and their formulas, as in {total: price * quantity}";
    Map<ColumnName, Definition> columns = new LinkedHashMap<>();
    Mistakes.mapAll(
            value.asMapping(expected).entries(),
            entry -> Map.entry(ColumnName.parse(entry.key()), formula(entry)))
        .forEach(entry -> columns.put(entry.getKey(), entry.getValue()));
    return new FormulaStep(columns);
  }

  private static Definition formula(Value.Entry entry) {
    if (entry.value() instanceof Value.Mapping typed) {
      return Options.readRecord(TypeNames.refusingSplitDecimals(typed), Definition.class);
    }
    if (entry.value() instanceof Value.Scalar scalar
        && scalar.source().isEmpty()
        && !scalar.quoted()) {
      throw entry
          .key()
          .mistake(
              Wording.quote(entry.key().source())
                  + " has no formula (inside braces a comma ends a value, so put quotes around a"
                  + " formula that holds one)");
    }
    return new Definition(new Formula(entry.value()), null);
  }

  @Override
  public void checkUnbound(StepContext context) {
    Mistakes.checkAll(columns.values(), formula -> formula.value().checkUnbound(context));
  }

  @Override
  public Binding bind(BindContext context) {
    Assignments assignments =
        new Assignments(context.input(), Assignments.Visibility.EARLIER_RESULTS);
    Mistakes mistakes = new Mistakes();
    Map<String, JobMistakes> broken = new HashMap<>();
    columns.forEach(
        (column, formula) -> {
          Schema schema = assignments.schema();
          try {
            FormulaBinder binder = new FormulaBinder(context, scope(schema, broken), column.name());
            Expression value = formula.bind(binder, column.name());
            ColumnHints hints =
                formula.type() == null ? binder.hintsOf(formula.value().root()) : ColumnHints.NONE;
            column
                .findIn(schema)
                .ifPresentOrElse(
                    index -> assignments.replace(index, value, hints),
                    () -> assignments.add(column.name(), value, hints));
          } catch (JobMistakes thrown) {
            mistakes.addAll(thrown);
            broken.put(Schema.looseName(column.name()), thrown);
          }
        });
    mistakes.throwIfAny();
    return assignments.binding();
  }

  /** Reading a column whose formula is wrong repeats that formula's mistakes, and so adds none. */
  private static ColumnScope scope(Schema schema, Map<String, JobMistakes> broken) {
    ColumnScope known = ColumnScope.of(schema);
    return reference -> {
      JobMistakes earlier = broken.get(Schema.looseName(reference.name()));
      if (earlier != null) {
        throw earlier;
      }
      return known.resolve(reference);
    };
  }
}
