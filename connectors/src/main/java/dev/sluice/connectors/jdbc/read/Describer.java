package dev.sluice.connectors.jdbc.read;

import static java.util.Objects.requireNonNull;

import dev.sluice.connectors.jdbc.connection.Session;
import dev.sluice.dialect.ColumnInfo;
import dev.sluice.dialect.Dialect;
import dev.sluice.dialect.EpochUnit;
import dev.sluice.dialect.Fault;
import dev.sluice.dialect.JdbcCatalog;
import dev.sluice.dialect.Survey;
import dev.sluice.dialect.Table;
import dev.sluice.dialect.TypeMapping;
import dev.sluice.failure.JobMistakes;
import dev.sluice.failure.Mistakes;
import dev.sluice.failure.Wording;
import dev.sluice.option.ColumnName;
import dev.sluice.option.ColumnSelector;
import dev.sluice.option.SortKey;
import dev.sluice.sql.Sql;
import dev.sluice.sql.TableName;
import dev.sluice.sql.UserSql;
import dev.sluice.step.ErrorPolicy;
import dev.sluice.step.StepContext;
import dev.sluice.type.Schema;
import dev.sluice.type.Type;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Asks a database what a {@code read-db} step would read, and checks the options against that. */
final class Describer {
  private static final int SURVEY_FETCH_ROWS = 1000;

  private final ReadDb step;
  private final Session session;
  private final Dialect dialect;
  private final TypeMapping types;
  private final StepContext context;

  /**
   * A table or a query, and its columns.
   *
   * @param obstacle why the query cannot be a subquery, or null if it can
   */
  private record Found(
      Sql from, List<ColumnInfo> columns, List<String> primaryKey, @Nullable String obstacle) {}

  Describer(ReadDb step, Session session, StepContext context) {
    this.step = step;
    this.session = session;
    this.dialect = session.dialect();
    this.context = context;
    EpochUnit unit = step.timeUnit();
    this.types =
        unit == null
            ? dialect.types()
            : dialect
                .types()
                .counting(unit)
                .orElseThrow(
                    () ->
                        context.mistake(
                            "time-unit",
                            "time-unit is for SQLite, whose date and time columns can hold"
                                + " numbers"));
  }

  QueriedTable describe() throws SQLException {
    Found found =
        step.query() == null ? findTable(requireNonNull(step.table())) : findQuery(step.query());

    Schema schema = Schema.of();
    Map<Integer, Survey> surveys = survey(found);
    for (ColumnInfo column : found.columns()) {
      Survey survey = surveys.get(schema.size());
      Type type = survey == null ? types.declaredType(column).orElseThrow() : survey.result();

      String name = column.name().isBlank() ? "column_" + (schema.size() + 1) : column.name();
      schema = schema.plus(name, type);
    }
    String refusal = found.obstacle();
    if (refusal != null && !step.orderBy().isEmpty()) {
      throw context.mistake("query", "order-by cannot be used, since " + refusal);
    }
    if (step.isOrdered() && step.orderBy().isEmpty()) {
      refusal = "the query has an ORDER BY, which a subquery would not keep";
    }
    if (context.onError() != ErrorPolicy.FAIL) {
      refusal = context.stepId() + " sets on-error, so it must see every value";
    }
    checkColumnNames(schema);
    return new QueriedTable(
        dialect,
        types,
        found.from(),
        step.query() == null ? null : step.query().onlyStatement(dialect.lexicon()),
        found.columns(),
        schema,
        order(schema, found.columns(), found.primaryKey()),
        partitionColumn(schema, found),
        refusal);
  }

  /** A catalog does not list all that can be read, such as synonyms, so any name gets a try. */
  private Found findTable(TableName written) throws SQLException {
    Optional<TableName> listed = session.findTable(written);
    Sql from = Sql.of(dialect.quote(listed.orElse(written)));
    List<String> key =
        listed.isPresent() && step.isOrdered()
            ? new JdbcCatalog(session, listed.get()).primaryKey()
            : List.of();
    try {
      return new Found(from, session.columnsOf(from), key, null);
    } catch (SQLException e) {
      if (dialect.classify(e) != Fault.MISTAKE_IN_SQL) {
        throw e;
      }
      session.connection().rollback();
      if (listed.isEmpty()) {
        throw context.mistake("table", session.unknownTable(written));
      }
      Table table = dialect.table(session, listed.get());
      if (!table.isReadable()) {
        throw e;
      }
      if (!table.showsEveryColumn()) {
        throw context.mistake(
            "table",
            "cannot read every column of %s: %s; name the granted ones in a query"
                .formatted(table, session.reason(e)));
      }
      return new Found(from, table.columns(), key, null);
    }
  }

  private Found findQuery(UserSql written) throws SQLException {
    Sql query = written.onlyStatement(dialect.lexicon());
    List<ColumnInfo> own = ownColumns(query);
    if (own.stream().map(column -> Schema.looseName(column.name())).distinct().count()
        < own.size()) {
      return new Found(query, own, List.of(), "two columns of the query have the same name");
    }
    Sql subquery = query.between("(", ") q");
    try {
      return new Found(subquery, session.columnsOf(subquery), List.of(), null);
    } catch (SQLException e) {
      if (session.isLostBy(e)) {
        throw e;
      }
      if (own.isEmpty()) {
        throw context.mistake("query", "the query gives no rows; use execute-db for a statement");
      }
      session.connection().rollback();
      return new Found(query, own, List.of(), "the query cannot be used as a subquery");
    }
  }

