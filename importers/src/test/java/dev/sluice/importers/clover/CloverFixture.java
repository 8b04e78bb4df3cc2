package dev.sluice.importers.clover;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.importers.ImportedJob;
import dev.sluice.importers.ImportedStep;
import dev.sluice.testkit.Workbench;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Builds a graph in a project folder, imports it into another folder, and runs the job. */
final class CloverFixture {
  private final Workbench project;
  private final Workbench jobs;
  private final StringBuilder global = new StringBuilder();
  private final StringBuilder body = new StringBuilder("<Phase number='0'>");

  CloverFixture(Path folder) {
    project = new Workbench(folder.resolve("project"));
    jobs = new Workbench(folder.resolve("jobs")).write(".keep", "");
    file("workspace.prm", "PROJECT=.\nDATA=${PROJECT}/data\n");
  }

  CloverFixture file(String name, String content) {
    project.write(name, content);
    return this;
  }

  CloverFixture global(String xml) {
    global.append(xml);
    return this;
  }

  /** Metadata of lines with semicolons. A field is a name, a type, and any further attributes. */
  CloverFixture metadata(String id, String... fields) {
    return record(id, "type='delimited' fieldDelimiter=';' recordDelimiter='\\n'", fields);
  }

  CloverFixture record(String id, String attributes, String... fields) {
    global("<Metadata id='%s'><Record %s>".formatted(id, attributes));
    for (String field : fields) {
      global(field.replaceFirst("(\\w+) (\\w+)(.*)", "<Field name='$1' type='$2'$3/>"));
    }
    return global("</Record></Metadata>");
  }

  CloverFixture phase(int number) {
    body.append("</Phase><Phase number='%d'>".formatted(number));
    return this;
  }

  CloverFixture node(String id, String type, String attributes) {
    body.append("<Node id='%s' type='%s' %s/>".formatted(id, type, attributes));
    return this;
  }

  CloverFixture code(String id, String type, String attributes, String name, String code) {
    body.append(
        "<Node id='%s' type='%s' %s><attr name='%s'><![CDATA[//#CTL2\n%s]]></attr></Node>"
            .formatted(id, type, attributes, name, code));
    return this;
  }

  CloverFixture transform(String id, String type, String attributes, String statements) {
    return code(
        id, type, attributes, "transform", "function integer transform() {" + statements + "}");
  }

  CloverFixture edge(String from, String to, String metadata) {
    body.append("<Edge fromNode='%s' toNode='%s' metadata='%s'/>".formatted(from, to, metadata));
    return this;
  }

  /** A reader of some lines, with an edge to a port. */
  CloverFixture reading(String lines, String metadata, String to) {
    return reading(lines, metadata, to, "");
  }

  CloverFixture reading(String lines, String metadata, String to, String attributes) {
    String id = "in_" + to.replace(':', '_');
    return file("data/" + id, lines)
        .node(id, "DATA_READER", "fileURL='${DATA}/" + id + "' " + attributes)
        .edge(id + ":0", to, metadata);
  }

  /** A writer of a port, whose file {@link #output} gives. */
  CloverFixture writing(String from, String metadata) {
    String id = "out_" + from.replace(':', '_');
    return node(id, "DATA_WRITER", "fileURL='${DATA}/" + id + "'").edge(from, id + ":0", metadata);
  }

  ImportedJob imported() throws IOException {
    file(
        "graph/test.grf",
        "<Graph name='test' description='About it'><Global><Property fileURL='workspace.prm'/>%s</Global>%s</Phase></Graph>"
            .formatted(global, body));
    ImportedJob job = new ImportedJob(jobs.folder());
    new CloverImporter().translate(project.folder().resolve("graph/test.grf"), job);
    return job;
  }

  List<String> todos() throws IOException {
    return imported().todos().stream().map(ImportedStep::reason).toList();
  }

  Workbench.Result attempt(String... arguments) throws IOException {
    assertThat(todos()).isEmpty();
    return jobs.run(imported().document().print(), arguments);
  }

  void run(String... arguments) throws IOException {
    attempt(arguments).succeeded();
  }

  String output(String port) {
    return read("data/out_" + port.replace(':', '_'));
  }

  String read(String name) {
    return project.read(name);
  }
}
