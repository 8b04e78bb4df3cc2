package dev.sluice.flink.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;

class FlinkFailuresTest {
  @Test
  void tooFewNetworkBuffersGetTheFixThatFitsThePlace() {
    IOException reported =
        new IOException(
            "Insufficient number of network buffers: required 512, but only 511 available.");

    assertThat(FlinkFailures.ON_CLUSTER.explain(reported))
        .hasMessageContainingAll("too little network memory", "sort-shuffle.min-buffers to 64");
    assertThat(FlinkFailures.EMBEDDED.explain(reported))
        .hasMessageContaining("--parallelism")
        .hasMessageNotContaining("min-buffers");
  }
}
