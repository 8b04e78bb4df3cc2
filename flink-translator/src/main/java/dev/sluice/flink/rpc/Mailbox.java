package dev.sluice.flink.rpc;

import java.io.Serializable;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.apache.flink.runtime.rpc.FatalErrorHandler;
import org.apache.flink.runtime.rpc.FencedRpcEndpoint;
import org.apache.flink.runtime.rpc.MainThreadValidatorUtil;
import org.apache.flink.runtime.rpc.RpcEndpoint;
import org.apache.flink.runtime.rpc.RpcServer;
import org.apache.flink.runtime.rpc.exceptions.EndpointNotStartedException;
import org.apache.flink.runtime.rpc.exceptions.RecipientUnreachableException;
import org.apache.flink.util.concurrent.FutureUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * The main thread of one endpoint, and the calls that wait for it. They run in order, from the
 * endpoint's start until it has finished stopping. None times out, since within one process a late
 * answer means a busy machine, never a lost peer.
 */
final class Mailbox implements RpcServer {

  private final RpcEndpoint endpoint;
  private final FatalErrorHandler fatalErrors;
  private final MainThreadValidatorUtil validator;
  private final ScheduledExecutorService thread;
  private final CompletableFuture<Void> termination = new CompletableFuture<>();

  // Only the main thread uses these.
  private boolean isRunning;
  private boolean isTerminating;

  Mailbox(RpcEndpoint endpoint, FatalErrorHandler fatalErrors) {
    this.fatalErrors = fatalErrors;
    this.endpoint = endpoint;
    this.validator = new MainThreadValidatorUtil(endpoint);
    this.thread = newThread(endpoint.getEndpointId());
  }

  /** It starts at its first work. Once it is shut down, work that is not yet due is dropped. */
  static ScheduledExecutorService newThread(String name) {
    ScheduledThreadPoolExecutor executor =
        new ScheduledThreadPoolExecutor(
            1,
            work -> {
              Thread thread = new Thread(work, "flink-rpc-" + name);
              thread.setDaemon(true);
              thread.setContextClassLoader(RpcEndpoint.class.getClassLoader());
              return thread;
            });
    executor.setRemoveOnCancelPolicy(true);
    executor.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
    return executor;
  }

  RpcEndpoint endpoint() {
    return endpoint;
  }

  @Nullable Serializable fencingToken() {
    return endpoint instanceof FencedRpcEndpoint<?> fenced ? fenced.getFencingToken() : null;
  }

  @Override
  public String getAddress() {
    return "local/" + endpoint.getEndpointId();
  }

  @Override
  public String getHostname() {
    return "localhost";
  }

  @Override
  public CompletableFuture<Void> getTerminationFuture() {
    return termination;
  }

  @Override
  public void start() {
    post(this::callOnStart, 0);
  }

  @Override
  public void stop() {
    post(() -> isRunning = false, 0);
  }

  /** Stops the endpoint for good. */
  CompletableFuture<Void> terminate() {
    post(this::callOnStop, 0);
    return termination;
  }

  @Override
  public void runAsync(Runnable work) {
    scheduleRunAsync(work, 0);
  }

  @Override
  public void scheduleRunAsync(Runnable work, long delayMillis) {
    post(
        () -> {
          if (isRunning) {
            work.run();
          }
        },
        delayMillis);
  }

  @Override
  public <V> CompletableFuture<V> callAsync(Callable<V> call, Duration unusedTimeout) {
    CompletableFuture<V> reply = new CompletableFuture<>();
    if (!post(() -> answer(call, reply), 0)) {
      reply.completeExceptionally(unreachable());
    }
    return reply;
  }

  private <V> void answer(Callable<V> call, CompletableFuture<V> reply) {
    try {
      if (!isRunning) {
        throw isTerminating
            ? unreachable()
            : new EndpointNotStartedException(getAddress() + " has not been started");
      }
      reply.complete(call.call());
    } catch (Throwable failure) {
      if (failure instanceof VirtualMachineError) {
        fatalErrors.onFatalError(failure);
      }
      reply.completeExceptionally(failure);
    }
  }

  private void callOnStart() {
    if (isRunning || isTerminating) {
      return;
    }
    try {
      endpoint.internalCallOnStart();
      isRunning = true;
    } catch (Throwable failure) {
      isTerminating = true;
      end(failure);
    }
  }

  private void callOnStop() {
    if (isTerminating) {
      return;
    }
    isTerminating = true;
    try {
      CompletableFuture<Void> stopped =
          isRunning ? endpoint.internalCallOnStop() : FutureUtils.completedVoidFuture();
      Future<?> unused = stopped.whenComplete((done, failure) -> post(() -> end(failure), 0));
    } catch (Throwable failure) {
      end(failure);
    }
  }

  private void end(@Nullable Throwable failure) {
    isRunning = false;
    thread.shutdown();
    if (failure == null) {
      termination.complete(null);
    } else {
      termination.completeExceptionally(failure);
    }
  }

  /** Queues work for the main thread, unless that has ended. */
  private boolean post(Runnable work, long delayMillis) {
    try {
      Future<?> unused = thread.schedule(() -> run(work), delayMillis, TimeUnit.MILLISECONDS);
      return true;
    } catch (RejectedExecutionException ended) {
      return false;
    }
  }

  private void run(Runnable work) {
    validator.enterMainThread();
    try {
      work.run();
    } catch (Throwable failure) {
      // Whoever waits for the lost work would wait for ever.
      if (failure instanceof VirtualMachineError) {
        fatalErrors.onFatalError(failure);
      }
      LoggerFactory.getLogger(endpoint.getClass()).error("Work on the main thread failed", failure);
    } finally {
      validator.exitMainThread();
    }
  }

  private RecipientUnreachableException unreachable() {
    return new RecipientUnreachableException("this process", getAddress(), "a call");
  }
}
