package dev.sluice.importers.clover;

import dev.sluice.failure.JobMistakes;
import dev.sluice.importers.ImportedJob;
import dev.sluice.importers.Importer;
import dev.sluice.importers.SourceElement;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Imports a CloverETL graph. */
public final class CloverImporter implements Importer {
  @Override
  public String tool() {
    return "CloverETL";
  }

  @Override
  public List<String> extensions() {
    return List.of(".grf");
  }

  @Override
  public List<Translation> translations() {
    return CloverComponent.ALL.stream().map(CloverComponent::row).toList();
  }

  @Override
  public void translate(Path file, ImportedJob job) throws IOException {
    SourceElement root;
    try (InputStream in = Files.newInputStream(file)) {
      root = SourceElement.parse(in, file.toString());
    }
    if (!root.name().equals("Graph") || root.all("Phase/Node").isEmpty()) {
      throw new JobMistakes(file + " is not a CloverETL graph with components");
    }
    new CloverTranslation(new CloverGraph(root, CloverProject.around(file)), job).run();
  }
}
