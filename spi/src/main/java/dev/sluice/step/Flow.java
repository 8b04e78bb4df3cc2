package dev.sluice.step;

import dev.sluice.batch.ObjectBatch;
import dev.sluice.type.Schema;
import java.util.Optional;
import java.util.OptionalLong;

/** The rows that leave one port of a node. Its methods link it to a node that is being added. */
public interface Flow {
  /** Whether the rows have an order that is the same in every run. */
  boolean isOrdered();

  /** The columns, unless they bind during the run. A step that needs them must refuse then. */
  Optional<Schema> knownSchema();

  /**
   * Whether the rows are still in the segments that their sources gave them. If they are also
   * ordered, those are the same at any parallelism.
   */
  boolean keepsSourceSegments();

  /** The size of the sources above, if all of them know theirs. It is only a hint. */
  OptionalLong estimatedBytes();

  /** Each subtask passes its rows to its counterpart: in the same task, where the planner can. */
  default Link direct() {
    return new Link(this, Link.Routing.DIRECT, Link.Role.MAIN);
  }

  /**
   * As {@link #direct()}, for a node that only wants a sample spread over the input, and whose
   * result affects speed alone. It may get all rows, or just the start of each split.
   */
  default Link sampled() {
    return new Link(this, Link.Routing.SAMPLED, Link.Role.MAIN);
  }

  /** Each batch goes to the subtask that its producer chose with {@link KernelContext#send}. */
  default Link partitioned() {
    return new Link(this, Link.Routing.PARTITIONED, Link.Role.MAIN);
  }

  /** Every subtask gets every row, before the node's main inputs. */
  default Link broadcast() {
    return new Link(this, Link.Routing.BROADCAST, Link.Role.SIDE);
  }

  /** The node runs as one subtask, which gets every row. */
  default Link gathered() {
    return new Link(this, Link.Routing.GATHERED, Link.Role.MAIN);
  }

  /**
   * No row comes, so the node waits only until the columns are known. One that has no other link
   * runs as one subtask.
   */
  default Link schemaOnly() {
    return new Link(this, Link.Routing.NONE, Link.Role.SIDE);
  }

  /**
   * The flow is one {@link ObjectBatch} from a node with one subtask, and the linked node needs it
   * to know its own schema. That node, and all below it, bind during the run. A fact is not
   * numbered among the inputs: see {@link BindContext#fact}.
   */
  default Link fact() {
    return new Link(this, Link.Routing.BROADCAST, Link.Role.FACT);
  }
}
