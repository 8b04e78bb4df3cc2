package dev.sluice.importers.datacleaner;

import dev.sluice.importers.ImportedJob;
import dev.sluice.importers.ImportedStep;
import dev.sluice.importers.Importer;
import dev.sluice.importers.SourceElement;
import dev.sluice.importers.Untranslatable;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Makes the steps that read a datastore's table, and the job's connections. */
final class AnalysisDatastores {
  static final List<Importer.Translation> TRANSLATIONS =
      List.of(
          new Importer.Translation(
              "CSV datastore",
              "`read`",
              "It needs a header. Empty fields become empty text, as they are there."),
          new Importer.Translation(
              "JDBC datastore", "`read-db`", "One table. The password becomes a variable."));

  private static final Pattern HOLDS_LOGIN =
      Pattern.compile("(?i)pass|pwd|secret|token|key|(?<!:)@");
  private static final Pattern RELATIVE_FILE =
      Pattern.compile("(?i)jdbc:(sqlite|h2):(file:)?+(?![/~]|\\w+:).*");

  private final AnalysisHome home;
  private final ImportedJob job;
  private final Map<String, String> names = new HashMap<>();
  private final AnalysisNames taken = new AnalysisNames("-");
  private final Map<String, Object> connections = new LinkedHashMap<>();

  AnalysisDatastores(AnalysisHome home, ImportedJob job) {
    this.home = home;
    this.job = job;
  }

  SourceElement entry(String datastore) {
    return home.entry("datastore-catalog", datastore);
  }

  /** Where the configuration lacks the datastore, the name of the table decides. */
  boolean isCsv(String datastore, String table) {
    SourceElement entry = entry(datastore);
    return entry.isPresent()
        ? entry.name().equals("csv-datastore")
        : table.matches("(?i)|.*\\.(csv|tsv|txt)");
  }

  /** The steps that give some columns of a table. The last has the given id. */
  List<ImportedStep> read(
      String datastore, String table, List<String> columns, String id, AnalysisNames ids) {
    boolean isCsv = isCsv(datastore, table);
    ImportedStep read =
        isCsv
            ? ImportedStep.of(ids.fresh(id + "-file"), List.of(), "read", csv(datastore))
            : ImportedStep.of(
                ids.fresh(id + "-table"), List.of(), "read-db", table(datastore, table));
    String picked = isCsv ? ids.fresh(id + "-columns") : id;
    ImportedStep select = ImportedStep.of(picked, List.of(read.id()), "select", columns);
    if (!isCsv) {
      return List.of(read, select);
    }
    return List.of(
        read,
        select,
        ImportedStep.of(id, List.of(picked), "multi-formula", "Coalesce([_CurrentField_], '')")
            .noting("To DataCleaner an empty field is empty text, and never null."));
  }

  /** The options that name a database's table. */
  Map<String, Object> table(String datastore, String table) {
    SourceElement entry = entry(datastore);
    if (entry.isPresent() && !entry.name().equals("jdbc-datastore")) {
      throw new Untranslatable(
          "the datastore %s is a <%s>, which is not translated here"
              .formatted(datastore, entry.name()));
    }
    if (table.isEmpty()) {
      throw new Untranslatable("it does not name its table in " + datastore);
    }
    String name = nameOf(datastore);
    connections.computeIfAbsent(name, unused -> connection(entry, name));
    job.set("connections", connections);
    return new LinkedHashMap<>(new TreeMap<>(Map.of("connection", name, "table", table)));
  }

  private String nameOf(String datastore) {
    return names.computeIfAbsent(datastore, unused -> taken.fresh(AnalysisNames.slug(datastore)));
  }

  /** A database's file starts at DataCleaner's working folder, which is not known. */
  private Map<String, Object> connection(SourceElement entry, String name) {
    String url = entry.at("url").text().strip();
    Map<String, Object> connection = new LinkedHashMap<>();
    if (HOLDS_LOGIN.matcher(url).find()) {
      connection.put("url", ImportedJob.secret(name + "-url"));
    } else if (url.isEmpty() || RELATIVE_FILE.matcher(url).matches()) {
      connection.put("url", job.parameter(name + "-url", null));
    } else {
      connection.put("url", url);
    }
    if (!entry.isPresent()) {
      connection.put("user", job.parameter(name + "-user", null));
    } else if (!entry.at("username").text().isEmpty()) {
      connection.put("user", entry.at("username").text());
    }
    if (!entry.isPresent() || !entry.at("password").text().isEmpty()) {
      connection.put("password", ImportedJob.secret(name + "-password"));
    }
    return connection;
  }

  private Map<String, Object> csv(String datastore) {
    SourceElement entry = entry(datastore);
    String headerLine = setting(entry, "header-line-number", "1");
    if (!headerLine.matches("[1-9]\\d{0,8}")
        || !entry.all("custom-column-names/column-name").isEmpty()) {
      throw new Untranslatable("the datastore " + datastore + " takes no names from a header");
    }
    Map<String, Object> options = new LinkedHashMap<>();
    String name = nameOf(datastore);
    options.put(
        "path",
        entry.isPresent()
            ? home.path(setting(entry, "filename", ""), name, false)
            : job.parameter(name, null));
    options.put("format", "csv");
    if (entry.isPresent()) {
      options.put("delimiter", character(entry, "separator-char", ","));
      options.put("quote", character(entry, "quote-char", "\""));
      options.put("encoding", setting(entry, "encoding", "UTF-8"));
    }
    options.put("escape", character(entry, "escape-char", "\\"));
    options.putAll(everyLine(true, Integer.parseInt(headerLine) - 1));
    options.put("repeated-header", "keep");
    options.put("empty-rows", "skip-bare");
    return options;
  }

  /** The options that stop {@code read} from looking for titles and footers. */
  static Map<String, Object> everyLine(boolean hasHeader, int skip) {
    return new TreeMap<>(Map.of("header", hasHeader, "skip", skip, "skip-last", 0));
  }

  static String setting(SourceElement entry, String name, String byDefault) {
    String text = entry.at(name).text().strip();
    return text.isEmpty() ? byDefault : text;
  }

  /** A switch of the configuration, all of which are on by default. */
  static boolean isOn(SourceElement entry, String name) {
    return !setting(entry, name, "true").matches("false|0");
  }

  private static String character(SourceElement entry, String name, String byDefault) {
    String text = entry.at(name).isPresent() ? entry.at(name).text() : byDefault;
    String character =
        switch (text) {
          case "", "NOT_A_CHAR", "\uffff" -> "none";
          case "\\t", "\t" -> "tab";
          case "\\\\" -> "\\";
          default -> text.length() == 1 ? text : "";
        };
    if (character.isEmpty() || (character.equals("none") && name.equals("separator-char"))) {
      throw new Untranslatable("the " + name + " of its datastore is not one character");
    }
    return character;
  }
}
