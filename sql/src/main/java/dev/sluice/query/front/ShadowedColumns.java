package dev.sluice.query.front;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.calcite.runtime.CalciteContextException;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.SqlWindow;
import org.apache.calcite.sql.util.SqlShuttle;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.apache.calcite.util.Litmus;
import org.jspecify.annotations.Nullable;

/**
 * Where a name is both an alias and an input column, Calcite takes the alias. Databases take the
 * column, unless the name is a whole sort key, or the column is out of reach after grouping. This
 * qualifies such a name, so that it can only be the column.
 */
final class ShadowedColumns extends SqlShuttle {
  private final SqlValidatorScope input;
  private final List<String> aliases;
  private final List<SqlNode> perGroup = new ArrayList<>();
  private boolean seesRows;

  private ShadowedColumns(SqlSelect select, Validator validator) {
    input = validator.getWhereScope(select);
    aliases =
        select.getSelectList().stream()
            .filter(item -> item.getKind() == SqlKind.AS)
            .map(SqlValidatorUtil::alias)
            .toList();
    select.getSelectList().stream().map(SqlUtil::stripAs).forEach(perGroup::add);
    Optional.ofNullable(select.getGroup())
        .ifPresent(keys -> keys.stream().filter(SqlCall.class::isInstance).forEach(perGroup::add));
    seesRows = !validator.isAggregate(select);
  }

  static void qualifyIn(SqlSelect select, Validator validator) {
    ShadowedColumns names = new ShadowedColumns(select, validator);
    Optional.ofNullable(select.getHaving()).ifPresent(test -> select.setHaving(test.accept(names)));
    Optional.ofNullable(select.getQualify())
        .ifPresent(test -> select.setQualify(test.accept(names)));
    SqlNodeList keys = select.getOrderList();
    for (int at = 0; keys != null && at < keys.size(); at++) {
      SqlNode key = keys.get(at);
      while (key.isA(Set.of(SqlKind.DESCENDING, SqlKind.NULLS_FIRST, SqlKind.NULLS_LAST))) {
        key = ((SqlCall) key).operand(0);
      }
      if (!(key instanceof SqlIdentifier)) {
        keys.set(at, keys.get(at).accept(names));
      }
    }
  }

  @Override
  public @Nullable SqlNode visit(SqlCall call) {
    if (call.isA(SqlKind.QUERY) || call.getKind() == SqlKind.SCALAR_QUERY) {
      return call;
    }
    if (call.getKind() == SqlKind.OVER) {
      // A window function's operands are the groups' values, as any other expression's are.
      SqlCall function = call.operand(0);
      return call.getOperator()
          .createCall(
              call.getParserPosition(),
              super.visit(function),
              call.operand(1) instanceof SqlWindow window ? window.accept(this) : call.operand(1));
    }
    boolean sawRows = seesRows;
    seesRows |=
        call.getOperator() instanceof AggregateOperator
            || perGroup.stream().anyMatch(one -> one.equalsDeep(call, Litmus.IGNORE));
    SqlNode qualified = super.visit(call);
    seesRows = sawRows;
    return qualified;
  }

  @Override
  public SqlNode visit(SqlIdentifier name) {
    if (!seesRows
        || !name.isSimple()
        || aliases.stream().noneMatch(name.getSimple()::equalsIgnoreCase)) {
      return name;
    }
    try {
      return input.fullyQualify(name).identifier;
    } catch (CalciteContextException noSuchColumn) {
      return name;
    }
  }
}
