package dev.sluice.flink;

import static java.util.stream.Collectors.joining;

import dev.sluice.batch.Batch;
import dev.sluice.plan.Exchange;
import dev.sluice.plan.Plan;
import dev.sluice.plan.PlanNode;
import dev.sluice.plan.Task;
import dev.sluice.step.Link;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.functions.FlatMapFunction;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.dag.Transformation;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.graph.StreamGraph;
import org.apache.flink.streaming.api.operators.ChainingStrategy;
import org.apache.flink.streaming.api.transformations.MultipleInputTransformation;
import org.apache.flink.streaming.api.transformations.SideOutputTransformation;
import org.apache.flink.util.Collector;
import org.apache.flink.util.OutputTag;

/**
 * Translates a plan. Each task becomes one operator, with the source of its splits chained in
 * front.
 *
 * <p>Every exchange blocks, and a task that starts a phase has an exchange from the committer of
 * the phase before. So Flink's own scheduling keeps the phases apart.
 */
public final class Translator {
  private static final int MOST_STEPS_IN_NAME = 12;

  private final Plan plan;
  private final SharedPlan shared;
  private final StreamExecutionEnvironment environment;
  private final TypeInformation<Message> messages = new MessageType();
  private final List<Transformation<Message>> operators = new ArrayList<>();
  private final Map<PlanNode, Exchange> sinks = new LinkedHashMap<>();

  private Translator(Plan plan, StreamExecutionEnvironment environment) {
    this.plan = plan;
    this.shared =
        new SharedPlan(plan, FlinkSettings.mostPartitions(environment.getConfiguration()));
    this.environment = environment;
  }

  /**
   * The Flink job for a plan.
   *
   * @param settings from {@link FlinkSettings#forJob}
   */
  public static StreamGraph translate(Plan plan, Configuration settings) {
    Translator translator = new Translator(plan, new StreamExecutionEnvironment(settings));
    plan.tasks().forEach(translator::add);
    translator.sinks.forEach(translator::addSink);
    StreamGraph graph = translator.environment.getStreamGraph();
    graph.setJobName(plan.name());
    // A job cannot turn a cluster's speculative execution off, but each operator can opt out.
    graph
        .getStreamNodes()
        .forEach(node -> graph.setSupportsConcurrentExecutionAttempts(node.getId(), false));
    return graph;
  }

  /** The name of a task's operator, which Flink shows in its vertex's. */
  public static String nameOf(Plan plan, Task task) {
    if (task.isCommitter()) {
      return "commit phase " + task.phase();
    }
    List<String> steps = plan.stepsOf(task);
    String first = steps.stream().limit(MOST_STEPS_IN_NAME).collect(joining(" -> "));
    return steps.size() > MOST_STEPS_IN_NAME
        ? first + " and " + (steps.size() - MOST_STEPS_IN_NAME) + " more"
        : first;
  }

  private void add(Task task) {
    List<Link.Role> roles = new ArrayList<>();
    List<Transformation<Message>> inputs = new ArrayList<>();
    for (Link.Role role : Link.Role.values()) {
      Set<OutputTag<Message>> partitions = new HashSet<>();
      task.inputs().stream()
          .filter(input -> input.role() == role)
          .filter(input -> partitions.add(shared.carriers().tagOf(input)))
          .flatMap(input -> stream(input, task).stream())
          .reduce((first, second) -> first.union(second))
          .ifPresent(
              stream -> {
                roles.add(role);
                inputs.add(stream.getTransformation());
              });
    }
    // Flink wants an input for every operator, so a task that has none gets a source of no splits.
    if (inputs.isEmpty()
        || plan.nodesOf(task).stream().anyMatch(node -> node.source().isPresent())) {
      roles.add(Link.Role.MAIN);
      inputs.add(splits(task));
    }
    MultipleInputTransformation<Message> operator =
        new MultipleInputTransformation<>(
            nameOf(plan, task),
            factory(task, List.copyOf(roles)),
            messages,
            plan.parallelismOf(task));
    inputs.forEach(operator::addInput);
    operator.setChainingStrategy(ChainingStrategy.HEAD_WITH_SOURCES);
    fixParallelism(operator, task);
    environment.addOperator(operator);
    operators.add(operator);
  }

