package dev.sluice.components.reshape;

import dev.sluice.batch.BytesVector;
import dev.sluice.failure.Mistakes;
import dev.sluice.failure.Wording;
import dev.sluice.formula.ColumnScope;
import dev.sluice.formula.Formula;
import dev.sluice.formula.FormulaBinder;
import dev.sluice.formula.bound.Constant;
import dev.sluice.formula.bound.Expression;
import dev.sluice.formula.bound.Operand;
import dev.sluice.formula.syntax.SyntaxNode;
import dev.sluice.option.ColumnSelector;
import dev.sluice.option.Default;
import dev.sluice.option.Doc;
import dev.sluice.step.BindContext;
import dev.sluice.step.Binding;
import dev.sluice.step.Flow;
import dev.sluice.step.Operation;
import dev.sluice.step.RowEffect;
import dev.sluice.step.RowErrors;
import dev.sluice.step.Step;
import dev.sluice.step.StepContext;
import dev.sluice.step.Wiring;
import dev.sluice.type.Column;
import dev.sluice.type.HeaderNames;
import dev.sluice.type.NumberedNames;
import dev.sluice.type.Schema;
import dev.sluice.type.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

@Doc(
    "Renames many columns, by a formula or from a row of the data. To rename a few by hand, use"
        + " `select`.")
public record Rename(
    @Doc(
            "A formula that gives each new name. `[_CurrentFieldName_]` or `[_CurrentField_]` is"
                + " the old one.")
        @Nullable Formula expression,
    @Doc("The columns to rename. By default, all.") @Nullable List<ColumnSelector> columns,
    @Doc(
            "Takes the names from this row, counted from 1, and drops it and the rows above it."
                + " They are tidied as a CSV header is. The steps below get their columns during"
                + " the run.")
        @Nullable Integer fromRow,
    @Default("true")
        @Doc(
            "With `from-row`, false takes the names as they are written. A blank one among four"
                + " columns is then `Field_5`, and a repeat gets `2`.")
        boolean tidy)
    implements Step, Operation {

  private static final int LAST_HEADER_ROW = 1000;

  /** Alteryx's Dynamic Rename calls the name the current field. */
  private static final Set<String> OLD_NAME =
      Set.of("_currentfieldname_", "_currentfield_", "currentfield");

  public Rename {
    if ((expression == null) == (fromRow == null)) {
      throw new IllegalArgumentException(
          "give either expression or from-row; to rename columns one by one, use select: {rename:"
              + " {old: new}}");
    }
    if (fromRow != null && (fromRow < 1 || fromRow > LAST_HEADER_ROW)) {
      throw new IllegalArgumentException(
          "from-row must be from 1 to " + LAST_HEADER_ROW + ", not " + fromRow);
    }
  }

  @Override
  public void wire(Wiring wiring) {
    Flow input = wiring.input();
    if (fromRow == null) {
      wiring.publishAll(wiring.add(this, input.direct()).rowByRow());
      return;
    }
    if (!input.isOrdered()) {
      throw wiring.mistake(
          "from-row",
          "from-row depends on the order of the rows, and the input has none; sort it first");
    }
    Flow top = new TopRows(this, fromRow).wire(wiring, input.direct());
    wiring.publishAll(wiring.add(this, input.direct(), top.fact()).rowByRow());
  }

  @Override
  public void checkUnbound(StepContext context) {
    if (expression != null) {
      expression.checkUnbound(context);
    }
  }

  @Override
  public Binding bind(BindContext context) {
    Schema input = context.input();
    int[] chosen = ColumnSelector.selectOrAll(columns, input);
    if (expression != null) {
      SyntaxNode root = expression.root();
      List<String> names =
          Mistakes.mapAll(
              Arrays.stream(chosen).mapToObj(input::name).toList(),
              old -> newName(context, root, old));
      return Binding.forwarding(renamed(context, chosen, names))
          .withEffect(new RowEffect.Projects(input.all().stream().boxed().toList()));
    }
    TopRows.Row header = context.fact(TopRows.Found.class).last();
    List<String> cells = new ArrayList<>(input.names());
    for (int i = 0; i < chosen.length; i++) {
      cells.set(chosen[i], header.cells().get(i));
    }
    List<String> all =
        tidy ? HeaderNames.of(List.of(cells), cells.size()) : NumberedNames.of(cells);
    List<String> names = Arrays.stream(chosen).mapToObj(all::get).toList();
    return Binding.mapping(renamed(context, chosen, names), header::rowsBelow);
  }

  private static String newName(BindContext context, SyntaxNode root, String old) {
    ColumnScope scope =
        reference -> {
          if (!OLD_NAME.contains(Schema.looseName(reference.name()))) {
            throw reference.mistake(
                "a new name can depend only on [_CurrentFieldName_], not on %s (%s)"
                    .formatted(
                        Wording.quote(reference.span().text()), reference.span().howToQuote()));
          }
          return new Constant(Type.TEXT, old);
        };
    Expression name =
        new Operand(new FormulaBinder(context, scope, old).bind(root), root.span())
            .asText("a column name");

    RowErrors errors = new RowErrors();
    BytesVector result = Constant.evaluateOnce(name, errors).asBytes();
    if (result.isNull(0) || result.text(0).isBlank()) {
      throw root.mistake(
          "column "
              + Wording.quote(old)
              + " would get no name"
              + (errors.isEmpty() ? "" : ": " + errors.of(0).description()));
    }
    return result.text(0);
  }

  private static Schema renamed(BindContext context, int[] chosen, List<String> names) {
    Schema input = context.input();
    List<Column> output = new ArrayList<>(input.columns());
    for (int i = 0; i < chosen.length; i++) {
      output.set(chosen[i], input.column(chosen[i]).renamed(names.get(i)));
    }
    Map<String, String> oldByNew = new HashMap<>();
    for (int index = 0; index < output.size(); index++) {
      String name = output.get(index).name();
      String other = oldByNew.put(name, input.name(index));
      if (other != null) {
        throw context.mistake(
            "expression",
            "columns %s and %s would both be named %s"
                .formatted(
                    Wording.quote(other), Wording.quote(input.name(index)), Wording.quote(name)));
      }
    }
    return new Schema(output);
  }
}
