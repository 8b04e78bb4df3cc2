package dev.sluice.flink.engine;

import java.lang.reflect.Proxy;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.JobManagerOptions;
import org.apache.flink.configuration.NettyShuffleEnvironmentOptions;
import org.apache.flink.configuration.TaskManagerOptions;
import org.apache.flink.runtime.jobmaster.JobMasterGateway;
import org.apache.flink.runtime.resourcemanager.ResourceManagerGateway;
import org.apache.flink.runtime.taskexecutor.TaskExecutorGateway;

/**
 * Does the slowest of the engine's one-time set-up on another core, while the command line and the
 * job are still being read. It needs nothing from the job, and leaves no file or port open.
 */
public final class HeadStart {
  private static volatile CompletableFuture<?> started = CompletableFuture.completedFuture(true);

  private HeadStart() {}

  /** Call it once, as soon as it is likely that a job will run. */
  public static void begin() {
    started = CompletableFuture.runAsync(HeadStart::setUp).exceptionally(failsAgainLater -> null);
  }

  /** Flink's classes refer to each other, so two threads that initialise them could deadlock. */
  static void await() {
    started.join();
  }

  private static void setUp() {
    Configuration settings = new Configuration();
    settings.get(TaskManagerOptions.NUM_TASK_SLOTS);
    settings.get(JobManagerOptions.SCHEDULER);
    settings.get(NettyShuffleEnvironmentOptions.SHUFFLE_COMPRESSION_CODEC);
    for (Class<?> gateway :
        List.of(TaskExecutorGateway.class, ResourceManagerGateway.class, JobMasterGateway.class)) {
      Proxy.newProxyInstance(
          gateway.getClassLoader(), new Class<?>[] {gateway}, (proxy, method, arguments) -> null);
    }
  }
}
