package dev.sluice.cli;

import dev.sluice.failure.JobMistakes;
import dev.sluice.failure.RunFailure;
import dev.sluice.failure.Wording;
import dev.sluice.importers.ImportedJob;
import dev.sluice.importers.ImportedStep;
import dev.sluice.importers.Importer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "import", description = "Translate a job of Alteryx, CloverETL or DataCleaner.")
final class ImportCommand extends Subcommand {
  @Parameters(
      paramLabel = "FILE",
      description = "A .yxmd, .yxmc, .yxzp, .grf or .analysis.xml file.")
  private String file = "";

  @Option(
      names = "--out",
      paramLabel = "JOB",
      description = "The job to write. By default it is printed.")
  private @Nullable String out;

  @Option(names = "--force", description = "Replace a job that exists.")
  private boolean force;

  @Override
  public void run() {
    Path source = shell().workingFolder().resolve(file);
    Path target =
        shell()
            .workingFolder()
            .resolve(Objects.requireNonNullElse(out, "job.yaml"))
            .toAbsolutePath();
    Path folder = Objects.requireNonNull(target.getParent());
    if (!Files.isRegularFile(source)) {
      throw new JobMistakes(file + " does not exist");
    }
    if (out != null && !force && Files.exists(target)) {
      throw new JobMistakes(out + " exists; add --force to replace it");
    }
    ImportedJob job = new ImportedJob(folder);
    try {
      importer().translate(source, job);
      String text = job.document().print();
      if (out == null) {
        shell().out().print(text);
      } else {
        Files.createDirectories(folder);
        Files.writeString(
            target, text, StandardOpenOption.CREATE, StandardOpenOption.TRUNCATE_EXISTING);
      }
    } catch (IOException e) {
      throw RunFailure.of("cannot import " + file, e);
    }
    shell()
        .err()
        .println(
            "imported "
                + Wording.count(job.steps().size(), "step")
                + ", "
                + job.todos().size()
                + " of them to do");
    for (ImportedStep todo : job.todos()) {
      shell().err().println("  " + Wording.printable(todo.id() + ": " + todo.reason()));
    }
  }

  private Importer importer() {
    List<Importer> all =
        ServiceLoader.load(Importer.class).stream().map(ServiceLoader.Provider::get).toList();
    String name = file.toLowerCase(Locale.ROOT);
    return all.stream()
        .filter(importer -> importer.extensions().stream().anyMatch(name::endsWith))
        .findFirst()
        .orElseThrow(
            () ->
                new JobMistakes(
                    file
                        + " is no job that Sluice imports; its name must end in one of "
                        + all.stream()
                            .flatMap(importer -> importer.extensions().stream())
                            .toList()));
  }
}
