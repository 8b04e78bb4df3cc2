package dev.sluice.flink.rpc;

import java.io.Serializable;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ScheduledExecutorService;
import org.apache.flink.runtime.rpc.FatalErrorHandler;
import org.apache.flink.runtime.rpc.FencedRpcGateway;
import org.apache.flink.runtime.rpc.RpcEndpoint;
import org.apache.flink.runtime.rpc.RpcGateway;
import org.apache.flink.runtime.rpc.RpcServer;
import org.apache.flink.runtime.rpc.RpcService;
import org.apache.flink.runtime.rpc.exceptions.RpcConnectionException;
import org.apache.flink.util.concurrent.FutureUtils;
import org.apache.flink.util.concurrent.ScheduledExecutor;
import org.apache.flink.util.concurrent.ScheduledExecutorServiceAdapter;
import org.jspecify.annotations.Nullable;

/**
 * Lets the parts of a cluster in this process call each other by plain queues. Flink's own RPC
 * system, on Pekko, is made for a network, and takes a third of the time of a small job to start.
 */
public final class LocalRpcService implements RpcService {
  private final FatalErrorHandler fatalErrors;
  private final Map<String, Mailbox> mailboxes = new ConcurrentHashMap<>();
  private final ScheduledExecutorService timer = Mailbox.newThread("timer");

  /** The handler hears of an error after which an endpoint may never answer. */
  public LocalRpcService(FatalErrorHandler fatalErrors) {
    this.fatalErrors = fatalErrors;
  }

  /** Empty, as Flink expects of a service that is not on a network. */
  @Override
  public String getAddress() {
    return "";
  }

  @Override
  public int getPort() {
    return -1;
  }

  @Override
  public <C extends RpcEndpoint & RpcGateway> RpcServer startServer(
      C endpoint, Map<String, String> loggingContext) {
    Mailbox mailbox = new Mailbox(endpoint, fatalErrors);
    mailboxes.put(mailbox.getAddress(), mailbox);
    CompletableFuture<?> unused =
        mailbox
            .getTerminationFuture()
            .whenComplete((done, failure) -> mailboxes.remove(mailbox.getAddress(), mailbox));
    return mailbox;
  }

  @Override
  public void stopServer(RpcServer server) {
    CompletableFuture<?> unused = ((Mailbox) server).terminate();
  }

  @Override
  public <C extends RpcGateway> C getSelfGateway(Class<C> type, RpcServer server) {
    Mailbox mailbox = (Mailbox) server;
    return GatewayCalls.gateway(type, mailbox, mailbox.fencingToken());
  }

  @Override
  public <C extends RpcGateway> CompletableFuture<C> connect(String address, Class<C> type) {
    return gatewayTo(address, type, null);
  }

  @Override
  public <F extends Serializable, C extends FencedRpcGateway<F>> CompletableFuture<C> connect(
      String address, F fencingToken, Class<C> type) {
    return gatewayTo(address, type, fencingToken);
  }

  @Override
  public ScheduledExecutor getScheduledExecutor() {
    return new ScheduledExecutorServiceAdapter(timer);
  }

  @Override
  public CompletableFuture<Void> closeAsync() {
    return FutureUtils.runAfterwards(
        FutureUtils.completeAll(mailboxes.values().stream().map(Mailbox::terminate).toList()),
        timer::shutdownNow);
  }

  private <C extends RpcGateway> CompletableFuture<C> gatewayTo(
      String address, Class<C> type, @Nullable Serializable fencingToken) {
    Mailbox mailbox = mailboxes.get(address);
    return mailbox == null
        ? CompletableFuture.failedFuture(new RpcConnectionException("no endpoint is at " + address))
        : CompletableFuture.completedFuture(GatewayCalls.gateway(type, mailbox, fencingToken));
  }
}
