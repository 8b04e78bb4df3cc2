package dev.sluice.query.front;

import com.google.common.collect.Iterables;
import dev.sluice.type.Schema;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.StreamSupport;
import org.apache.calcite.config.CalciteConnectionConfig;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.prepare.CalciteCatalogReader;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.schema.impl.AbstractTable;
import org.apache.calcite.sql.validate.SqlNameMatcher;
import org.apache.calcite.sql.validate.SqlNameMatchers;
import org.jspecify.annotations.Nullable;

/** The tables of a query, whose names and columns match as they do everywhere else in a job. */
final class Catalog extends CalciteCatalogReader {
  Catalog(Map<String, Schema> tables, RelDataTypeFactory types) {
    super(
        schemaOf(tables),
        new LooseNames(),
        List.of(List.of()),
        types,
        CalciteConnectionConfig.DEFAULT);
  }

  private static CalciteSchema schemaOf(Map<String, Schema> tables) {
    CalciteSchema root = CalciteSchema.createRootSchema(false, false);
    tables.forEach(
        (name, columns) ->
            root.add(
                name,
                new AbstractTable() {
                  @Override
                  public RelDataType getRowType(RelDataTypeFactory types) {
                    return types.createStructType(
                        columns.columns().stream()
                            .map(column -> CalciteTypes.of(column.type(), types))
                            .toList(),
                        columns.names());
                  }
                }));
    return root;
  }

  /** The exact name wins, and otherwise the only one that is loosely the same. */
  private static final class LooseNames implements SqlNameMatcher {
    private static final SqlNameMatcher CASELESS = SqlNameMatchers.withCaseSensitive(false);

    @Override
    public boolean isCaseSensitive() {
      return false;
    }

    @Override
    public boolean matches(String first, String second) {
      return first.equals(second) || Schema.looseName(first).equals(Schema.looseName(second));
    }

    @Override
    public @Nullable RelDataTypeField field(RelDataType row, String name) {
      List<String> found = meantBy(row.getFieldNames(), name);
      return found.stream().distinct().count() == 1
          ? row.getField(found.get(0), true, false)
          : null;
    }

    @Override
    public int frequency(Iterable<String> names, String name) {
      return meantBy(names, name).size();
    }

    @Override
    public int indexOf(Iterable<String> names, String name) {
      List<String> found = meantBy(names, name);
      return found.isEmpty() ? -1 : Iterables.indexOf(names, found.get(0)::equals);
    }

    @Override
    public <K extends List<String>, V> @Nullable V get(
        Map<K, V> map, List<String> prefix, List<String> names) {
      return CASELESS.get(map, prefix, names);
    }

    @Override
    public String bestString() {
      return CASELESS.bestString();
    }

    @Override
    public Set<String> createSet() {
      return CASELESS.createSet();
    }

    private List<String> meantBy(Iterable<String> names, String name) {
      List<String> exact =
          StreamSupport.stream(names.spliterator(), false).filter(name::equals).toList();
      return !exact.isEmpty()
          ? exact
          : StreamSupport.stream(names.spliterator(), false)
              .filter(other -> matches(other, name))
              .toList();
    }
  }
}