  /** The columns of a query that has not been run. There are none if the driver cannot tell. */
  private List<ColumnInfo> ownColumns(Sql query) throws SQLException {
    try (PreparedStatement statement = session.prepare(query)) {
      ResultSetMetaData result = statement.getMetaData();
      return result == null ? List.of() : dialect.columns(statement, result);
    } catch (SQLException e) {
      if (query.values().isEmpty() || dialect.classify(e) != Fault.MISTAKE_IN_SQL) {
        throw e;
      }
      throw context.mistake(
          "query",
          "cannot read the query: "
              + session.reason(e)
              + " (a ${name} is a bound value, and cannot stand for a name or for SQL)");
    }
  }

  /** Scans the columns whose type depends on their values. Gives each one's survey by its index. */
  private Map<Integer, Survey> survey(Found found) throws SQLException {
    Map<Integer, Survey> surveys = new LinkedHashMap<>();
    Map<Integer, String> whole = new LinkedHashMap<>();
    Map<Integer, String> summarised = new LinkedHashMap<>();
    for (int index = 0; index < found.columns().size(); index++) {
      ColumnInfo column = found.columns().get(index);
      if (types.needsSurvey(column)) {
        surveys.put(index, types.survey(column));
        String quoted = dialect.quote(column.name());
        Optional<String> summary =
            found.obstacle() == null ? types.summary(column, quoted) : Optional.empty();
        (summary.isPresent() ? summarised : whole).put(index, summary.orElse(quoted));
      }
    }
    scan(found, whole, surveys);
    scan(found, summarised, surveys);
    return surveys;
  }

  /** Shows each survey the values of the expression that is selected for its column. */
  private void scan(Found found, Map<Integer, String> selected, Map<Integer, Survey> surveys)
      throws SQLException {
    if (selected.isEmpty()) {
      return;
    }
    boolean composable = found.obstacle() == null;
    String select = "SELECT " + String.join(", ", selected.values()) + " FROM ";
    Sql query = composable ? found.from().between(select, "") : found.from();
    try (PreparedStatement statement = session.prepare(query)) {
      statement.setFetchSize(SURVEY_FETCH_ROWS);
      ResultSet rows = statement.executeQuery();
      while (rows.next()) {
        int position = 0;
        for (int column : selected.keySet()) {
          Object value = rows.getObject(1 + (composable ? position++ : column));
          if (value != null) {
            requireNonNull(surveys.get(column)).add(value);
          }
        }
      }
    }
  }

  private void checkColumnNames(Schema schema) {
    List<ColumnSelector> selectors =
        Stream.concat(
                step.orderBy().stream().map(SortKey::columns),
                Stream.ofNullable(step.partitionBy()))
            .toList();
    Mistakes.mapAll(selectors, selector -> selector.select(schema));
  }

  /**
   * The user's keys, and then enough columns to break their ties. A database orders ties as its
   * plan happens to, and a pushed filter or limit changes the plan.
   */
  private List<String> order(Schema schema, List<ColumnInfo> columns, List<String> primaryKey) {
    if (step.orderBy().isEmpty()) {
      return List.of();
    }
    IntFunction<String> sortValue =
        i -> types.sortValue(columns.get(i), schema.type(i), dialect.quote(columns.get(i).name()));
    Map<String, String> directions = new LinkedHashMap<>();
    for (SortKey key : step.orderBy()) {
      for (int column : key.columns().select(schema)) {
        directions.putIfAbsent(sortValue.apply(column), key.descending() ? " DESC" : "");
      }
    }
    List<String> sortable =
        IntStream.range(0, columns.size())
            .filter(i -> types.isSortable(columns.get(i), schema.type(i)))
            .mapToObj(sortValue)
            .toList();
    (primaryKey.isEmpty() ? sortable : primaryKey.stream().map(dialect::quote).toList())
        .forEach(value -> directions.putIfAbsent(value, ""));
    return directions.entrySet().stream().map(term -> term.getKey() + term.getValue()).toList();
  }

  private @Nullable Integer partitionColumn(Schema schema, Found found) throws SQLException {
    ColumnName name = step.partitionBy();
    if (name == null) {
      return null;
    }
    int column = name.indexIn(schema);
    Type type = schema.type(column);
    if (!type.isNumber() && !type.isTemporal()) {
      throw new JobMistakes(
          name.location(),
          "partition-by needs a number or date column, but "
              + Wording.quote(name.name())
              + " is "
              + type);
    }
    if (step.isOrdered()) {
      context.notice("ordered rows need one query, so partition-by is not used");
      return null;
    }
    if (step.query() != null || !dialect.canShareSnapshotOf(session, found.from().text())) {
      context.notice(
          "partition-by is not used, since only the stored rows of a PostgreSQL table are sure to"
              + " be the same for several queries");
      return null;
    }
    return column;
  }
}
