package dev.sluice.query.front;

import dev.sluice.type.Schema;
import java.util.Collection;
import java.util.List;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.util.SqlBasicVisitor;

/** Spells each selected column as its table does, since that becomes the name of the result's. */
final class OwnSpelling extends SqlBasicVisitor<Void> {
  private final List<String> columns;

  OwnSpelling(Collection<Schema> tables) {
    columns = tables.stream().flatMap(table -> table.names().stream()).distinct().toList();
  }

  @Override
  public Void visit(SqlCall call) {
    if (call instanceof SqlSelect select) {
      SqlNodeList items = select.getSelectList();
      for (int at = 0; at < items.size(); at++) {
        if (items.get(at) instanceof SqlIdentifier name && !name.isStar()) {
          int last = name.names.size() - 1;
          List<String> spellings =
              columns.stream().filter(name.names.get(last)::equalsIgnoreCase).toList();
          items.set(at, spellings.size() == 1 ? name.setName(last, spellings.get(0)) : name);
        }
      }
    }
    return super.visit(call);
  }
}
