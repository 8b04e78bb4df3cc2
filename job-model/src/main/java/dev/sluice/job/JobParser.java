package dev.sluice.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.environment.ProcessPaths;
import dev.sluice.environment.RunEnvironment;
import dev.sluice.failure.JobMistakes;
import dev.sluice.failure.Mistakes;
import dev.sluice.failure.RunFailure;
import dev.sluice.option.Limit;
import dev.sluice.option.Options;
import dev.sluice.option.Scope;
import dev.sluice.option.Value;
import dev.sluice.option.YamlReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.function.IOSupplier;

/** Reads a job file. */
public final class JobParser {
  private final StepCatalog catalog;
  private final JobArguments arguments;
  private final Mistakes mistakes;

  /**
   * Makes a parser that adds to {@code mistakes} and goes on wherever it can, so that the planner
   * can add those of the steps that are sound.
   */
  public JobParser(StepCatalog catalog, JobArguments arguments, Mistakes mistakes) {
    this.catalog = catalog;
    this.arguments = arguments;
    this.mistakes = mistakes;
  }

  /**
   * Reads the job. Steps with mistakes are left out of it, or have a {@link StandIn}.
   *
   * @param file the path as the user gave it
   * @throws JobMistakes if the file cannot be read as a job at all
   */
  public Job parse(String file) {
    Path path = arguments.workingFolder().resolve(file);
    return parse(() -> open(path), file, String.valueOf(path.toAbsolutePath().getParent()));
  }

  /** Opens a job file, which may be a pipe. */
  public static InputStream open(Path file) throws IOException {
    ProcessPaths.check(file.toString());
    if (Files.exists(file) && !Files.isRegularFile(file)) {
      RunEnvironment.current().requireOwnProcess("its job can be read only once");
    }
    return Files.newInputStream(file);
  }

  /** As {@link #parse(String)}, for bytes that stand for a file in the given folder or URI. */
  public Job parse(IOSupplier<InputStream> content, String file, String folder) {
    return parseText(readText(content, file), file, folder);
  }

  /** As {@link #parse(String)}, for text that stands for a file in the given folder. */
  public Job parse(String text, String file, Path folder) {
    return parseText(text, file, folder.toString());
  }

  private Job parseText(String text, String file, String folder) {
    Scope bare =
        new Scope(
            Map.of(), Map.of(), folder, arguments.workingFolder().toString(), arguments.base());
    Scope scope =
        new ParameterParser(arguments, bare, mistakes).parse(root(text, file, bare).get("params"));
    Value.Mapping root = root(text, file, scope);
    Optional<JobKeys> keys = mistakes.attempt(() -> Options.read(root, JobKeys.class));
    List<StepDefinition> steps =
        root.get("steps")
            .flatMap(
                value -> mistakes.attempt(() -> new StepParser(catalog, mistakes).parse(value)))
            .orElse(List.of());
    List<Job.Setting> settings = new ArrayList<>();
    keys.ifPresent(
        known -> known.flink().forEach((key, value) -> addSetting(key, value, settings)));
    return new Job(
        keys.map(JobKeys::name).orElse(new File(file).getName().replaceFirst("\\.\\w+$", "")),
        keys.map(JobKeys::seed).orElse(null),
        List.copyOf(settings),
        steps);
  }

  static Value.Mapping root(String text, String file, Scope scope) {
    return YamlReader.read(text, file, scope)
        .asMapping("a job, which has a list of steps under \"steps:\"");
  }

  /** Nested keys are joined with dots, as in Flink's own configuration file. */
  private void addSetting(String key, Value value, List<Job.Setting> settings) {
    if (value instanceof Value.Mapping nested) {
      nested
          .entries()
          .forEach(entry -> addSetting(key + "." + entry.key().source(), entry.value(), settings));
    } else {
      mistakes
          .attempt(() -> Options.read(value, String.class))
          .ifPresent(text -> settings.add(new Job.Setting(key, text, value.location())));
    }
  }

  private static String readText(IOSupplier<InputStream> content, String file) {
    int limit = Limit.JOB_BYTES.value();
    try (InputStream in = content.get()) {
      byte[] bytes = in.readNBytes(limit);
      if (in.read() >= 0) {
        throw new JobMistakes("the job file " + file + " has too many bytes: " + Limit.JOB_BYTES);
      }
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (CharacterCodingException e) {
      throw new JobMistakes(
          "the job file " + file + " is not in the UTF-8 encoding; save it as UTF-8");
    } catch (IOException e) {
      throw new JobMistakes(
          String.valueOf(RunFailure.of("cannot read the job file " + file, e).getMessage()));
    }
  }
}
