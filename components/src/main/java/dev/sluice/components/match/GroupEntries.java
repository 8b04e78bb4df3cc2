package dev.sluice.components.match;

import static java.util.stream.Collectors.groupingBy;

import dev.sluice.batch.Batch;
import dev.sluice.batch.DoubleVector;
import dev.sluice.batch.LongVector;
import dev.sluice.batch.ObjectBatch;
import dev.sluice.batch.Vector;
import dev.sluice.components.match.model.Bits;
import dev.sluice.components.match.model.Clustering;
import dev.sluice.components.match.model.MatchEntry;
import dev.sluice.components.match.report.GroupSizes;
import dev.sluice.runtime.encoding.KeyColumn;
import dev.sluice.runtime.output.RowEmitter;
import dev.sluice.runtime.sort.RowOrder;
import dev.sluice.step.BindContext;
import dev.sluice.step.Binding;
import dev.sluice.step.KernelContext;
import dev.sluice.step.Operation;
import dev.sluice.type.Column;
import dev.sluice.type.Schema;
import dev.sluice.type.Type;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Gives each entry its group and its score, and port 1 the {@link GroupSizes}. The entries come
 * sorted by their components, with their index in those, or else have no link at all.
 */
record GroupEntries(double probability) implements Operation {
  private static final Schema SCHEMA =
      Schema.of(
          CollapseRows.ENTRY, new Column("group", Type.INT64), new Column("score", Type.DOUBLE));

  /** It binds to the entries with their components, and to the components alone. */
  static RowOrder order(Schema schema) {
    return RowOrder.grouped(
        KeyColumn.ascending(schema.columns().indexOf(ConnectEntries.COMPONENT)),
        KeyColumn.ascending(0));
  }

  /**
   * Turns rows that were joined to its output into {@link Verdicts}. One with no score is alone.
   */
  static Binding verdicts(BindContext context) {
    return Binding.mapping(
        Verdicts.SCHEMA,
        batch -> {
          LongVector rows = batch.column(0).asLongs();
          DoubleVector scores = batch.column(context.input().size() - 1).asDoubles();
          long[] groups = batch.column(2).asLongs().values().clone();
          for (int i = 0; i < batch.size(); i++) {
            int slot = batch.rows().slots()[i];
            groups[slot] = scores.isNull(slot) ? rows.values()[slot] : groups[slot];
          }
          return batch.withColumns(
              new Verdicts(rows, new LongVector(groups, Vector.NO_NULLS), scores).columns());
        });
  }

  @Override
  public Binding bind(BindContext context) {
    return Binding.of(
        List.of(SCHEMA, ObjectBatch.SCHEMA), task -> new Grouping(Bits.needed(probability), task));
  }

  private static final class Grouping extends ModelKernel {
    private final double neededBits;
    private final KernelContext task;
    private final RowEmitter out;
    private final GroupSizes sizes = new GroupSizes();
    private final List<MatchEntry> entries = new ArrayList<>();
    private final List<Long> rows = new ArrayList<>();

    Grouping(double neededBits, KernelContext task) {
      this.neededBits = neededBits;
      this.task = task;
      this.out = new RowEmitter(task, 0, SCHEMA);
    }

    @Override
    void accept(Batch batch) throws IOException {
      boolean isLinked = batch.width() > CollapseRows.ENTRIES.size();
      for (int i = 0; i < batch.size(); i++) {
        int slot = batch.rows().slots()[i];
        long id = batch.column(0).asLongs().values()[slot];
        long count = batch.column(1).asLongs().values()[slot];
        if (!isLinked || batch.column(batch.width() - 1).asLongs().values()[slot] == 0) {
          endComponent();
        }
        if (isLinked || count > 1) {
          entries.add(weigher().entry(id, batch.column(2).asBytes().copyBytes(slot)));
          rows.add(count);
        } else {
          out.add(id, id, null);
          sizes.addAlone(1);
        }
      }
    }

    /** The entries ascend, so a group is named after its first row. */
    private void endComponent() throws IOException {
      if (entries.isEmpty()) {
        return;
      }
      Clustering found = new Clustering(entries, weigher(), neededBits);
      Map<Integer, List<Integer>> groups =
          IntStream.range(0, entries.size()).boxed().collect(groupingBy(found::groupOf));
      for (List<Integer> group : groups.values()) {
        MatchEntry first = entries.get(group.get(0));
        boolean isGroup = false;
        for (int member : group) {
          double bits =
              Math.max(
                  found.bestBits(member),
                  weigher().weighRepeats(entries.get(member), rows.get(member)));
          out.add(
              entries.get(member).id(), first.id(), bits >= neededBits ? Bits.score(bits) : null);
          isGroup |= bits >= neededBits;
        }
        long size = group.stream().mapToLong(rows::get).sum();
        if (isGroup) {
          sizes.add(first, size);
        } else {
          sizes.addAlone(size);
        }
      }
      entries.clear();
      rows.clear();
    }

    @Override
    public void finish() throws IOException {
      endComponent();
      out.flush();
      task.emit(1, ObjectBatch.of(sizes));
    }
  }
}
