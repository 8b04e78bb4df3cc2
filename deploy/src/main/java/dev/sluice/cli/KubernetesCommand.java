package dev.sluice.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.client.Planning;
import dev.sluice.failure.Mistakes;
import dev.sluice.job.Job;
import dev.sluice.job.JobArguments;
import dev.sluice.job.JobParser;
import dev.sluice.job.StepCatalog;
import dev.sluice.kubernetes.Deployment;
import dev.sluice.kubernetes.Manifests;
import dev.sluice.option.PathBase;
import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.input.TeeInputStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "k8s",
    description = "Print the manifests that run a job under the Flink Kubernetes operator.")
final class KubernetesCommand extends Subcommand {
  @Parameters(paramLabel = "JOB", description = "The job file.")
  private String file = "";

  @Option(
      names = "--image",
      paramLabel = "IMAGE",
      required = true,
      description = "An image made from k8s/Dockerfile (required).")
  private String image = "";

  @Option(
      names = "--name",
      paramLabel = "NAME",
      description = "The resources' name (default: the job's).")
  private @Nullable String name;

  @Mixin private JobValues values = new JobValues();

  @Option(
      names = "--claim",
      paramLabel = "NAME",
      description = "The volume claim that holds file: paths (default: sluice-data).")
  private String claim = "sluice-data";

  @Option(
      names = "--secret",
      paramLabel = "NAME",
      description = "The Secret that holds the job's secrets (default: the resources' name).")
  private @Nullable String secret;

  @Option(names = "--session", description = "Print a session cluster and a FlinkSessionJob.")
  private boolean session;

  @Option(
      names = "--parallelism",
      paramLabel = "N",
      description = "Subtasks for each task (default: 2).")
  private int parallelism = 2;

  @Override
  public void run() {
    Mistakes mistakes = new Mistakes();
    JobArguments arguments =
        new JobArguments(
            values.parameters(),
            Instant.now(),
            shell().workingFolder(),
            new PathBase(values.base(), true));
    Path path = shell().workingFolder().resolve(file).toAbsolutePath();
    // It may be a pipe, which gives its text only once.
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    Job job =
        new JobParser(StepCatalog.load(), arguments, mistakes)
            .parse(
                () -> new TeeInputStream(JobParser.open(path), text),
                file,
                String.valueOf(path.getParent()));
    List<Job.Setting> settings = Planning.settingsOf(job, values.flinkSettings(), mistakes);
    String resources = name != null ? name : Deployment.nameFor(job.name());
    Deployment deployment =
        new Deployment(
            resources,
            image,
            secret != null ? secret : resources,
            claim,
            session,
            Planning.checkParallelism(parallelism),
            values.base(),
            values.parameters(),
            settings);
    Optional<String> manifests =
        mistakes.attempt(() -> Manifests.of(job, text.toString(UTF_8), file, deployment));
    mistakes.throwIfAny();
    shell().out().print(manifests.orElseThrow());
  }
}
