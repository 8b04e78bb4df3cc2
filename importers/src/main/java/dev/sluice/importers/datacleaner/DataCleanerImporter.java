package dev.sluice.importers.datacleaner;

import dev.sluice.failure.JobMistakes;
import dev.sluice.importers.ImportedJob;
import dev.sluice.importers.Importer;
import dev.sluice.importers.SourceElement;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Translates {@code .analysis.xml} files. */
public final class DataCleanerImporter implements Importer {
  private static final String EXTENSION = ".analysis.xml";

  @Override
  public String tool() {
    return "DataCleaner";
  }

  @Override
  public List<String> extensions() {
    return List.of(EXTENSION);
  }

  @Override
  public List<Translation> translations() {
    return Stream.concat(
            AnalysisDatastores.TRANSLATIONS.stream(),
            AnalysisChain.RULES.stream().map(AnalysisRule::translation))
        .toList();
  }

  @Override
  public void translate(Path file, ImportedJob job) throws IOException {
    String fileName = String.valueOf(file.getFileName());
    SourceElement root = AnalysisHome.parse(file);
    if (!root.name().equals("job") || !root.at("source").isPresent()) {
      throw new JobMistakes(fileName + " is not a job of DataCleaner: it has no <job><source>");
    }
    String name = AnalysisNames.slug(fileName.replaceFirst("(?i)\\.analysis\\.xml$", ""));
    job.set("name", name);
    AnalysisHome home = AnalysisHome.of(file, job);
    AnalysisImport all =
        new AnalysisImport(
            name, job, home, new AnalysisDatastores(home, job), new AnalysisNames("-"));
    new AnalysisChain(all, root, AnalysisSource.read(all, root)).translate();
  }
}
