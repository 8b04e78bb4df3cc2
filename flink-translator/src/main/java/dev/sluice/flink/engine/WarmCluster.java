package dev.sluice.flink.engine;

import dev.sluice.flink.local.LocalCluster;
import java.nio.file.Files;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An embedded cluster that outlives its runs, and serves several at once. A run that it cannot take
 * starts a cluster of its own, so none waits for another. If it breaks, the next run gets a new
 * one.
 */
public final class WarmCluster implements AutoCloseable {
  private @Nullable Generation current;
  private boolean isClosed;

  /** Slots of the cluster, which a run must give back. */
  final class Lease implements AutoCloseable {
    private final Generation generation;
    private final int slots;

    private Lease(Generation generation, int slots) {
      this.generation = generation;
      this.slots = slots;
    }

    LocalCluster cluster() {
      return generation.cluster;
    }

    @Override
    public void close() {
      synchronized (WarmCluster.this) {
        generation.usedSlots -= slots;
        closeIfRetired(generation);
      }
    }
  }

  /** One cluster, from its start until it has been replaced and its last run has ended. */
  private static final class Generation {
    final int slots = EmbeddedSettings.sharedSlots();
    final TemporaryFolder folder = TemporaryFolder.create();
    final LocalCluster cluster;
    int usedSlots;

    Generation() throws Exception {
      try {
        cluster = new LocalCluster(EmbeddedSettings.shared(slots), folder.path());
      } catch (Exception e) {
        folder.close();
        throw e;
      }
    }
  }

  /** Runs jobs here, in the way of {@link Target#embedded()}. */
  public Target target() {
    return new EmbeddedTarget(this);
  }

  /** Empty if there are not so many free slots. The first call starts the cluster. */
  synchronized Optional<Lease> lease(int slots) throws Exception {
    if (isClosed) {
      return Optional.empty();
    }
    // Its folder is gone if the system has tidied up after a long idle time.
    if (current != null
        && (current.cluster.fatalError().isPresent() || Files.notExists(current.folder.path()))) {
      retire();
    }
    if (current == null) {
      current = new Generation();
    }
    if (current.usedSlots + slots > current.slots) {
      return Optional.empty();
    }
    current.usedSlots += slots;
    return Optional.of(new Lease(current, slots));
  }

  /** Stops the cluster, at once or when its last run has ended. */
  @Override
  public synchronized void close() {
    isClosed = true;
    retire();
  }

  private void retire() {
    Generation old = current;
    current = null;
    if (old != null) {
      closeIfRetired(old);
    }
  }

  private void closeIfRetired(Generation generation) {
    if (!generation.equals(current) && generation.usedSlots == 0) {
      generation.cluster.close();
      generation.folder.close();
    }
  }
}
