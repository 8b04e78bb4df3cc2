package dev.sluice.components.match;

import dev.sluice.batch.Batch;
import dev.sluice.batch.BytesVector;
import dev.sluice.batch.BytesVectorBuilder;
import dev.sluice.batch.SelectionBuilder;
import dev.sluice.components.match.model.MatchEntry;
import dev.sluice.runtime.hash.KeyHasher;
import dev.sluice.step.BindContext;
import dev.sluice.step.Binding;
import dev.sluice.step.KernelContext;
import dev.sluice.step.Operation;
import dev.sluice.type.Column;
import dev.sluice.type.Schema;
import dev.sluice.type.Type;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.BitSet;

/**
 * Sends each entry once to every subtask that has one of its blocks. With it go its keys, one for
 * each rule that gives it a block: the block, its place there, and its id. They sort as bytes.
 */
record SendEntries() implements Operation {
  static final Schema SCHEMA =
      Schema.of(new Column("keys", Type.BYTES), new Column("record", Type.BYTES));
  static final int KEY_BYTES = 2 * Long.BYTES + Integer.BYTES;
  static final int ID_OFFSET = Long.BYTES + Integer.BYTES;

  @Override
  public Binding bind(BindContext context) {
    return Binding.of(SCHEMA, Sending::new);
  }

  private static final class Sending extends ModelKernel {
    private final KernelContext task;

    Sending(KernelContext task) {
      this.task = task;
    }

    @Override
    void accept(Batch batch) throws IOException {
      long[] ids = batch.column(0).asLongs().values();
      BytesVector records = batch.column(2).asBytes();
      BytesVectorBuilder[] keys = new BytesVectorBuilder[task.parallelism()];
      SelectionBuilder[] sent = new SelectionBuilder[keys.length];
      Arrays.setAll(keys, target -> new BytesVectorBuilder(batch.rows().limit(), 0));
      Arrays.setAll(sent, target -> new SelectionBuilder(batch.size()));
      BitSet targets = new BitSet();
      ByteBuffer key = ByteBuffer.allocate(KEY_BYTES);
      for (int i = 0; i < batch.size(); i++) {
        int slot = batch.rows().slots()[i];
        MatchEntry entry = weigher().entry(ids[slot], records.copyBytes(slot));
        for (int rule = 0; rule < model().ruleCount(); rule++) {
          long block = model().blockOf(entry, rule);
          if (block != 0) {
            int target = KeyHasher.part(block, keys.length);
            key.clear().putLong(block).putInt(model().placeOf(entry, rule)).putLong(ids[slot]);
            keys[target].sink().add(key.array());
            targets.set(target);
          }
        }
        for (int target = targets.nextSetBit(0);
            target >= 0;
            target = targets.nextSetBit(target + 1)) {
          keys[target].endValue(slot);
          sent[target].add(slot);
        }
        targets.clear();
      }
      for (int target = 0; target < keys.length; target++) {
        task.send(
            0,
            target,
            batch.withColumns(keys[target].build(), records).select(sent[target].build()));
      }
    }
  }
}
