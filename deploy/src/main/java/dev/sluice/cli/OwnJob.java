package dev.sluice.cli;

import dev.sluice.client.Planning;
import dev.sluice.client.RunInputs;
import dev.sluice.failure.JobMistakes;
import dev.sluice.failure.Location;
import dev.sluice.failure.Mistake;
import dev.sluice.job.Job;
import dev.sluice.planner.DestinationCheck;
import java.util.Set;
import java.util.function.Function;

/** A job that a command has written itself. */
final class OwnJob {
  private OwnJob() {}

  /**
   * Plans it to run on all cores.
   *
   * @param maker makes the job, given what turns a text into one
   */
  static Planning.Planned plan(
      Shell shell, RunInputs inputs, Function<Function<String, Job>, Job> maker) {
    Planning planning = new Planning(shell.workingFolder(), shell.usualTarget(), inputs);
    try {
      Job job =
          maker.apply(
              text -> {
                Job parsed = planning.parser().parse(text, "command", shell.workingFolder());
                planning.requireSoundJob();
                return parsed;
              });
      Planning.Planned planned = planning.plan(job, null, Set.of());
      DestinationCheck.inspect(planned.plan().graph());
      return shell.tellNotices(planned);
    } catch (JobMistakes thrown) {
      // The user has never seen the job, so places in it would mean nothing.
      throw new JobMistakes(
          thrown.mistakes().stream()
              .map(mistake -> new Mistake(Location.NOWHERE, mistake.message()))
              .toList());
    }
  }
}
