package dev.sluice.components.match;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.batch.Batch;
import dev.sluice.batch.ByteSink;
import dev.sluice.batch.BytesVector;
import dev.sluice.batch.LongVector;
import dev.sluice.batch.Vector;
import dev.sluice.batch.Words;
import dev.sluice.components.formula.Project;
import dev.sluice.components.match.model.MatchEntry;
import dev.sluice.convert.ValueWriters;
import dev.sluice.runtime.output.RowEmitter;
import dev.sluice.step.BindContext;
import dev.sluice.step.Binding;
import dev.sluice.step.Kernel;
import dev.sluice.step.KernelContext;
import dev.sluice.step.Operation;
import dev.sluice.type.Column;
import dev.sluice.type.Schema;
import dev.sluice.type.Type;
import java.io.IOException;
import java.math.BigDecimal;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * Takes sorted values, each with its index among its equals. Port 0 gets a {@link MatchEntry} for
 * each set of equal rows, and port 1 each row's number with that of its entry.
 *
 * @param sides how many inputs the step has
 */
record CollapseRows(MatchRule rule, int sides, int side) implements Operation {
  static final Column ENTRY = new Column(Project.hidden("entry").name(), Type.INT64);
  static final Schema ENTRIES =
      Schema.of(ENTRY, new Column("rows", Type.INT64), new Column("record", Type.BYTES));
  private static final Schema MEMBERS = Schema.of(new Column("row", Type.INT64), ENTRY);

  /** Stands for the rest of a value that has one word, which a longer value does not share. */
  private static final byte[] NO_REST = Arrays.copyOf("∅".getBytes(UTF_8), 3 + Words.SLACK);

  @Override
  public Binding bind(BindContext context) {
    Schema schema = context.input().withoutLast(1);
    return Binding.of(List.of(ENTRIES, MEMBERS), task -> new Collapsing(this, schema, task));
  }

  private static final class Collapsing implements Kernel {
    private final CollapseRows node;
    private final Schema schema;
    private final ValueLayout layout;
    private final KernelContext task;
    private final RowEmitter entries;
    private final ByteSink record = new ByteSink(0);
    private long entry;
    private long rows;

    Collapsing(CollapseRows node, Schema schema, KernelContext task) {
      this.node = node;
      this.schema = schema;
      this.layout = ValueLayout.of(schema, node.rule);
      this.task = task;
      this.entries = new RowEmitter(task, 0, ENTRIES);
    }

    @Override
    public void accept(int input, Batch batch) throws IOException {
      LongVector numbers = batch.column(layout.rowNumber()).asLongs();
      long[] indexes = batch.column(schema.size()).asLongs().values();
      long[] ids = new long[batch.rows().limit()];
      for (int i = 0; i < batch.size(); i++) {
        int row = batch.rows().slots()[i];
        if (indexes[row] == 0) {
          endEntry();
          entry = numbers.values()[row] * node.sides + node.side;
          startRecord(batch, row);
        }
        ids[row] = entry;
        rows++;
      }
      task.emit(1, batch.withColumns(numbers, new LongVector(ids, Vector.NO_NULLS)));
    }

    private void startRecord(Batch batch, int row) {
      record.setSize(0);
      for (int column = 0; column < layout.valueColumns(); column++) {
        BytesVector texts = batch.column(layout.value(column)).asBytes();
        if (layout.valueColumns() == 1) {
          addInHalves(texts.data(), texts.starts()[row], texts.ends()[row]);
        } else {
          MatchEntry.addField(texts.data(), texts.starts()[row], texts.ends()[row], record);
        }
      }
      if (layout.blockColumns() > 0) {
        MessageDigest block = DigestUtils.getMd5Digest();
        for (int column = ValueLayout.FIRST_BLOCK_COLUMN; column < layout.value(0); column++) {
          String text = ValueWriters.text(schema.type(column), batch.column(column), row);
          text =
              schema.type(column).isNumber()
                  ? new BigDecimal(text).stripTrailingZeros().toString()
                  : text;
          block.update((text.length() + ":" + text).getBytes(UTF_8));
        }
        byte[] digits = HexFormat.of().formatHex(block.digest()).getBytes(UTF_8);
        MatchEntry.addField(digits, 0, 2 * Long.BYTES, record);
      }
    }

    /** See {@link MatchColumns#fields}. A number stays whole, however it is spaced. */
    private void addInHalves(byte[] text, int start, int end) {
      int space = start;
      boolean hasLetter = false;
      for (int at = start; at < end; at++) {
        hasLetter |= text[at] < 0 || text[at] >= 'a';
      }
      while (space < end
          && (!hasLetter
              || (text[space] != ' '
                  && (text[space] != '-' || space == start || text[space - 1] < 'a')))) {
        space++;
      }
      MatchEntry.addField(text, start, space, record);
      if (space < end) {
        MatchEntry.addField(text, space + 1, end, record);
      } else {
        MatchEntry.addField(NO_REST, 0, NO_REST.length - Words.SLACK, record);
      }
    }

    private void endEntry() throws IOException {
      if (rows > 0) {
        entries.add(entry, rows, record.copyBytes());
      }
      rows = 0;
    }

    @Override
    public void finish() throws IOException {
      endEntry();
      entries.flush();
    }
  }
}
