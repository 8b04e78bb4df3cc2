package dev.sluice.connectors.file.json;

import dev.sluice.failure.JobMistakes;
import dev.sluice.failure.Wording;
import dev.sluice.option.ColumnName;
import dev.sluice.option.Default;
import dev.sluice.option.Doc;
import dev.sluice.option.Main;
import dev.sluice.step.BindContext;
import dev.sluice.step.Binding;
import dev.sluice.step.ColumnUse;
import dev.sluice.step.Flow;
import dev.sluice.step.Operation;
import dev.sluice.step.Step;
import dev.sluice.step.Wiring;
import dev.sluice.type.Column;
import dev.sluice.type.HeaderNames;
import dev.sluice.type.Schema;
import dev.sluice.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The step {@code explode}. */
@Doc(
    """
    Gives a row for each item of a JSON array. An object's keys become text columns named \
    column.key, in the column's place. An empty or null array gives one row with nulls. The \
    steps below get their columns during the run, unless `keys` names them.\
    """)
public record Explode(
    @Main @Doc("The column that holds the arrays.") ColumnName column,
    @Default("[]")
        @Doc(
            "The keys to take, such as [sku, size.h], whether or not an item has them. By default"
                + " all.")
        List<String> keys)
    implements Step, Operation {
  @Override
  public void wire(Wiring wiring) {
    Flow rows = wiring.input();
    wiring.publishAll(
        keys.isEmpty()
            ? wiring.add(
                this,
                rows.direct(),
                new ItemSurvey(this, rows.isOrdered()).wire(wiring, rows.direct()).fact())
            : wiring.add(this, rows.direct()));
  }

  int indexIn(Schema input) {
    int index = column.indexIn(input);
    if (!input.type(index).isText()) {
      throw new JobMistakes(
          column.location(),
          "column %s is %s, so it holds no JSON array"
              .formatted(Wording.quote(input.name(index)), input.type(index)));
    }
    return index;
  }

  @Override
  public Binding bind(BindContext context) {
    Schema input = context.input();
    int source = indexIn(input);
    List<KeyPath> found =
        keys.isEmpty()
            ? context.fact(ItemSurvey.Keys.class).columns()
            : keys.stream().distinct().map(Explode::pathOf).toList();
    List<KeyPath> paths = found.isEmpty() ? List.of(RecordScanner.ITEM) : found;
    List<String> names =
        HeaderNames.of(
            List.of(paths.stream().map(path -> input.name(source) + path.dotted()).toList()),
            paths.size());
    List<Column> columns = new ArrayList<>(input.columns());
    columns.remove(source);
    columns.stream()
        .map(Column::name)
        .filter(names::contains)
        .findFirst()
        .ifPresent(
            taken -> {
              // A JSON file's objects are flattened as it is read, so only the name tells of one.
              throw context.mistake(
                  "a value of %s seems to be an object, not an array, since the rows come with the column %s; rename that with select"
                      .formatted(Wording.quote(input.name(source)), Wording.quote(taken)));
            });
    columns.addAll(source, names.stream().map(name -> new Column(name, Type.TEXT)).toList());
    int[] sources =
        IntStream.range(0, columns.size())
            .map(
                index ->
                    index < source
                        ? index
                        : index < source + paths.size() ? -1 : index - paths.size() + 1)
            .toArray();
    return Binding.of(
            new Schema(columns),
            task ->
                new Exploding(input.name(source), source, sources, paths, !keys.isEmpty(), task))
        .using(ColumnUse.mapping(sources, source));
  }

  private static KeyPath pathOf(String key) {
    return new KeyPath(RecordScanner.ITEM, key, 0);
  }
}
