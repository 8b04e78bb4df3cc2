package dev.sluice.components.window;

import dev.sluice.components.formula.Project;
import dev.sluice.components.order.GroupWalk;
import dev.sluice.failure.JobMistakes;
import dev.sluice.failure.Mistakes;
import dev.sluice.failure.Wording;
import dev.sluice.formula.bound.Expression;
import dev.sluice.option.ColumnName;
import dev.sluice.option.ColumnSelector;
import dev.sluice.option.Default;
import dev.sluice.option.Doc;
import dev.sluice.option.SortKey;
import dev.sluice.option.Syntax;
import dev.sluice.option.Value;
import dev.sluice.step.BindContext;
import dev.sluice.step.Binding;
import dev.sluice.step.Flow;
import dev.sluice.step.Node;
import dev.sluice.step.Operation;
import dev.sluice.step.Step;
import dev.sluice.step.StepContext;
import dev.sluice.step.Wiring;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The step {@code window}. */
@Doc(
    """
    Adds ranks, totals and other columns that are worked out from other rows. \
    The rows keep their order.\
    """)
public record WindowStep(
    @Doc(
            """
            New columns, as `{name: function}`. The functions are the aggregates of `summarize`, \
            `RowNumber()`, `Rank()`, `DenseRank()`, `Tile(n)`, `Lag(x, n)` and `Lead(x, n)`.\
            """)
        Map<ColumnName, WindowCall> values,
    @Default("[]")
        @Doc("The columns whose values make a group. A function sees only its row's group.")
        List<ColumnSelector> groupBy,
    @Default("[]") @Doc(GroupWalk.ORDER_BY_DOC) List<SortKey> orderBy,
    @Default("all")
        @Doc(
            "The rows that an aggregate sees: `all` of the group, those up to this one (`running`),"
                + " or the last n of those.")
        Extent rows)
    implements Step {

  /** The option {@code rows}. */
  public record Extent(WindowFrame frame) implements Serializable {
    @Syntax("all, running or a number")
    static Extent parse(Value value) {
      String text =
          value.asScalar("all, running or a number of rows").text().toLowerCase(Locale.ROOT);
      if (text.matches("0*[1-9]\\d{0,14}")) {
        return new Extent(
            new WindowFrame(
                new WindowFrame.Offset(1 - Long.parseLong(text)), new WindowFrame.Offset(0)));
      }
      return switch (text) {
        case "all" -> new Extent(WindowFrame.WHOLE);
        case "running" -> new Extent(WindowFrame.RUNNING);
        default ->
            throw value.mistake(
                "expected all, running or a number of rows from 1, not " + value.description());
      };
    }
  }

  public WindowStep {
    if (values.isEmpty()) {
      throw new IllegalArgumentException("values needs at least one column");
    }
  }

  @Override
  public void wire(Wiring wiring) {
    List<WindowFunction> functions = new ArrayList<>();
    values.forEach((name, call) -> functions.add(call.function(name, rows.frame)));
    requireOrder(functions, wiring);
    Node arguments = wiring.add(new Arguments(this), wiring.input().direct()).rowByRow();
    Flow computed = new WindowSpec(groupBy, orderBy, functions).wire(wiring, arguments.out());
    wiring.publishRejects(arguments);
    wiring.publish("out", Project.add(wiring, computed, this::named).out());
  }

  private void requireOrder(List<WindowFunction> functions, Wiring wiring) {
    if (!orderBy.isEmpty()) {
      return;
    }
    if (functions.stream()
        .anyMatch(
            one ->
                one.kind() == WindowFunction.Kind.RANK
                    || one.kind() == WindowFunction.Kind.DENSE_RANK)) {
      throw wiring.mistake("a rank needs order-by, to say what it is by");
    }
    if (!wiring.input().isOrdered() && functions.stream().anyMatch(WindowFunction::dependsOnTies)) {
      throw wiring.mistake(
          "the result depends on the order of the rows, and the input has none; add order-by, or"
              + " sort the rows first");
    }
  }

  private List<Project.Output> named(BindContext context) {
    List<Project.Output> all = Project.copies(context.input());
    List<Project.Output> outputs =
        new ArrayList<>(all.stream().filter(one -> !Project.isHidden(one.column())).toList());
    for (ColumnName name : values.keySet()) {
      outputs.add(
          new Project.Output(
              name.name(), all.get(WindowCall.resultOf(name).indexIn(context.input())).value()));
    }
    return outputs;
  }

  /** Adds the value of each function's formula as a hidden column. */
  private record Arguments(WindowStep step) implements Operation {
    @Override
    public Binding bind(BindContext context) {
      return new Project(this::outputs).bind(context);
    }

    @Override
    public void checkUnbound(StepContext context) {
      Mistakes.checkAll(step.values.values(), call -> call.aggregate().checkUnbound(context));
    }

    private List<Project.Output> outputs(BindContext context) {
      List<Project.Output> outputs = Project.copies(context.input());
      Mistakes.checkAll(
          step.values.entrySet(),
          entry -> {
            ColumnName name = entry.getKey();
            if (context.input().names().contains(name.name())) {
              throw new JobMistakes(
                  name.location(),
                  "the input already has a column "
                      + Wording.quote(name.name())
                      + "; choose another name");
            }
            Expression value = entry.getValue().aggregate().bind(context, name.name());
            if (value != null) {
              outputs.add(new Project.Output(WindowCall.argumentOf(name).name(), value));
            }
          });
      return outputs;
    }
  }
}
