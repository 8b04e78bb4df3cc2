package dev.sluice.components.diff;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.batch.Batch;
import dev.sluice.batch.BytesVector;
import dev.sluice.batch.BytesVectorBuilder;
import dev.sluice.batch.Selection;
import dev.sluice.batch.Values;
import dev.sluice.batch.Vector;
import dev.sluice.components.join.pairing.KeyPair;
import dev.sluice.components.join.pairing.Side;
import dev.sluice.failure.JobMistakes;
import dev.sluice.failure.Location;
import dev.sluice.failure.RunFailure;
import dev.sluice.failure.Wording;
import dev.sluice.formula.bound.Casts;
import dev.sluice.formula.bound.ColumnValue;
import dev.sluice.formula.bound.Comparison;
import dev.sluice.formula.bound.Constant;
import dev.sluice.formula.bound.Expression;
import dev.sluice.formula.bound.Operand;
import dev.sluice.formula.syntax.Span;
import dev.sluice.option.ColumnSelector;
import dev.sluice.runtime.encoding.RowEncoding;
import dev.sluice.step.BindContext;
import dev.sluice.step.Binding;
import dev.sluice.step.KernelContext;
import dev.sluice.step.RowErrors;
import dev.sluice.type.Column;
import dev.sluice.type.Schema;
import dev.sluice.type.Type;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;

/**
 * The node of {@code diff} that compares. Its inputs are the three ports of the join, and its own
 * are the step's.
 */
final class Comparing {
  private static final int PAIRS = 0;
  private static final int CHANGES = 0;
  private static final int ADDED = 1;
  private static final int REMOVED = 2;
  private static final int CHANGED = 3;
  private static final int SAME = 4;

  private final Schema old;
  private final Schema current;
  private final List<Column> row = new ArrayList<>();

  /** For each input, the value of each of the row's columns. */
  private final List<List<Expression>> values =
      List.of(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());

  private final List<Difference> differences = new ArrayList<>();
  private final Vector noNames = Values.constant(Type.TEXT, null);
  private final List<Vector> changeByPort =
      Diff.PORTS.stream().map(port -> Values.constant(Type.TEXT, port)).toList();

  /** A compared column, and the test that it is the same in a pair. */
  private record Difference(String name, Expression areEqual) {}

  Comparing(Diff step, BindContext context) {
    old = context.inputs().get(Side.LEFT.port());
    current = context.inputs().get(Side.RIGHT.port());
    List<KeyPair> keys = KeyPair.resolve(step.keys(), old, current);
    BitSet compared = new BitSet();
    Arrays.stream(ColumnSelector.selectOrAll(step.columns(), current)).forEach(compared::set);
    BitSet unpaired = old.all();
    int next = old.size();
    for (int column = 0; column < current.size(); column++) {
      int own = column;
      Optional<KeyPair> key = keys.stream().filter(one -> one.right() == own).findFirst();
      int[] earlier =
          key.map(one -> new int[] {one.left()}).orElseGet(() -> old.matches(current.name(own)));
      int inPair = key.filter(KeyPair::hasOneName).isPresent() ? earlier[0] : next++;
      boolean isCompared = compared.get(column) && key.isEmpty();
      if (isCompared && earlier.length != 1) {
        throw lacking(Side.LEFT, current.name(column), context);
      }
      Arrays.stream(earlier).forEach(unpaired::clear);
      add(column, earlier.length == 1 ? earlier[0] : -1, inPair, isCompared, context);
      if (key.isPresent()) {
        // Keys are sorted by whatever type they have.
        row.set(column, row.get(column).typedAs(row.get(column).type()));
      }
    }
    if (step.columns() == null && !unpaired.isEmpty()) {
      throw lacking(Side.RIGHT, old.name(unpaired.nextSetBit(0)), context);
    }
  }

  Binding binding() {
    Schema rows = new Schema(row);
    List<Column> changes =
        new ArrayList<>(
            rows.plus("change", Type.TEXT).plus("changed_columns", Type.TEXT).columns());
    changes.add(0, changes.remove(rows.size()));
    return Binding.of(
            List.of(new Schema(changes), rows, rows, rows, rows),
            task -> (input, batch) -> accept(input, batch, task))
        .using(this::needed);
  }

  private static JobMistakes lacking(Side side, String column, BindContext context) {
    return context.mistake(
        "columns",
        "the %s input has no column %s; list the columns to compare, or make the inputs alike with select"
            .formatted(side.choose("old", "new"), Wording.quote(column)));
  }

