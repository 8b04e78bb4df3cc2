package dev.sluice.flink.rpc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.flink.runtime.rpc.FencedRpcEndpoint;
import org.apache.flink.runtime.rpc.FencedRpcGateway;
import org.apache.flink.runtime.rpc.RpcService;
import org.apache.flink.runtime.rpc.exceptions.EndpointNotStartedException;
import org.apache.flink.runtime.rpc.exceptions.FencingTokenException;
import org.apache.flink.runtime.rpc.exceptions.RecipientUnreachableException;
import org.apache.flink.runtime.rpc.exceptions.RpcConnectionException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class LocalRpcServiceTest {
  private final RpcService service = new LocalRpcService(error -> {});
  private final Notebook notebook = new Notebook(service);

  public interface NotebookGateway extends FencedRpcGateway<String> {
    void note(int number);

    CompletableFuture<List<Integer>> notes();

    CompletableFuture<Void> refuse();
  }

  private static final class Notebook extends FencedRpcEndpoint<String> implements NotebookGateway {
    final List<Integer> notes = new ArrayList<>();
    final CompletableFuture<Void> stopped = new CompletableFuture<>();

    Notebook(RpcService service) {
      super(service, "leader");
    }

    @Override
    public void note(int number) {
      validateRunsInMainThread();
      notes.add(number);
    }

    @Override
    public CompletableFuture<List<Integer>> notes() {
      return CompletableFuture.completedFuture(List.copyOf(notes));
    }

    @Override
    public CompletableFuture<Void> refuse() {
      return CompletableFuture.failedFuture(new IOException("refused"));
    }

    @Override
    protected CompletableFuture<Void> onStop() {
      return stopped;
    }
  }

  @AfterEach
  void close() {
    notebook.stopped.complete(null);
    service.closeAsync().join();
  }

  @Test
  void callsRunInOrderAndAFailureArrivesAsItIs() {
    notebook.start();
    NotebookGateway gateway = connect("leader");

    List.of(3, 1, 2).forEach(gateway::note);

    assertThat(gateway.notes().join()).containsExactly(3, 1, 2);
    assertThat(failureOf(gateway.refuse())).isInstanceOf(IOException.class);
    assertThat(failureOf(connect("former").notes())).isInstanceOf(FencingTokenException.class);
  }

  @Test
  void anEndpointAnswersFromItsStartUntilItHasFinishedStopping() {
    NotebookGateway gateway = connect("leader");
    assertThat(failureOf(gateway.notes())).isInstanceOf(EndpointNotStartedException.class);

    notebook.start();
    CompletableFuture<Void> closed = notebook.closeAsync();
    assertThat(gateway.notes().join()).isEmpty();

    notebook.stopped.complete(null);
    closed.join();
    assertThat(failureOf(gateway.notes())).isInstanceOf(RecipientUnreachableException.class);
    assertThatThrownBy(() -> service.connect("nowhere", NotebookGateway.class).join())
        .hasCauseInstanceOf(RpcConnectionException.class);
  }

  private NotebookGateway connect(String token) {
    return service.connect(notebook.getAddress(), token, NotebookGateway.class).join();
  }

  private static Throwable failureOf(CompletableFuture<?> reply) {
    return reply.handle((value, failure) -> failure).join();
  }
}
