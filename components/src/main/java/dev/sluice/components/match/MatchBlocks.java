package dev.sluice.components.match;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.sluice.batch.Batch;
import dev.sluice.batch.BytesVector;
import dev.sluice.convert.ValueWriters;
import dev.sluice.failure.RunFailure;
import dev.sluice.failure.Wording;
import dev.sluice.runtime.output.UnorderedPort;
import dev.sluice.step.BindContext;
import dev.sluice.step.Binding;
import dev.sluice.step.Kernel;
import dev.sluice.step.KernelContext;
import dev.sluice.step.Operation;
import dev.sluice.type.Schema;
import java.io.IOException;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Takes sorted values, each with its index in its block as a last column. It matches one block at a
 * time, and gives {@link Verdicts} in no order.
 */
record MatchBlocks(MatchRule rule, int compareAllUpTo) implements Operation {
  /** So many spellings of one thing are more likely to be a chain of different things. */
  private static final int SUSPICIOUS_GROUP = 100;

  @Override
  public Binding bind(BindContext context) {
    return Binding.of(
        Verdicts.SCHEMA, task -> new Matching(this, context.input().withoutLast(1), task));
  }

  private static final class Matching implements Kernel {
    private final MatchBlocks options;
    private final Schema schema;
    private final ValueLayout layout;
    private final KernelContext task;
    private final BlockMemory memory;
    private final Scorer scorer;
    private final VerdictWriter verdicts;
    private Block block;

    /** The first row of the block, from which a message takes the block's name. */
    private @Nullable Batch firstBatch;

    private int firstRow;
    private boolean hasNamedLargeBlock;

    Matching(MatchBlocks options, Schema schema, KernelContext task) {
      this.options = options;
      this.schema = schema;
      this.layout = ValueLayout.of(schema, options.rule());
      this.task = task;
      this.memory = new BlockMemory(task.workspace());
      this.scorer = new Scorer(options.rule());
      this.verdicts = new VerdictWriter(new UnorderedPort(task, 0));
      this.block = new Block(layout.valueColumns());
    }

    @Override
    public void accept(int input, Batch batch) throws IOException {
      BytesVector[] values = new BytesVector[layout.valueColumns()];
      Arrays.setAll(values, column -> batch.column(layout.value(column)).asBytes());
      long[] rowNumbers = batch.column(layout.rowNumber()).asLongs().values();
      long[] indexesInBlock = batch.column(schema.size()).asLongs().values();
      for (int i = 0; i < batch.size(); i++) {
        int row = batch.rows().slots()[i];
        if (indexesInBlock[row] == 0) {
          finishBlock();
          firstBatch = batch;
          firstRow = row;
        }
        block.add(values, row, rowNumbers[row]);
        if (!memory.allows(block.memoryBytes())) {
          throw tooLarge();
        }
      }
    }

    @Override
    public void finish() throws IOException {
      finishBlock();
      verdicts.flush();
    }

    @Override
    public void close() {
      memory.release();
    }

    private void finishBlock() throws IOException {
      Groups groups = new Groups(block, scorer);
      CandidatePairs candidates = new CandidatePairs(block, groups);
      if (block.weight() <= options.compareAllUpTo()) {
        candidates.all();
      } else {
        noteLargeBlock();
        candidates.likely();
      }
      if (groups.largest() >= SUSPICIOUS_GROUP) {
        task.notice(
            "chains of matches have joined "
                + SUSPICIOUS_GROUP
                + " or more different values into one group; if they are not one thing, raise"
                + " threshold, compare more columns or add block-by");
      }
      verdicts.write(block, groups);
      block = new Block(layout.valueColumns());
      memory.release();
    }

    private void noteLargeBlock() {
      task.count("large-blocks", 1);
      if (!hasNamedLargeBlock) {
        hasNamedLargeBlock = true;
        task.notice(
            blockName()
                + " is too large to compare every pair of its "
                + Wording.count(block.entries(), "different value")
                + ", so only those that are one typo apart or start or end alike are compared;"
                + " to compare all, divide it with block-by or raise compare-all-up-to");
      }
    }

    private RunFailure tooLarge() {
      return new RunFailure(
          blockName()
              + " is too large to match: its first "
              + Wording.count(block.rows(), "row")
              + " fill the step's memory. Divide it with "
              + (layout.blockColumns() == 0 ? "" : "more columns in ")
              + "block-by, or give Java more memory with SLUICE_JAVA_OPTS=-Xmx...");
    }

    private String blockName() {
      if (layout.blockColumns() == 0) {
        return "the input, which is one block,";
      }
      Batch batch = requireNonNull(firstBatch);
      return IntStream.range(ValueLayout.FIRST_BLOCK_COLUMN, layout.value(0))
          .mapToObj(
              column ->
                  Wording.printable(schema.name(column))
                      + " is "
                      + Wording.quote(
                          ValueWriters.text(schema.type(column), batch.column(column), firstRow)))
          .collect(joining(" and ", "the block where ", ""));
    }
  }
}
