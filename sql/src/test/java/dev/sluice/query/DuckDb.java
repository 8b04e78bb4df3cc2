package dev.sluice.query;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** A DuckDB in memory, whose answers the tests take to be right. Nulls sort as in Sluice. */
final class DuckDb implements AutoCloseable {
  private final Connection connection = DriverManager.getConnection("jdbc:duckdb:");

  DuckDb() throws SQLException {
    execute("SET default_null_order = 'nulls_first_on_asc_last_on_desc'");
  }

  void execute(String statement) throws SQLException {
    try (Statement session = connection.createStatement()) {
      session.execute(statement);
    }
  }

  List<List<String>> rowsOf(Path file) throws SQLException {
    return rows("FROM '" + file + "'");
  }

  /** A double counts to the precision of a float. */
  List<List<String>> rows(String query) throws SQLException {
    List<List<String>> rows = new ArrayList<>();
    try (Statement session = connection.createStatement();
        ResultSet result = session.executeQuery(query)) {
      int width = result.getMetaData().getColumnCount();
      while (result.next()) {
        List<String> row = new ArrayList<>();
        for (int column = 1; column <= width; column++) {
          Object value = result.getObject(column);
          row.add(
              value instanceof Double number
                  ? Float.toString(number.floatValue())
                  : String.valueOf(value));
        }
        rows.add(row);
      }
    }
    return rows;
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }
}
