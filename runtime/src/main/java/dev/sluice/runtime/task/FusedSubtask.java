package dev.sluice.runtime.task;

import static java.util.Objects.requireNonNull;

import dev.sluice.batch.Batch;
import dev.sluice.batch.ObjectBatch;
import dev.sluice.plan.Edge;
import dev.sluice.plan.Exchange;
import dev.sluice.plan.Plan;
import dev.sluice.plan.PlanNode;
import dev.sluice.plan.Task;
import dev.sluice.step.Binding;
import dev.sluice.step.Link;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Steps each batch through all nodes of a task, by plain calls on one thread. */
final class FusedSubtask implements Subtask {
  private static final int BATCHES_PER_UPDATE = 256;

  private final Plan plan;
  private final Task task;
  private final SubtaskHost host;
  private final Meter meter;
  private final LateBinding lateBinding;
  private final SubtaskResources resources;
  private final List<Exchange> outputs;
  private final Exchange toCommitter;
  private final Map<Integer, RunningNode> nodes = new LinkedHashMap<>();
  private final Map<Integer, List<Consumer<Batch>>> readersByExchange = new HashMap<>();
  private long batchesAccepted;

  FusedSubtask(Plan plan, Task task, SubtaskHost host) {
    this.plan = plan;
    this.task = task;
    this.host = host;
    this.meter = new Meter(task.phase(), plan.parallelismOf(task));
    this.lateBinding = new LateBinding(plan.graph(), task, meter);
    this.resources = new SubtaskResources(host::newSpillFolder);
    this.outputs = plan.exchangesFrom(task);
    this.toCommitter =
        outputs.stream()
            .filter(exchange -> exchange.carries(Exchange.Control.TO_COMMITTER))
            .findFirst()
            .orElseThrow();
  }

  @Override
  public void accept(int exchange, Batch batch) {
    if (lateBinding.takeFact(exchange, batch)) {
      return;
    }
    for (Consumer<Batch> reader : requireNonNull(readersByExchange.get(exchange))) {
      reader.accept(batch);
    }
    if (++batchesAccepted % BATCHES_PER_UPDATE == 0) {
      host.publish(meter.snapshot());
    }
  }

  @Override
  public void read(SplitAssignment split) {
    node(split.node()).read(split.split());
    meter.advance(split.share());
    host.publish(meter.snapshot());
  }

  @Override
  public void end(Link.Role role) {
    switch (role) {
      case FACT -> open();
      case SIDE -> nodes.values().forEach(RunningNode::endSideInputs);
      case MAIN -> finish();
    }
  }

  @Override
  public void close() {
    host.publish(meter.snapshot());
    resources.closeAll();
  }

  private void open() {
    List<PlanNode> planned = plan.nodesOf(task);
    Map<Integer, Binding> bindings = lateBinding.bind(task.nodes());
    long holders = planned.stream().filter(node -> node.is(PlanNode.Trait.HOLDS_ROWS)).count();
    RunningNode.Services services =
        new RunningNode.Services(
            host,
            meter,
            lateBinding,
            resources,
            plan.parallelism(),
            host.memory().fullShare(host.holdersAtOnce()) / Math.max(1, holders),
            toCommitter);
    for (PlanNode node : planned) {
      RunningNode running =
          new RunningNode(node, requireNonNull(bindings.get(node.id())), services);
      nodes.put(node.id(), resources.add(running));
      List<Edge> inputs = node.inputs();
      for (int input = 0; input < inputs.size(); input++) {
        if (inputs.get(input).carriesRows()) {
          connect(inputs.get(input), running, input);
        }
      }
    }
    for (Exchange output : outputs) {
      if (output.payload() instanceof Edge edge) {
        node(edge.from().node()).port(edge.from()).addExchange(output);
      }
    }
    nodes.values().forEach(RunningNode::open);
  }

  private void connect(Edge edge, RunningNode consumer, int input) {
    Consumer<Batch> reader = consumer.input(input);
    RunningNode producer = nodes.get(edge.from().node());
    if (producer != null) {
      producer.port(edge.from()).addReader(reader);
      consumer.fuseWith(input, producer);
    } else {
      readersByExchange
          .computeIfAbsent(task.inputFor(edge).id(), unused -> new ArrayList<>())
          .add(reader);
    }
  }

  /** Nodes finish from the top down, so each has all that the ones above it emit at their end. */
  private void finish() {
    nodes.values().forEach(RunningNode::finish);
    if (plan.nodesOf(task).stream().allMatch(node -> node.source().isEmpty())) {
      meter.advance(1.0 / plan.parallelismOf(task));
    }
    meter.markEnded();
    Tally tally = meter.snapshot();
    host.publish(tally);
    host.send(toCommitter, 0, ObjectBatch.of(new ToCommitter.Figures(tally)));
  }

  private RunningNode node(int id) {
    return requireNonNull(nodes.get(id));
  }
}
