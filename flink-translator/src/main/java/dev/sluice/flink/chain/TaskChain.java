package dev.sluice.flink.chain;

import dev.sluice.flink.Translator;
import dev.sluice.plan.Exchange;
import dev.sluice.plan.Plan;
import dev.sluice.plan.Task;
import dev.sluice.runtime.task.Subtask;
import dev.sluice.step.Link;
import java.util.List;
import org.apache.flink.runtime.execution.CancelTaskException;

/**
 * Tasks that share a Flink vertex, whose slots each run one subtask after another. A subtask starts
 * with all its inputs complete and never waits for a later one, so any number of slots will do.
 */
final class TaskChain {

  private final Plan plan;
  private final List<Task> tasks;
  private final TaskInputs inputs;
  private final SubtaskQueue queue;

  TaskChain(Plan plan, List<Task> tasks, TaskInputs inputs) {
    this.plan = plan;
    this.tasks = tasks;
    this.inputs = inputs;
    this.queue = new SubtaskQueue(plan, tasks);
  }

  String name() {
    Task first = tasks.get(0);
    return first.isCommitter() ? Translator.nameOf(plan, first) : "phase " + first.phase();
  }

  /** How many of the given slots it can use. */
  int parallelism(int slots) {
    int tasksAtOnce = plan.mostAtOnce(task -> task.phase() == tasks.get(0).phase());
    return tasks.get(0).isCommitter() ? 1 : Math.min(slots, tasksAtOnce * plan.parallelism());
  }

  /** Runs subtasks until none is left. After a failure Flink interrupts the slots that wait. */
  void work(ChainInvokable slot) {
    try {
      for (SubtaskQueue.Turn turn = queue.take(); turn != null; turn = queue.take()) {
        run(turn.task(), new ChainHost(slot.run(), turn.task(), turn.subtask(), inputs, slot));
        queue.markEnded(turn);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancelTaskException(e);
    }
  }

  private void run(Task task, ChainHost host) {
    host.checkRunning();
    try (Subtask subtask = Subtask.of(plan, task, host)) {
      for (Link.Role role : Link.Role.values()) {
        for (Exchange input : task.inputs()) {
          if (input.role() == role) {
            receive(input, subtask, host);
          }
        }
        if (role == Link.Role.MAIN) {
          inputs.splitsOf(task).readWith(subtask, host);
        }
        subtask.end(role);
      }
    }
    host.flush();
  }

  private void receive(Exchange input, Subtask subtask, ChainHost host) {
    inputs
        .exchange(input)
        .receive(
            host.index(),
            batch -> {
              host.checkRunning();
              subtask.accept(input.id(), batch);
            });
  }
}
