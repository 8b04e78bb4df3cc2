package dev.sluice.connectors.jdbc.read;

import dev.sluice.batch.Batch;
import dev.sluice.batch.Selection;
import dev.sluice.batch.Vector;
import dev.sluice.connectors.jdbc.connection.Session;
import dev.sluice.convert.Conversions;
import dev.sluice.dialect.ColumnBuilder;
import dev.sluice.dialect.ColumnInfo;
import dev.sluice.dialect.Feature;
import dev.sluice.dialect.Getter;
import dev.sluice.dialect.TypeMapping;
import dev.sluice.dialect.UnfitValue;
import dev.sluice.environment.RunEnvironment;
import dev.sluice.sql.Sql;
import dev.sluice.step.RowErrors;
import dev.sluice.type.Type;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;

/** Runs a query and turns its rows into vectors, holding only a few batches' worth at a time. */
final class RowFetcher {
  /** The first fetch is small, since nothing is yet known about the size of a row. */
  private static final int FIRST_FETCH_ROWS = 4;

  /** How large a row may suddenly be, if its columns allow that. No driver can stop a fetch. */
  private static final int LARGE_ROW_BYTES = 2 << 20;

  /**
   * With more, the driver's object for each value would outlive young collections, and be copied.
   */
  private static final int MOST_FETCH_ROWS = 2 * Batch.MAX_ROWS;

  private static final int FETCH_BYTES = 8 << 20;

  /** About what a driver needs for a value, beside its text. */
  private static final int VALUE_OVERHEAD = 32;

  private final ResultSet result;
  private final TypeMapping types;
  private final List<String> names;
  private final List<Type> columnTypes;
  private final Getter[] getters;
  private final int[] expectedBytes;
  private final long mostFetchRows;
  private int fetchRows;
  private long rowsFetched;
  private boolean ended;

  /** Some rows, with one vector for each fetched column. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared, and a batch takes an array.
  record Rows(Vector[] columns, int size) {}

  /**
   * Runs a query whose result has the given columns of the relation.
   *
   * @param readers how many such queries may run at once
   */
  RowFetcher(Session session, Sql query, QueriedTable relation, List<Integer> columns, int readers)
      throws SQLException {
    mostFetchRows = mostFetchRows(relation, columns, readers);
    fetchRows = (int) Math.min(FIRST_FETCH_ROWS, mostFetchRows);
    PreparedStatement statement = session.prepare(query);
    statement.setFetchSize(fetchRows);
    result = statement.executeQuery();
    types = relation.types();
    names = columns.stream().map(relation.schema()::name).toList();
    columnTypes = columns.stream().map(relation.schema()::type).toList();
    expectedBytes = new int[columns.size()];
    getters = new Getter[columns.size()];
    for (int i = 0; i < getters.length; i++) {
      ColumnInfo column = relation.columns().get(columns.get(i));
      getters[i] = types.getter(column, columnTypes.get(i), result.getMetaData(), i + 1);
    }
  }

  /** So many that a fetch fits in memory even if all its rows turn out to be large. */
  private static long mostFetchRows(QueriedTable relation, List<Integer> columns, int readers) {
    if (relation.dialect().has(Feature.STREAMED_RESULTS)) {
      return 1;
    }
    long rowBytes = 1;
    for (int column : columns) {
      if (relation.schema().type(column).storage() == Type.Storage.BYTES) {
        int length = relation.columns().get(column).precision();
        rowBytes += length > 0 ? length : LARGE_ROW_BYTES;
      }
    }
    long room = RunEnvironment.current().memory().fullShare(readers);
    return Math.max(
        FIRST_FETCH_ROWS, Math.min(MOST_FETCH_ROWS, room / Math.min(rowBytes, LARGE_ROW_BYTES)));
  }

  boolean hasEnded() {
    return ended;
  }

  /** The next rows, if any. A value that has no Sluice form is reported, and becomes null. */
  Rows next(RowErrors errors) throws SQLException {
    ColumnBuilder[] builders = new ColumnBuilder[getters.length];
    Arrays.setAll(
        builders, i -> new ColumnBuilder(types.fetchedType(columnTypes.get(i)), expectedBytes[i]));
    int size = 0;
    long bytes = 0;
    while (size < Batch.MAX_ROWS && bytes < Batch.TARGET_BYTES) {
      if (!result.next()) {
        ended = true;
        break;
      }
      bytes = addRow(builders, size++, errors);
      if (++rowsFetched == fetchRows && mostFetchRows > 1) {
        resizeFetch(bytes / size);
      }
    }
    Vector[] columns = new Vector[builders.length];
    for (int i = 0; i < columns.length; i++) {
      expectedBytes[i] = Math.min(builders[i].byteCount(), Batch.TARGET_BYTES) * 9 / 8;
      columns[i] =
          Conversions.between(builders[i].type(), columnTypes.get(i))
              .orElseThrow()
              .convert(builders[i].build(), Selection.first(size), errors.in(names.get(i)));
    }
    return new Rows(columns, size);
  }

  /** Adds the current row, and gives the size of all text and bytes so far. */
  private long addRow(ColumnBuilder[] builders, int slot, RowErrors errors) throws SQLException {
    long bytes = 0;
    for (int i = 0; i < builders.length; i++) {
      try {
        get(i, builders[i]);
      } catch (UnfitValue unfit) {
        unfit.reportTo(errors.in(names.get(i)), slot);
        builders[i].addNull();
      }
      bytes += builders[i].byteCount();
    }
    return bytes;
  }

  private void get(int column, ColumnBuilder out) throws SQLException, UnfitValue {
    try {
      getters[column].get(result, column + 1, out);
    } catch (SQLException e) {
      if (e instanceof SQLDataException || String.valueOf(e.getSQLState()).startsWith("22")) {
        throw new UnfitValue(null, "the driver cannot read it: " + e.getMessage());
      }
      throw e;
    }
  }

  /** At the end of one fetch, lets the next grow as far as the rows seen so far allow. */
  private void resizeFetch(long bytesPerRow) throws SQLException {
    long affordable = FETCH_BYTES / (1 + bytesPerRow + (long) VALUE_OVERHEAD * getters.length);
    fetchRows = (int) Math.max(1, Math.min(affordable, Math.min(4L * fetchRows, mostFetchRows)));
    rowsFetched = 0;
    result.setFetchSize(fetchRows);
  }
}