  private void add(int column, int earlier, int inPair, boolean isCompared, BindContext context) {
    Column own = current.column(column);
    Type before = earlier < 0 ? own.type() : old.type(earlier);
    Type type =
        Type.common(before, own.type())
            .orElseThrow(
                () ->
                    context.mistake(
                        "column %s is %s in the old input and %s in the new; give it one type first, with the types of read or select"
                            .formatted(Wording.quote(own.name()), before, own.type())));
    Expression paired = new ColumnValue(inPair, context.input().type(inPair));
    row.add(new Column(own.name(), type, own.hints()));
    values.get(PAIRS).add(Casts.widen(paired, type));
    values
        .get(Side.LEFT.port())
        .add(
            earlier < 0
                ? new Constant(type, null)
                : Casts.widen(new ColumnValue(earlier, before), type));
    values.get(Side.RIGHT.port()).add(Casts.widen(new ColumnValue(column, own.type()), type));
    if (isCompared) {
      Span nowhere = new Span("", Location.NOWHERE, 0, 0);
      // Widening reports a number that a double would round, so no such pair passes as equal.
      Operand first = new Operand(Casts.widen(new ColumnValue(earlier, before), type), nowhere);
      Operand second = new Operand(Casts.widen(paired, type), nowhere);
      differences.add(new Difference(own.name(), Comparison.same(first, second)));
    }
  }

  private BitSet needed(int input, Schema schema, List<BitSet> wanted) {
    BitSet needed = new BitSet();
    for (int column = 0; column < row.size(); column++) {
      if (isWanted(column, wanted::get)) {
        needed.or(values.get(input).get(column).columns());
      }
    }
    if (input == PAIRS) {
      differences.forEach(one -> needed.or(one.areEqual.columns()));
    }
    return needed;
  }

  private static boolean isWanted(int column, IntFunction<BitSet> wanted) {
    return wanted.apply(CHANGES).get(column + 1)
        || IntStream.rangeClosed(ADDED, SAME).anyMatch(port -> wanted.apply(port).get(column));
  }

  private void accept(int input, Batch given, KernelContext task) throws IOException {
    Batch batch = given.asUnionInput(input);
    Vector[] columns = RowEncoding.absentColumns(row.size());
    for (int column = 0; column < columns.length; column++) {
      if (isWanted(column, task::wanted)) {
        columns[column] =
            values
                .get(input)
                .get(column)
                .evaluate(batch, batch.rows(), failing(row.get(column).name()));
      }
    }
    Batch rows = batch.withColumns(columns);
    if (input != PAIRS) {
      boolean isOld = input == Side.LEFT.port();
      emit(rows, isOld ? REMOVED : ADDED, noNames, task);
      return;
    }
    BytesVector names = changedColumns(batch);
    Selection changed = names.nonNull(batch.rows());
    emit(rows.select(changed), CHANGED, names, task);
    task.emit(SAME, rows.select(batch.rows().without(changed)));
  }

  private void emit(Batch rows, int port, Vector changedColumns, KernelContext task)
      throws IOException {
    task.emit(port, rows);
    Vector change = changeByPort.get(port);
    task.emit(
        CHANGES,
        rows.withColumns(
            ArrayUtils.insert(0, rows.plusColumns(changedColumns).copyColumns(), change)));
  }

  /** The names of the columns that differ in each pair, or null if none does. */
  private BytesVector changedColumns(Batch pairs) {
    boolean[] isSame = new boolean[pairs.rows().limit()];
    Arrays.fill(isSame, true);
    List<Selection> differing = new ArrayList<>();
    for (Difference difference : differences) {
      Selection rows =
          pairs
              .rows()
              .without(difference.areEqual.select(pairs, pairs.rows(), failing(difference.name)));
      differing.add(rows);
      for (int i = 0; i < rows.size(); i++) {
        isSame[rows.slots()[i]] = false;
      }
    }
    Selection changed = pairs.rows().where(isSame, false);
    BytesVectorBuilder names = new BytesVectorBuilder(isSame.length, 0);
    int[] next = new int[differing.size()];
    for (int i = 0; i < changed.size(); i++) {
      int slot = changed.slots()[i];
      int start = names.sink().size();
      for (int column = 0; column < next.length; column++) {
        Selection rows = differing.get(column);
        if (next[column] < rows.size() && rows.slots()[next[column]] == slot) {
          next[column]++;
          if (names.sink().size() > start) {
            names.sink().add(',');
          }
          names.sink().add(differences.get(column).name.getBytes(UTF_8));
        }
      }
      names.endValue(slot);
    }
    return names.build().withNulls(isSame);
  }

  private static RowErrors.Reporter failing(String column) {
    return (slot, value, reason) -> {
      throw new RunFailure(
          "in column %s, %s; give it one type in both inputs first"
              .formatted(
                  Wording.quote(column), new RowErrors.RowError("", value, reason).description()));
    };
  }
}
