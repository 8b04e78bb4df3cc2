package dev.sluice.components.match;

import dev.sluice.batch.Batch;
import dev.sluice.batch.ObjectBatch;
import dev.sluice.components.formula.Project;
import dev.sluice.components.match.model.Bits;
import dev.sluice.components.match.report.LinkCounts;
import dev.sluice.runtime.encoding.KeyColumn;
import dev.sluice.runtime.output.RowEmitter;
import dev.sluice.runtime.sort.RowOrder;
import dev.sluice.step.BindContext;
import dev.sluice.step.Binding;
import dev.sluice.step.Kernel;
import dev.sluice.step.KernelContext;
import dev.sluice.step.Operation;
import dev.sluice.type.Schema;
import dev.sluice.type.Type;
import java.io.IOException;
import java.util.List;

/**
 * Takes sorted {@link CompareBlocks#EDGES}, each with its index among its copies. Port 0 gets each
 * link once, with its score, and port 1 the {@link LinkCounts}.
 */
record DistinctEdges(double probability) implements Operation {
  static final String SCORE = Project.hidden("score").name();

  static RowOrder order(Schema unused) {
    return RowOrder.grouped(KeyColumn.ascending(0, 1), List.of());
  }

  @Override
  public Binding bind(BindContext context) {
    Schema links = CompareBlocks.EDGES.withoutLast(1).plus(SCORE, Type.DOUBLE);
    return Binding.of(
        List.of(links, ObjectBatch.SCHEMA), task -> open(new RowEmitter(task, 0, links), task));
  }

  private Kernel open(RowEmitter out, KernelContext task) {
    LinkCounts counts = new LinkCounts();
    double neededBits = Bits.needed(probability);
    return new Kernel() {
      @Override
      public void accept(int input, Batch batch) throws IOException {
        for (int i = 0; i < batch.size(); i++) {
          int slot = batch.rows().slots()[i];
          double bits = batch.column(2).asDoubles().values()[slot];
          if (batch.column(3).asLongs().values()[slot] == 0) {
            counts.add(bits);
            if (bits >= neededBits) {
              out.add(
                  batch.column(0).asLongs().values()[slot],
                  batch.column(1).asLongs().values()[slot],
                  Bits.score(bits));
            }
          }
        }
      }

      @Override
      public void finish() throws IOException {
        out.flush();
        task.emit(1, ObjectBatch.of(counts));
      }
    };
  }
}
