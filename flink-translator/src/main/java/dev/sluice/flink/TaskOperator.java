package dev.sluice.flink;

import dev.sluice.environment.RunEnvironment;
import dev.sluice.failure.SluiceException;
import dev.sluice.plan.Exchange;
import dev.sluice.plan.Plan;
import dev.sluice.plan.Task;
import dev.sluice.runtime.task.Subtask;
import dev.sluice.step.Link;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.flink.streaming.api.operators.AbstractInput;
import org.apache.flink.streaming.api.operators.AbstractStreamOperatorV2;
import org.apache.flink.streaming.api.operators.BoundedMultiInput;
import org.apache.flink.streaming.api.operators.Input;
import org.apache.flink.streaming.api.operators.InputSelectable;
import org.apache.flink.streaming.api.operators.InputSelection;
import org.apache.flink.streaming.api.operators.MultipleInputStreamOperator;
import org.apache.flink.streaming.api.operators.StreamOperatorParameters;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/** Runs one {@link Subtask}. It reads its inputs one after another, in the order of their roles. */
final class TaskOperator extends AbstractStreamOperatorV2<Message>
    implements MultipleInputStreamOperator<Message>, InputSelectable, BoundedMultiInput {
  private final List<Link.Role> inputRoles;
  private final RunEnvironment environment;
  private final FlinkHost host;
  private final Subtask subtask;
  private final Deque<Link.Role> openRoles = new ArrayDeque<>(List.of(Link.Role.values()));
  private final Map<Integer, Exchange> inputsByCarrier = new HashMap<>();
  private final BitSet endedInputs = new BitSet();

  TaskOperator(
      StreamOperatorParameters<Message> parameters,
      SharedPlan shared,
      int taskId,
      List<Link.Role> inputRoles) {
    super(parameters, inputRoles.size());
    Plan plan = shared.get();
    Task task = plan.tasks().get(taskId);
    this.inputRoles = inputRoles;
    this.environment = shared.environment();
    this.host =
        new FlinkHost(
            plan, task, shared.carriers(), parameters.getContainingTask(), parameters.getOutput());
    this.subtask = environment.call(() -> Subtask.of(plan, task, host));
    task.inputs().forEach(input -> inputsByCarrier.put(shared.carriers().of(input).id(), input));
  }

  @Override
  public void open() throws Exception {
    super.open();
    host.register(getRuntimeContext());
    endFinishedRoles();
  }

  @Override
  @SuppressWarnings("rawtypes") // Flink's signature.
  public List<Input> getInputs() {
    return IntStream.rangeClosed(1, inputRoles.size()).<Input>mapToObj(MessageInput::new).toList();
  }

  @Override
  public InputSelection nextSelection() {
    int next = endedInputs.nextClearBit(0);
    return next < inputRoles.size()
        ? new InputSelection.Builder().select(next + 1).build(inputRoles.size())
        : InputSelection.ALL;
  }

  @Override
  public void endInput(int inputId) {
    endedInputs.set(inputId - 1);
    endFinishedRoles();
  }

  @Override
  public void close() throws Exception {
    try {
      environment.run(subtask::close);
    } finally {

      super.close();
    }
  }

  private void inRun(Runnable work) {
    try {
      environment.run(work);
    } catch (SluiceException failure) {
      throw FailureCarrier.forFlink(failure);
    }
  }

  private void endFinishedRoles() {
    List<Link.Role> stillToCome =
        inputRoles.subList(endedInputs.nextClearBit(0), inputRoles.size());
    while (!openRoles.isEmpty() && !stillToCome.contains(openRoles.peek())) {
      inRun(() -> subtask.end(openRoles.pop()));
    }
  }

  @SuppressWarnings("unchecked") // Within the Flink class that it extends.
  private final class MessageInput extends AbstractInput<Message, Message> {
    private final Link.Role role;

    MessageInput(int inputId) {
      super(TaskOperator.this, inputId);
      this.role = inputRoles.get(inputId - 1);
    }

    @Override
    public void processElement(StreamRecord<Message> element) {
      if (element.getValue() instanceof Message.Rows rows) {
        // A shared partition also brings the batches of other tasks, and of this one's other roles.
        Exchange exchange = inputsByCarrier.get(rows.exchange());
        if (exchange != null && exchange.role() == role) {
          inRun(() -> subtask.accept(exchange.id(), rows.batch()));
        }
      } else {
        inRun(() -> subtask.read(((Message.Read) element.getValue()).split()));
      }
    }
  }
}
