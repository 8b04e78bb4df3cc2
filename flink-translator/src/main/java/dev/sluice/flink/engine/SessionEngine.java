package dev.sluice.flink.engine;

import dev.sluice.environment.RunEnvironment;
import dev.sluice.failure.UnknownCommit;
import dev.sluice.flink.CleanUp;
import dev.sluice.flink.Translator;
import dev.sluice.plan.Plan;
import dev.sluice.runtime.task.Tally;
import java.lang.System.Logger.Level;
import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;
import org.apache.flink.api.common.JobID;
import org.apache.flink.client.deployment.executors.PipelineExecutorUtils;
import org.apache.flink.client.program.ClusterClient;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.DeploymentOptions;
import org.apache.flink.runtime.jobmaster.JobResult;
import org.apache.flink.streaming.api.graph.StreamGraph;
import org.jspecify.annotations.Nullable;

/** Submits a job to a session cluster, and follows it from outside. */
record SessionEngine(
    RestEndpoint endpoint, Plan plan, Configuration settings, @Nullable Consumer<Tally> watcher)
    implements Engine {
  private static final long SHORTEST_PAUSE_MILLIS = 20;
  private static final long LONGEST_PAUSE_MILLIS = 500;

  @Override
  public Outcome run(RunEnvironment environment) {
    try (ClusterClient<?> client = endpoint.connect()) {
      JobID job = submit(client);
      environment.onCancel(() -> client.cancel(job));
      boolean waits = settings.get(DeploymentOptions.ATTACHED) || environment.isCancelled();
      return waits ? follow(client, job) : Outcome.detached(job);
    } catch (Exception e) {
      return new Outcome(Tally.EMPTY, FlinkFailures.ON_CLUSTER.explainStart(e));
    }
  }

  private JobID submit(ClusterClient<?> client) throws Exception {
    try (JobJars jars = new JobJars()) {
      StreamGraph graph =
          PipelineExecutorUtils.getStreamGraph(
              Translator.translate(plan, settings), jars.addTo(settings));
      graph.serializeUserDefinedInstances();
      return client.submitJob(graph).get();
    }
  }

  private Outcome follow(ClusterClient<?> client, JobID job) {
    try {
      awaitEnd(client, job);
      JobResult result = client.requestJobResult(job).get();
      // The JobManager does this too, but a moment later. It matters only where this process can.
      CleanUp.after(plan, Level.DEBUG);
      return JobResults.outcome(result, FlinkFailures.ON_CLUSTER).settled(plan);
    } catch (Exception e) {
      return new Outcome(
          Tally.EMPTY,
          new UnknownCommit(
              "lost touch with the job %s at %s, which may still be running or may have committed; look it up in Flink's web UI"
                  .formatted(job, endpoint),
              e));
    }
  }

  /** Flink's own client asks ever less often, and so hears of the end up to two seconds late. */
  private void awaitEnd(ClusterClient<?> client, JobID job)
      throws ExecutionException, InterruptedException {
    long pause = SHORTEST_PAUSE_MILLIS;
    while (!client.getJobStatus(job).get().isGloballyTerminalState()) {
      Thread.sleep(pause);
      pause = Math.min(LONGEST_PAUSE_MILLIS, pause + pause / 16);
      if (watcher != null) {
        // Only the result decides the run, so a progress report that fails is passed over.
        client
            .getAccumulators(job, Tally.class.getClassLoader())
            .thenApply(JobResults::tallyAmong)
            .thenAccept(watcher)
            .exceptionally(failure -> null)
            .get();
      }
    }
  }
}
