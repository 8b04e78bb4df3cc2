package dev.sluice.components.match;

import dev.sluice.batch.Batch;
import dev.sluice.batch.BytesVector;
import dev.sluice.batch.BytesVectorBuilder;
import dev.sluice.batch.DoubleVector;
import dev.sluice.batch.LongVector;
import dev.sluice.batch.Selection;
import dev.sluice.batch.SelectionBuilder;
import dev.sluice.batch.Values;
import dev.sluice.batch.Vector;
import dev.sluice.convert.Conversion;
import dev.sluice.convert.Conversions;
import dev.sluice.convert.Spaces;
import dev.sluice.failure.Mistakes;
import dev.sluice.failure.RunFailure;
import dev.sluice.failure.Wording;
import dev.sluice.formula.similarity.LengthLimit;
import dev.sluice.formula.similarity.Phonetic;
import dev.sluice.formula.similarity.PlainText;
import dev.sluice.formula.text.NullFilling;
import dev.sluice.option.ColumnName;
import dev.sluice.option.ColumnSelector;
import dev.sluice.step.BindContext;
import dev.sluice.step.Binding;
import dev.sluice.step.Kernel;
import dev.sluice.step.KernelContext;
import dev.sluice.step.Operation;
import dev.sluice.type.Schema;
import dev.sluice.type.Type;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Takes numbered rows, and gives what is compared of each, as {@link ValueLayout} says. A row with
 * too many blanks to match anything gets its verdict at once.
 */
record PrepareValues(List<ColumnName> columns, List<ColumnSelector> blockColumns, MatchRule rule)
    implements Operation {
  static final int COMPARABLE = 0;
  static final int ALONE = 1;

  @Override
  public Binding bind(BindContext context) {
    Schema numbered = context.input();
    Schema rows = numbered.withoutLast(1);
    Mistakes mistakes = new Mistakes();
    Optional<List<Integer>> foundValues =
        mistakes.attempt(() -> Mistakes.mapAll(columns, name -> name.indexIn(rows)));
    Optional<int[]> foundBlocks =
        mistakes.attempt(() -> ColumnSelector.selectAll(blockColumns, rows));
    mistakes.throwIfAny();

    int[] compared = foundValues.orElseThrow().stream().mapToInt(Integer::intValue).toArray();
    int[] blockBy = foundBlocks.orElseThrow();
    BitSet read = new BitSet();
    IntStream.concat(Arrays.stream(compared), Arrays.stream(blockBy)).forEach(read::set);
    read.set(rows.size());
    Schema values =
        new ValueLayout(blockBy.length, compared.length)
            .schema(Arrays.stream(blockBy).mapToObj(rows::column).toList());
    return Binding.of(
            List.of(values, Verdicts.SCHEMA),
            task -> new Preparing(rule, rows, blockBy, compared, task))
        .using((input, schema, wanted) -> read);
  }

  private static final class Preparing implements Kernel {
    private static final Vector ONE_BLOCK = Values.constant(Type.BOOLEAN, true);
    private static final DoubleVector NO_SCORES = Values.constant(Type.DOUBLE, null).asDoubles();

    private final MatchRule rule;
    private final Schema schema;
    private final int[] blockBy;
    private final int[] compared;
    private final KernelContext task;
    private final LengthLimit limit = new LengthLimit();

    Preparing(MatchRule rule, Schema schema, int[] blockBy, int[] compared, KernelContext task) {
      this.rule = rule;
      this.schema = schema;
      this.blockBy = blockBy;
      this.compared = compared;
      this.task = task;
    }

    @Override
    public void accept(int input, Batch batch) throws IOException {
      LongVector rowNumbers = batch.column(schema.size()).asLongs();
      List<BytesVector> values =
          IntStream.range(0, compared.length).mapToObj(column -> valuesOf(batch, column)).toList();
      List<Vector> columns = new ArrayList<>(List.of(ONE_BLOCK));
      Arrays.stream(blockBy).mapToObj(batch::column).forEach(columns::add);
      columns.addAll(values);
      columns.add(rowNumbers);

      Selection comparable = comparable(batch, values);
      task.emit(COMPARABLE, batch.withColumns(columns.toArray(Vector[]::new)).select(comparable));
      Verdicts alone = new Verdicts(rowNumbers, rowNumbers, NO_SCORES);
      task.emit(ALONE, batch.withColumns(alone.columns()).select(batch.rows().without(comparable)));
    }

    /** The text that is measured for one of the compared columns. It is empty for a null. */
    private BytesVector valuesOf(Batch batch, int column) {
      int source = compared[column];
      Selection rows = batch.rows();
      Conversion toText = Conversions.between(schema.type(source), Type.TEXT).orElseThrow();
      Vector texts =
          toText.convert(
              batch.column(source),
              rows,
              (row, value, reason) -> refuse(batch, source, row, reason));
      BytesVector filled = NullFilling.fill(texts, rows).asBytes();
      for (int i = 0; i < rows.size(); i++) {
        if (limit.isExceededBy(filled, rows.slots()[i])) {
          refuse(batch, source, rows.slots()[i], limit.reason());
        }
      }
      if (rule.measures().get(column) != Measure.PHONETIC) {
        return PlainText.of(filled, rows);
      }
      BytesVectorBuilder codes = new BytesVectorBuilder(rows.limit(), rows.size() * Long.BYTES);
      for (int i = 0; i < rows.size(); i++) {
        codes.set(rows.slots()[i], Phonetic.code(filled.text(rows.slots()[i])));
      }
      return codes.build();
    }

    private void refuse(Batch batch, int column, int row, String reason) {
      String place = batch.positions().place(row).map(known -> known + ", ").orElse("");
      throw new RunFailure(
          place + "column " + Wording.quote(schema.name(column)) + ": a value " + reason);
    }

    /** The rows that are in a block, and that have enough values to match at least their equals. */
    private Selection comparable(Batch batch, List<BytesVector> values) {
      SelectionBuilder comparable = new SelectionBuilder(batch.size());
      for (int i = 0; i < batch.size(); i++) {
        int row = batch.rows().slots()[i];
        int filled = 0;
        for (BytesVector column : values) {
          filled += column.length(row) == 0 ? 0 : 1;
        }
        if (filled > 0 && rule.score(filled) != MatchRule.NO_MATCH && isInABlock(batch, row)) {
          comparable.add(row);
        }
      }
      return comparable.build();
    }

    private boolean isInABlock(Batch batch, int row) {
      for (int column : blockBy) {
        Vector keys = batch.column(column);
        if (keys.isNull(row) || (schema.type(column).isText() && isBlank(keys.asBytes(), row))) {
          return false;
        }
      }
      return true;
    }

    private static boolean isBlank(BytesVector texts, int row) {
      int end = texts.ends()[row];
      return Spaces.trimStart(texts.data(), texts.starts()[row], end) == end;
    }
  }
}
