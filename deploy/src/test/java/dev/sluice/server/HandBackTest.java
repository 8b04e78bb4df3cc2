package dev.sluice.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.cli.Shell;
import dev.sluice.cli.Sluice;
import dev.sluice.environment.OwnProcessNeeded;
import dev.sluice.environment.RunEnvironment;
import dev.sluice.environment.Umasks;
import dev.sluice.flink.engine.Target;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which commands a guest may not run in the server's process. */
class HandBackTest {
  @TempDir private Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "steps: [read: /dev/stdin]",
        "steps: [read: 'file:///dev/fd/63']",
        "steps: [read: ../../../../../../proc/self/fd/0]",
        "steps: [read: 'store://bucket/in.csv']",
        "steps: [read-db: {url: 'jdbc:sqlite:a.db', table: t, password: '${file:/dev/fd/3}'}]",
        "steps: [read-db: {url: 'jdbc:h2:mem:kept;DB_CLOSE_DELAY=-1', table: t}]",
        "steps: [read-db: {url: 'jdbc:sqlite:file:kept?mode=memory', table: t}]",
        "steps: [read-db: {url: 'jdbc:postgresql://127.0.0.1:1/a?sslrootcert=ca.pem', table: t}]",
        "steps: [execute-db: {url: 'jdbc:sqlite:a.db', statements: [\"ATTACH 'b.db' AS b\"]}]",
        "{flink: {fs.default-scheme: 'file:///'}, steps: [read: in.csv]}"
      })
  void aJobThatDependsOnItsProcessIsHandedBackBeforeAnythingIsDone(String job) throws IOException {
    Files.writeString(folder.resolve("job.yaml"), job);
    StringWriter said = new StringWriter();
    PrintWriter writer = new PrintWriter(said);
    RunEnvironment guest = RunEnvironment.ofGuest(folder, Map.of(), Map.of(), new Umasks(0, 0));
    Shell shell = new Shell(writer, writer, guest, Target.embedded(), false);

    assertThatThrownBy(() -> Sluice.execute(shell, "run", "job.yaml", "--report", "run.json"))
        .isInstanceOf(OwnProcessNeeded.class);
    assertThat(said.toString()).isEmpty();
    assertThat(folder.toFile().list()).containsExactly("job.yaml");
  }
}
