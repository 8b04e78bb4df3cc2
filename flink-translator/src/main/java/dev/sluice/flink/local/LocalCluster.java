package dev.sluice.flink.local;

import dev.sluice.flink.rpc.LocalRpcService;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadFactory;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.configuration.SecurityOptions;
import org.apache.flink.runtime.blob.VoidBlobWriter;
import org.apache.flink.runtime.clusterframework.types.ResourceID;
import org.apache.flink.runtime.entrypoint.ClusterInformation;
import org.apache.flink.runtime.entrypoint.WorkingDirectory;
import org.apache.flink.runtime.execution.librarycache.BlobLibraryCacheManager;
import org.apache.flink.runtime.externalresource.ExternalResourceInfoProvider;
import org.apache.flink.runtime.heartbeat.HeartbeatServices;
import org.apache.flink.runtime.highavailability.HighAvailabilityServices;
import org.apache.flink.runtime.highavailability.nonha.standalone.StandaloneHaServices;
import org.apache.flink.runtime.io.network.partition.TaskExecutorPartitionTrackerImpl;
import org.apache.flink.runtime.jobmaster.DefaultSlotPoolServiceSchedulerFactory;
import org.apache.flink.runtime.jobmaster.JobManagerSharedServices;
import org.apache.flink.runtime.jobmaster.JobMasterConfiguration;
import org.apache.flink.runtime.jobmaster.JobMasterService;
import org.apache.flink.runtime.jobmaster.JobResult;
import org.apache.flink.runtime.jobmaster.factories.DefaultJobMasterServiceFactory;
import org.apache.flink.runtime.jobmaster.factories.UnregisteredJobManagerJobMetricGroupFactory;
import org.apache.flink.runtime.metrics.MetricRegistry;
import org.apache.flink.runtime.metrics.NoOpMetricRegistry;
import org.apache.flink.runtime.metrics.groups.TaskManagerMetricGroup;
import org.apache.flink.runtime.resourcemanager.ResourceManager;
import org.apache.flink.runtime.resourcemanager.StandaloneResourceManagerFactory;
import org.apache.flink.runtime.rpc.RpcService;
import org.apache.flink.runtime.security.token.DelegationTokenReceiverRepository;
import org.apache.flink.runtime.security.token.NoOpDelegationTokenManager;
import org.apache.flink.runtime.shuffle.ShuffleMasterContextImpl;
import org.apache.flink.runtime.shuffle.ShuffleServiceLoader;
import org.apache.flink.runtime.taskexecutor.TaskExecutor;
import org.apache.flink.runtime.taskexecutor.TaskExecutorResourceSpec;
import org.apache.flink.runtime.taskexecutor.TaskExecutorResourceUtils;
import org.apache.flink.runtime.taskexecutor.TaskManagerConfiguration;
import org.apache.flink.runtime.taskexecutor.TaskManagerServices;
import org.apache.flink.runtime.taskexecutor.TaskManagerServicesConfiguration;
import org.apache.flink.streaming.api.graph.ExecutionPlan;
import org.apache.flink.streaming.api.graph.StreamGraph;
import org.apache.flink.util.concurrent.ExecutorThreadFactory;
import org.apache.flink.util.concurrent.FutureUtils;
import org.jspecify.annotations.Nullable;

/**
 * A mini cluster: Flink's ResourceManager, one TaskExecutor, and a JobMaster for each job.
 *
 * <p>Flink's own {@code MiniCluster} adds a dispatcher, a REST endpoint and a BLOB server. Those
 * listen on ports that any user of the machine can reach, keep the result of every job, and are
 * slow to start. A caller in the same process needs none of them.
 */
public final class LocalCluster implements AutoCloseable {
  private static final String HOST = "localhost";
  private static final int THREADS = 2;
  private static final MetricRegistry METRICS = NoOpMetricRegistry.INSTANCE;

  /** Within one process a silence means a suspended laptop or a busy machine, never a lost peer. */
  private static final HeartbeatServices HEARTBEATS = HeartbeatServices.noOp();

  private final Configuration settings;
  private final RpcService rpc = new LocalRpcService(this::fail);
  private final ThreadFactory threads =
      new ExecutorThreadFactory("flink-local", (thread, failure) -> fail(failure));
  private final ExecutorService io = Executors.newFixedThreadPool(THREADS, threads);
  private final ScheduledExecutorService futures =
      Executors.newScheduledThreadPool(THREADS, threads);
  private final HighAvailabilityServices addresses;
  private final JobManagerSharedServices jobServices;
  private volatile @Nullable Throwable fatalError;

