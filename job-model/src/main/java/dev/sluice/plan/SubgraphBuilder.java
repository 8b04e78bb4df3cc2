package dev.sluice.plan;

import dev.sluice.step.Flow;
import dev.sluice.step.Link;
import dev.sluice.step.LogicalOperator;
import dev.sluice.step.Node;
import dev.sluice.step.Operation;
import dev.sluice.step.Subgraph;
import dev.sluice.type.Schema;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;

/** Appends one step's nodes to a list in which a node's id is its index, and binds those it can. */
public class SubgraphBuilder extends StepScope implements Subgraph {
  private final int phase;
  private final List<Outlet> inputs;
  private final List<PlanNode> nodes;
  private final int parallelism;
  private boolean isCostly;

  protected SubgraphBuilder(
      StepScope step, int phase, List<Outlet> inputs, List<PlanNode> nodes, int parallelism) {
    super(step);
    this.phase = phase;
    this.inputs = inputs;
    this.nodes = nodes;
    this.parallelism = parallelism;
  }

  @Override
  public List<Flow> inputs() {
    return inputs.stream().<Flow>map(OutletFlow::new).toList();
  }

  @Override
  public int parallelism() {
    return parallelism;
  }

  @Override
  public Node add(Operation operation, List<Link> links) {
    List<Edge> edges =
        links.stream()
            .map(link -> new Edge(outletOf(link.flow()), link.routing(), link.role()))
            .toList();
    boolean ordered =
        links.stream().allMatch(link -> link.role() != Link.Role.MAIN || link.flow().isOrdered());
    PlanNode node =
        new PlanNode(
            nodes.size(),
            stepId(),
            phase,
            operation,
            edges,
            Set.of(),
            new PlanNode.Outputs.Late(),
            List.of());
    isCostly = false;
    if (node.factEdge().isEmpty()
        && edges.stream().noneMatch(edge -> nodes.get(edge.from().node()).bindsLate())) {
      List<Schema> schemas = new NodeBinder(nodes::get, Map.of()).bind(node, this).outputs();
      node = node.withOutputs(schemas, schemas.stream().map(Schema::all).toList());
    } else {
      operation.checkUnbound(this);
    }
    nodes.add(node.with(PlanNode.Trait.COSTLY, isCostly));
    return new AddedNode(node.id()).ordered(ordered);
  }

  @Override
  public void declareCostly() {
    isCostly = true;
  }

  protected final Graph soFar() {
    return new Graph(run(), List.of(), nodes);
  }

  private static boolean keepsSegments(PlanNode node) {
    boolean mayRegroup = node.is(PlanNode.Trait.HOLDS_ROWS) && !node.is(PlanNode.Trait.ROW_BY_ROW);
    return !mayRegroup
        && !(node.operation() instanceof LogicalOperator)
        && !node.is(PlanNode.Trait.VARYING_SEGMENTS)
        && node.edges().stream()
            .allMatch(
                edge -> edge.role() != Link.Role.MAIN || edge.routing() == Link.Routing.DIRECT);
  }

  protected static Outlet outletOf(Flow flow) {
    return ((OutletFlow) flow).outlet;
  }

  private final class OutletFlow implements Flow {
    private final Outlet outlet;

    OutletFlow(Outlet outlet) {
      this.outlet = outlet;
    }

    @Override
    public boolean isOrdered() {
      return nodes.get(outlet.node()).is(PlanNode.Trait.ORDERED);
    }

    @Override
    public Optional<Schema> knownSchema() {
      return soFar().schemaOf(outlet);
    }

    @Override
    public boolean keepsSourceSegments() {
      return soFar()
          .upstreamOf(List.of(outlet.node()), edge -> edge.role() == Link.Role.MAIN)
          .stream()
          .allMatch(SubgraphBuilder::keepsSegments);
    }

    @Override
    public OptionalLong estimatedBytes() {
      long total = 0;
      for (PlanNode node : soFar().upstreamOf(List.of(outlet.node()))) {
        OptionalLong bytes =
            node.source().map(ReadSource::estimatedBytes).orElse(OptionalLong.of(0));
        if (bytes.isEmpty()) {
          return bytes;
        }
        total += bytes.getAsLong();
      }
      return OptionalLong.of(total);
    }
  }

  private final class AddedNode implements Node {
    private final int id;

    AddedNode(int id) {
      this.id = id;
    }

    @Override
    public Flow port(int index) {
      return new OutletFlow(new Outlet.Numbered(id, index));
    }

    @Override
    public Flow rejects() {
      return new OutletFlow(new Outlet.Rejects(id));
    }

    @Override
    public Node ordered(boolean ordered) {
      return mark(PlanNode.Trait.ORDERED, ordered);
    }

    @Override
    public Node rowByRow() {
      return mark(PlanNode.Trait.ROW_BY_ROW, true);
    }

    @Override
    public Node withVaryingSegments() {
      return mark(PlanNode.Trait.VARYING_SEGMENTS, true);
    }

    @Override
    public Node holdingRows() {
      return mark(PlanNode.Trait.HOLDS_ROWS, true);
    }

    @Override
    public Node withAbsentColumns() {
      return mark(PlanNode.Trait.ABSENT_COLUMNS, true);
    }

    private Node mark(PlanNode.Trait trait, boolean present) {
      nodes.set(id, nodes.get(id).with(trait, present));
      return this;
    }
  }
}