  /** The embedded engine outlives its job, and cleans up by itself. */
  private TaskOperatorFactory factory(Task task, List<Link.Role> roles) {
    return task.id() == 0 && shared.embeddedRun().isEmpty()
        ? new TaskOperatorFactory.Coordinated(
            shared,
            task.id(),
            roles,
            environment.getConfiguration().get(FlinkSettings.RECOVERY_FOLDER))
        : new TaskOperatorFactory(shared, task.id(), roles);
  }

  private Transformation<Message> splits(Task task) {
    Transformation<Message> source =
        environment
            .fromSource(
                new SplitSource(shared, task.id()),
                WatermarkStrategy.noWatermarks(),
                "splits",
                messages)
            .getTransformation();
    fixParallelism(source, task);
    return source;
  }

  /**
   * Kernels address subtasks by number, so the adaptive scheduler must not choose another count.
   */
  private void fixParallelism(Transformation<Message> transformation, Task task) {
    transformation.setParallelism(plan.parallelismOf(task));
    transformation.setMaxParallelism(plan.parallelismOf(task));
  }

  /** What reaches a task over one of its exchanges, unless that begins or ends at a connector. */
  private Optional<DataStream<Message>> stream(Exchange exchange, Task task) {
    for (PlanNode node : plan.nodesOf(task)) {
      if (node.inputs().contains(exchange.payload())) {
        if (node.operation() instanceof Fragment fragment) {
          FragmentEnds ends =
              new FragmentEnds(node.stepId(), environment, exchange.id(), plan.parallelism());
          return Optional.of(route(exchange, ends.attach(fragment)));
        }
        if (node.operation() instanceof ConnectorSink) {
          sinks.put(node, exchange);
          return Optional.empty();
        }
      }
    }
    return Optional.of(route(exchange, sentTo(exchange)));
  }

  /** The sink's operators wait for their blocking inputs, one of which is the last committer's. */
  private void addSink(PlanNode node, Exchange exchange) {
    DataStream<Message> committed =
        new DataStream<>(environment, operators.get(operators.size() - 1));
    DataStream<Message> messages =
        route(exchange, sentTo(exchange)).union(route(exchange, committed));
    ConnectorSink.Rows rows =
        new ConnectorSink.Rows() {
          @Override
          public <T> DataStream<T> as(FlatMapFunction<Batch, T> unpacker, TypeInformation<T> type) {
            return messages
                .flatMap(new Unpacking<>(unpacker), type)
                .name("rows for " + node.stepId())
                .setParallelism(plan.parallelism())
                .setMaxParallelism(plan.parallelism());
          }
        };
    ((ConnectorSink) node.operation()).attach(rows, plan.parallelism());
  }

  private record Unpacking<T>(FlatMapFunction<Batch, T> unpacker)
      implements FlatMapFunction<Message, T> {
    @Override
    public void flatMap(Message message, Collector<T> records) throws Exception {
      unpacker.flatMap(((Message.Rows) message).batch(), records);
    }
  }

  private DataStream<Message> sentTo(Exchange exchange) {
    return new DataStream<>(
        environment,
        new SideOutputTransformation<>(
            operators.get(exchange.fromTask()), shared.carriers().tagOf(exchange)));
  }

  private static DataStream<Message> route(Exchange exchange, DataStream<Message> sent) {
    return switch (exchange.routing()) {
      case BROADCAST -> sent.broadcast();
      case GATHERED -> sent.global();
      case DIRECT, SAMPLED, PARTITIONED, NONE ->
          sent.partitionCustom(
              (Integer target, int subtasks) -> target,
              message -> ((Message.Rows) message).target());
    };
  }
}
