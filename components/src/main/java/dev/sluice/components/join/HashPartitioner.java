package dev.sluice.components.join;

import dev.sluice.batch.Batch;
import dev.sluice.batch.DoubleVector;
import dev.sluice.batch.Selection;
import dev.sluice.batch.Vector;
import dev.sluice.components.join.pairing.KeyNames;
import dev.sluice.components.join.pairing.Side;
import dev.sluice.formula.bound.ExactValues;
import dev.sluice.runtime.hash.KeyHasher;
import dev.sluice.step.BindContext;
import dev.sluice.step.Binding;
import dev.sluice.step.ColumnUse;
import dev.sluice.step.Flow;
import dev.sluice.step.Kernel;
import dev.sluice.step.KernelContext;
import dev.sluice.step.Link;
import dev.sluice.step.Operation;
import dev.sluice.step.Subgraph;
import dev.sluice.type.Schema;
import dev.sluice.type.Type;

/**
 * The node before a partitioned join. It sends each row of one side to the subtask that its key
 * belongs to. The other side's types are not known here, so a number is hashed as its nearest
 * double, which equal numbers of any type share.
 */
record HashPartitioner(KeyNames keys, Side side, boolean keepsRuns) implements Operation {
  /** Whole numbers that lie this close together go to one subtask, if runs are kept. */
  private static final double RUN = 16 * Batch.MAX_ROWS;

  /** Adds the node for one side, and gives the link from it. */
  static Link scatter(Subgraph wiring, Flow rows, JoinSpec join, Side side) {
    // Ids that count up then leave batches whole. Only unique keys are sure not to crowd a subtask.
    boolean keepsRuns = join.kind() == JoinSpec.Kind.ONE_TO_ONE && join.keys().left().size() == 1;
    return wiring
        .add(new HashPartitioner(join.keys(), side, keepsRuns), rows.direct())
        .out()
        .partitioned();
  }

  @Override
  public Binding bind(BindContext context) {
    Schema schema = context.input();
    int[] columns = keys.resolve(side, schema);
    return Binding.of(schema, task -> open(schema, columns, task))
        .using(ColumnUse.passingThrough(columns));
  }

  private Kernel open(Schema schema, int[] columns, KernelContext task) {
    if (columns.length == 0) {
      return (input, batch) -> task.send(0, 0, batch);
    }
    KeyHasher hasher = new KeyHasher(columns.length);
    return (input, batch) -> {
      Vector[] keys = new Vector[columns.length];
      for (int part = 0; part < keys.length; part++) {
        keys[part] = hashed(schema.type(columns[part]), batch.column(columns[part]), batch.rows());
      }
      if (keepsRuns && keys[0] instanceof DoubleVector numbers) {
        keys[0] = runsOf(numbers, batch.rows());
      }
      Selection[] targets =
          KeyHasher.split(hasher.hash(keys, batch.rows()), batch.rows(), task.parallelism());
      for (int target = 0; target < targets.length; target++) {
        task.send(0, target, batch.select(targets[target]));
      }
    };
  }

  private static Vector runsOf(DoubleVector numbers, Selection rows) {
    double[] values = numbers.values();
    double[] runs = new double[rows.limit()];
    for (int i = 0; i < rows.size(); i++) {
      double value = values[rows.slots()[i]];
      runs[rows.slots()[i]] = Math.rint(value) == value ? Math.floor(value / RUN) : value;
    }
    return new DoubleVector(runs, numbers.nulls());
  }

  private static Vector hashed(Type type, Vector values, Selection rows) {
    if (!type.isNumber() || type.equals(Type.DOUBLE)) {
      return values;
    }
    double[] nearest = new double[rows.limit()];
    if (type.isInteger()) {
      long[] integers = values.asLongs().values();
      for (int slot = 0; slot < nearest.length; slot++) {
        nearest[slot] = (double) integers[slot];
      }
    } else {
      ExactValues numbers = new ExactValues(type, values);
      Selection present = values.nonNull(rows);
      for (int i = 0; i < present.size(); i++) {
        nearest[present.slots()[i]] = numbers.toDouble(present.slots()[i]);
      }
    }
    return new DoubleVector(nearest, values.nulls());
  }
}
