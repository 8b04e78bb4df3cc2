package dev.sluice.importers;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Translates the jobs of one other tool. It runs and fetches nothing that they name. */
public interface Importer {
  /** One row of the manual's table of what is translated. */
  record Translation(String component, String steps, String remarks) {}

  /** The tool's name. */
  String tool();

  /** How the names of its files end, in small letters. */
  List<String> extensions();

  List<Translation> translations();

  void translate(Path file, ImportedJob job) throws IOException;
}
