package dev.sluice.flink;

import dev.sluice.environment.RunEnvironment;
import dev.sluice.plan.Plan;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.lang3.SerializationUtils;
import org.jspecify.annotations.Nullable;

/**
 * A plan on its way to Flink's workers. Flink copies each operator's factory several times, so the
 * plan travels as deflated bytes, and all subtasks in one process share one unpacked copy. It also
 * leads them to their run's environment, which never travels.
 */
public final class SharedPlan implements Serializable {
  private static final long serialVersionUID = 1L;

  /** By run id. An entry goes when nothing else holds its plan, which holds the key. */
  private static final Map<String, WeakReference<Plan>> UNPACKED = new WeakHashMap<>();

  private static final RunEnvironment OF_PROCESS = RunEnvironment.ofProcess();

  private final String runId;
  private final byte[] packed;

  private final int mostPartitions;
  private transient @Nullable Carriers carriers;

  SharedPlan(Plan plan, int mostPartitions) {
    this.mostPartitions = mostPartitions;
    this.runId = plan.graph().run().id();
    // An embedded run's subtasks find the plan itself.
    this.packed = embeddedRun().isPresent() ? new byte[0] : Uncheck.get(() -> pack(plan));
    synchronized (UNPACKED) {
      remember(plan);
    }
  }

  /** Empty on a cluster. */
  Optional<EmbeddedRun> embeddedRun() {
    return EmbeddedRun.withId(runId);
  }

  /** That of an embedded run. For any other this process is part of a cluster, and uses its own. */
  RunEnvironment environment() {
    return embeddedRun().map(EmbeddedRun::environment).orElse(OF_PROCESS);
  }

  Plan get() {
    synchronized (UNPACKED) {
      return Optional.ofNullable(UNPACKED.get(runId))
          .map(WeakReference::get)
          .orElseGet(
              () ->
                  remember(
                      SerializationUtils.deserialize(
                          new InflaterInputStream(new ByteArrayInputStream(packed)))));
    }
  }

  Carriers carriers() {
    if (carriers == null) {
      carriers = new Carriers(get(), mostPartitions);
    }
    return carriers;
  }

  private static byte[] pack(Plan plan) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream deflating = new DeflaterOutputStream(bytes)) {
      deflating.write(SerializationUtils.serialize(plan));
    }
    return bytes.toByteArray();
  }

  private static Plan remember(Plan plan) {
    UNPACKED.put(plan.graph().run().id(), new WeakReference<>(plan));
    return plan;
  }
}
