package dev.sluice.flink.local;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.apache.flink.runtime.jobmanager.OnCompletionActions;
import org.apache.flink.runtime.jobmaster.JobMasterService;
import org.apache.flink.runtime.jobmaster.JobResult;
import org.apache.flink.runtime.rpc.RpcUtils;
import org.apache.flink.runtime.scheduler.ExecutionGraphInfo;

/** A job in a {@link LocalCluster}. Once it is closed, the cluster knows nothing of it. */
public final class LocalJob implements AutoCloseable {
  private final JobMasterService master;
  private final CompletableFuture<JobResult> result;

  LocalJob(JobMasterService master, CompletableFuture<JobResult> result) {
    this.master = master;
    this.result = result;
  }

  /** It is complete once all tasks have ended. */
  public Future<JobResult> result() {
    return result;
  }

  public CompletableFuture<?> cancel() {
    return master.getGateway().cancel(RpcUtils.INF_TIMEOUT);
  }

  /** Begins to free its slots. */
  @Override
  public void close() {
    Future<?> unused = master.closeAsync();
  }

  /** Hears from the JobMaster how the job has ended. */
  record Completion(CompletableFuture<JobResult> result) implements OnCompletionActions {
    @Override
    public void jobReachedGloballyTerminalState(ExecutionGraphInfo ended) {
      result.complete(JobResult.createFrom(ended.getArchivedExecutionGraph()));
    }

    @Override
    public void jobMasterFailed(Throwable cause) {
      result.completeExceptionally(cause);
    }
  }
}
