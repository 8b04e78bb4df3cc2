package dev.sluice.plan;

import dev.sluice.step.Link;
import dev.sluice.step.Node;
import dev.sluice.step.Operation;
import dev.sluice.type.Schema;
import java.io.Serializable;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * One node of a graph.
 *
 * @param notes what the planner has to say about it in {@code explain}
 */
public record PlanNode(
    int id,
    String stepId,
    int phase,
    Operation operation,
    List<Edge> edges,
    Set<Trait> traits,
    Outputs outputs,
    List<String> notes)
    implements Serializable {

  /** What the planner knows of the columns that leave a node. */
  public sealed interface Outputs extends Serializable {
    /** For each port, its schema and those of its columns that something needs. */
    record Known(List<Schema> schemas, List<BitSet> wanted) implements Outputs {}

    /** The node binds during the run, so all its columns count as needed. */
    record Late() implements Outputs {}
  }

  /** What is known about a node before it is bound. */
  public enum Trait {
    /** See {@link Node#rowByRow()}. */
    ROW_BY_ROW,
    /** See {@link Node#holdingRows()}. */
    HOLDS_ROWS,
    /** See {@link Node#withAbsentColumns()}. */
    ABSENT_COLUMNS,
    /** Its output has an order that is the same in every run. */
    ORDERED,
    /** See {@link Node#withVaryingSegments()}. */
    VARYING_SEGMENTS,
    /** A filter whose whole test its source applies too, so that it drops no row. */
    DONE_BY_SOURCE,
    /** A copy that makes another node's rows again. Its rows and errors are not counted. */
    REPEAT,
    /** A source whose rows the commit of its own or a later phase may change. */
    OVERWRITTEN,
    /** A source that may leave out rows which a node below has no use for. */
    MAY_SKIP_ROWS,
    /** A part of a filter that runs before a join or a sort which its step follows. */
    EARLY_FILTER,
    /** See {@link StepContext#declareCostly()}. */
    COSTLY,
    /** A copy of a source that reads only the start of each split. */
    SAMPLE_ONLY
  }

  public boolean is(Trait trait) {
    return traits.contains(trait);
  }

  /** The edges that carry rows, in the order in which the kernel numbers them. */
  public List<Edge> inputs() {
    return edges.stream().filter(edge -> edge.role() != Link.Role.FACT).toList();
  }

  /** The edge that brings what the node needs to bind, if it has one. */
  public Optional<Edge> factEdge() {
    return edges.stream().filter(edge -> edge.role() == Link.Role.FACT).findFirst();
  }

  public boolean bindsLate() {
    return outputs instanceof Outputs.Late;
  }

  public Optional<ReadSource> source() {
    return operation instanceof ReadSource read ? Optional.of(read) : Optional.empty();
  }

  /** Whether it runs as one subtask: it gathers its input, or has nothing to divide. */
  public boolean isSingle() {
    return edges.stream().noneMatch(Edge::carriesRows)
        ? source().isEmpty()
        : edges.stream().anyMatch(edge -> edge.routing() == Link.Routing.GATHERED);
  }

  public PlanNode withId(int other) {
    return new PlanNode(other, stepId, phase, operation, edges, traits, outputs, notes);
  }

  public PlanNode withOperation(Operation other) {
    return new PlanNode(id, stepId, phase, other, edges, traits, outputs, notes);
  }

  public PlanNode withEdges(List<Edge> other) {
    return new PlanNode(id, stepId, phase, operation, other, traits, outputs, notes);
  }

  public PlanNode with(Trait trait, boolean present) {
    Set<Trait> changed = EnumSet.noneOf(Trait.class);
    traits.stream().filter(other -> other != trait).forEach(changed::add);
    if (present) {
      changed.add(trait);
    }
    return new PlanNode(id, stepId, phase, operation, edges, changed, outputs, notes);
  }

  public PlanNode withOutputs(List<Schema> schemas, List<BitSet> wanted) {
    Outputs known = new Outputs.Known(schemas, wanted);
    return new PlanNode(id, stepId, phase, operation, edges, traits, known, notes);
  }

  public PlanNode plusNote(String note) {
    List<String> all = Stream.concat(notes.stream(), Stream.of(note)).toList();
    return new PlanNode(id, stepId, phase, operation, edges, traits, outputs, all);
  }
}
