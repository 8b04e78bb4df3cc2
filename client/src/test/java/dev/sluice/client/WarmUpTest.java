package dev.sluice.client;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.api.JobRunner;
import dev.sluice.api.JobText;
import dev.sluice.report.RunReport;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class WarmUpTest {
  /** The engine ignores a failure of theirs, and would only stay cold. */
  @Test
  void itsJobsSucceed() throws Exception {
    try (WarmUp warmUp = new WarmUp()) {
      Set<Path> jobs = new LinkedHashSet<>(List.of(warmUp.first()));
      jobs.addAll(warmUp.rest());

      for (Path job : jobs) {
        assertThat(new JobRunner().run(JobText.read(job)).status())
            .isEqualTo(RunReport.Status.SUCCEEDED);
      }
    }
  }
}
