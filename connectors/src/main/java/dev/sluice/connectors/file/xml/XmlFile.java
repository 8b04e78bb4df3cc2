package dev.sluice.connectors.file.xml;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.sluice.connectors.file.grid.GridOptions;
import dev.sluice.environment.RunEnvironment;
import dev.sluice.failure.RunFailure;
import dev.sluice.format.InputFile;
import dev.sluice.format.TableFile;
import dev.sluice.format.TableFile.Section;
import dev.sluice.type.Schema;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * A document whose columns are known. That takes parsing all of it, which all cores do for a large
 * one.
 *
 * @param path that of its records
 * @param sections by the offsets at which they start
 */
record XmlFile(
    InputFile input,
    XmlFormat.ReadOptions xml,
    String path,
    XmlColumns columns,
    NavigableMap<Long, XmlSection> sections)
    implements TableFile {
  static XmlFile describe(InputFile input, XmlFormat.ReadOptions options) throws IOException {
    List<XmlNode> nodes = new ArrayList<>();
    NavigableMap<Long, XmlSection> sections = new TreeMap<>();
    Map<String, Integer> others = new LinkedHashMap<>();
    List<XmlSection.Parsed> parts = input.size() == 0 ? List.of() : parse(input, options);
    String path = "";
    long records = 0;
    int lines = 0;
    for (XmlSection.Parsed part : parts) {
      XmlSurvey survey = part.survey();
      if (survey.records() > 0) {
        sections.put(
            part.text() instanceof XmlStretch stretch && records > 0 ? stretch.start() : 0L,
            new XmlSection(part.text(), part.events(), survey.mergeInto(nodes), lines));
      }
      survey.others().forEach((other, count) -> others.merge(other, count, Math::max));
      path = survey.path();
      records += survey.records();
      lines += survey.lastLine() - parts.get(0).survey().lastLine();
    }
    if (!parts.isEmpty()) {
      new XmlSurvey(path, nodes, others, records, lines)
          .requireSureRecords(input, !options.rows().elements().isEmpty());
    }
    return new XmlFile(
        input,
        options,
        path,
        XmlColumns.of(nodes, options.arrays(), options.named().names()),
        sections);
  }

  /** In stretches if that works. Otherwise as a whole, which also finds the first real fault. */
  private static List<XmlSection.Parsed> parse(InputFile input, XmlFormat.ReadOptions options)
      throws IOException {
    if (XmlStretch.isWorthCutting(input)) {
      List<XmlStretch> stretches;
      try (XmlParser probe = new XmlParser(input, options)) {
        stretches = XmlStretch.cut(input, probe.tagsOfFirstRecord());
      }
      XmlSection.Parsed[] parts = new XmlSection.Parsed[stretches.size()];
      RunEnvironment.current()
          .inParallel(
              parts.length,
              index -> {
                try {
                  parts[index] = XmlSection.parse(stretches.get(index), options);
                  return parts[index].survey().hasOneParent();
                } catch (RunFailure e) {
                  return false;
                } catch (IOException e) {
                  throw new UncheckedIOException(e);
                }
              });
      if (parts.length > 0
          && Stream.of(parts).allMatch(part -> part != null && part.survey().hasOneParent())
          && parts[0].survey().records() == 0) {
        return List.of(parts);
      }
      for (XmlSection.Parsed part : parts) {
        if (part != null && part.events() != null) {
          Files.delete(Path.of(part.events()));
        }
      }
    }
    return List.of(XmlSection.parse(input, options));
  }

  XmlFile withArrays(Set<String> arrays) {
    return new XmlFile(
        input, xml, path, XmlColumns.of(columns.nodes(), arrays, xml.named().names()), sections);
  }

  @Override
  public Schema schema() {
    return columns.schema();
  }

  @Override
  public boolean hasKeyedColumns() {
    return true;
  }

  @Override
  public Map<String, Object> options() {
    Map<String, Object> pinned = new LinkedHashMap<>(Map.of("records", path));
    GridOptions.putIfUnusual(
        pinned, "arrays", columns.arrays().stream().sorted().toList(), List.of());
    return pinned;
  }

  @Override
  public List<Section> cut(long bytes) {
    return sections.keySet().stream()
        .map(
            start ->
                new Section(
                    start, requireNonNullElse(sections.higherKey(start), input.contentSize()), 1))
        .toList();
  }

  @Override
  public Cursor open(Section section, BitSet needed) throws IOException {
    return requireNonNull(sections.get(section.start())).open(this, needed);
  }
}
