package dev.sluice.flink;

import static java.util.Objects.requireNonNull;

import dev.sluice.plan.Exchange;
import dev.sluice.plan.Plan;
import dev.sluice.plan.Task;
import dev.sluice.step.Link;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.util.OutputTag;

/**
 * Lets the exchanges out of a task share Flink's result partitions.
 *
 * <p>Each partition of a running subtask takes 16 MB of network memory, unless the cluster says
 * otherwise. So exchanges that broadcast the same thing, such as a fact or a phase's gate, share
 * one, and the first of them carries the batches for all. If that leaves too many, all that are
 * routed alike share one. Each consumer then passes over the batches for the others, which is slow
 * but needs no more memory for more branches.
 */
final class Carriers {
  private final Map<Integer, Exchange> carriers = new HashMap<>();
  private final Map<Integer, Exchange> lanes = new HashMap<>();

  /** Exchanges that are alike in these can be one partition to Flink. */
  private record Kind(boolean broadcasts, boolean gathers, boolean toSingleSubtask) {}

  /**
   * Assigns the exchanges of a plan.
   *
   * @param mostPartitions how many a subtask's network memory is taken to have room for
   */
  Carriers(Plan plan, int mostPartitions) {
    Map<Integer, Task> consumers = new HashMap<>();
    plan.tasks().forEach(task -> task.inputs().forEach(input -> consumers.put(input.id(), task)));
    for (Task task : plan.tasks()) {
      List<Exchange> outputs = plan.exchangesFrom(task);
      Map<Exchange.Payload, Exchange> broadcasts = new HashMap<>();
      for (Exchange output : outputs) {
        carriers.put(
            output.id(),
            output.routing() == Link.Routing.BROADCAST
                ? broadcasts.computeIfAbsent(output.payload(), unused -> output)
                : output);
      }
      boolean isCrowded = outputs.stream().map(this::of).distinct().count() > mostPartitions;
      Map<Kind, Exchange> firstOfKind = new HashMap<>();
      for (Exchange output : outputs) {
        Exchange carrier = of(output);
        Task consumer = requireNonNull(consumers.get(carrier.id()));
        lanes.put(
            output.id(),
            isCrowded && !entersFragment(carrier, consumer, plan)
                ? firstOfKind.computeIfAbsent(kindOf(carrier, consumer), unused -> carrier)
                : carrier);
      }
    }
  }

  /** The exchange under whose id the batches of the given one travel. It is often that one. */
  Exchange of(Exchange exchange) {
    return requireNonNull(carriers.get(exchange.id()));
  }

  /** Names the partition in which the batches of an exchange travel. */
  OutputTag<Message> tagOf(Exchange exchange) {
    return new OutputTag<>(
        "exchange-" + requireNonNull(lanes.get(exchange.id())).id(), new MessageType());
  }

  private static Kind kindOf(Exchange exchange, Task consumer) {
    return new Kind(
        exchange.routing() == Link.Routing.BROADCAST,
        exchange.routing() == Link.Routing.GATHERED,
        consumer.single());
  }

  private static boolean entersFragment(Exchange exchange, Task consumer, Plan plan) {
    return plan.nodesOf(consumer).stream()
        .anyMatch(
            node ->
                (node.operation() instanceof Fragment || node.operation() instanceof ConnectorSink)
                    && node.inputs().contains(exchange.payload()));
  }
}