  /**
   * Starts a cluster.
   *
   * @param folder for all its temporary files
   */
  public LocalCluster(Configuration given, Path folder) throws Exception {
    settings = TaskExecutorResourceUtils.adjustForLocalExecution(new Configuration(given));
    settings.set(CoreOptions.TMP_DIRS, folder.toString());
    settings.set(SecurityOptions.DELEGATION_TOKENS_ENABLED, false);
    try {
      addresses = new StandaloneHaServices(startResourceManager(), "", "");
      startTaskExecutor(WorkingDirectory.create(folder.resolve("tasks").toFile()));
      jobServices =
          new JobManagerSharedServices(
              futures,
              io,
              new BlobLibraryCacheManager(new NoBlobs(), URLClassLoader::new, true),
              ShuffleServiceLoader.loadShuffleServiceFactory(settings)
                  .createShuffleMaster(new ShuffleMasterContextImpl(settings, this::fail)),
              VoidBlobWriter.getInstance());
    } catch (Exception e) {
      close();
      throw e;
    }
  }

  /** Starts a job, which must be closed once it has ended. */
  public LocalJob submit(ExecutionPlan job) throws Exception {
    ClassLoader loader = LocalCluster.class.getClassLoader();
    if (job instanceof StreamGraph graph) {
      graph.serializeUserDefinedInstances();
      graph.deserializeUserDefinedInstances(loader, futures);
    }
    CompletableFuture<JobResult> result = new CompletableFuture<>();
    JobMasterService master =
        new DefaultJobMasterServiceFactory(
                Runnable::run,
                rpc,
                JobMasterConfiguration.fromConfiguration(settings),
                job,
                addresses,
                DefaultSlotPoolServiceSchedulerFactory.fromConfiguration(
                    settings, job.getJobType(), job.isDynamic()),
                jobServices,
                HEARTBEATS,
                UnregisteredJobManagerJobMetricGroupFactory.INSTANCE,
                this::fail,
                loader,
                List.of(),
                System.currentTimeMillis())
            .createJobMasterService(
                HighAvailabilityServices.DEFAULT_LEADER_ID, new LocalJob.Completion(result))
            .get();
    return new LocalJob(master, result);
  }

  /** What has broken the cluster, if anything has. Its jobs may then never end. */
  public Optional<Throwable> fatalError() {
    return Optional.ofNullable(fatalError);
  }

  /** Stops all its jobs and threads. It does not wait for a cluster that is broken. */
  @Override
  public void close() {
    CompletableFuture<Void> stopped =
        FutureUtils.runAfterwards(
            rpc.closeAsync(),
            () -> {
              futures.shutdownNow();
              io.shutdown();
            });
    if (fatalError == null) {
      stopped.exceptionally(onlyLitterIsLeft -> null).join();
    }
  }

  /** It allocates nothing, since the error is most often a full heap. */
  private void fail(Throwable error) {
    fatalError = error;
  }

  /** Returns its address. */
  private String startResourceManager() throws Exception {
    StandaloneResourceManagerFactory factory = StandaloneResourceManagerFactory.getInstance();
    ResourceManager<?> manager =
        factory.createResourceManager(
            factory.createResourceManagerProcessContext(
                settings,
                ResourceID.generate(),
                rpc,
                new StandaloneHaServices("", "", ""),
                HEARTBEATS,
                new NoOpDelegationTokenManager(),
                this::fail,
                // Where the BLOB server would be. Nobody connects to it.
                new ClusterInformation(HOST, 1),
                null,
                METRICS,
                HOST,
                io),
            HighAvailabilityServices.DEFAULT_LEADER_ID);
    manager.start();
    return manager.getAddress();
  }

  /** As {@code TaskManagerRunner} would, less the JVM's metrics, which are slow to load. */
  private void startTaskExecutor(WorkingDirectory folder) throws Exception {
    ResourceID id = ResourceID.generate();
    NoBlobs blobs = new NoBlobs();
    TaskExecutorResourceSpec resources =
        TaskExecutorResourceUtils.resourceSpecFromConfigForLocalExecution(settings);
    TaskManagerMetricGroup metrics =
        TaskManagerMetricGroup.createTaskManagerMetricGroup(METRICS, HOST, id);
    TaskManagerServices services =
        TaskManagerServices.fromConfiguration(
            TaskManagerServicesConfiguration.fromConfiguration(
                settings,
                id,
                rpc.getAddress(),
                /* localCommunicationOnly= */ true,
                resources,
                folder),
            blobs,
            metrics,
            Executors.newFixedThreadPool(THREADS, threads),
            rpc.getScheduledExecutor(),
            this::fail,
            folder);
    new TaskExecutor(
            rpc,
            TaskManagerConfiguration.fromConfiguration(
                settings, resources, rpc.getAddress(), folder.getTmpDirectory()),
            addresses,
            services,
            ExternalResourceInfoProvider.NO_EXTERNAL_RESOURCES,
            HEARTBEATS,
            metrics,
            null,
            blobs,
            this::fail,
            new TaskExecutorPartitionTrackerImpl(services.getShuffleEnvironment()),
            new DelegationTokenReceiverRepository(settings, null))
        .start();
  }
}
