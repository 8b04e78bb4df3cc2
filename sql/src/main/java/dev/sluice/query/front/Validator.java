package dev.sluice.query.front;

import dev.sluice.step.StepContext;
import java.util.List;
import org.apache.calcite.config.NullCollation;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlOperatorTable;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlSyntax;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeMappingRule;
import org.apache.calcite.sql.validate.SqlNameMatcher;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorImpl;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.calcite.sql.validate.implicit.TypeCoercionImpl;
import org.jspecify.annotations.Nullable;

/** Calcite's validator, with what Sluice's functions need to type themselves. It adds no casts. */
final class Validator extends SqlValidatorImpl {
  private static final Config RULES =
      Config.DEFAULT
          .withConformance(Conformance.INSTANCE)
          .withIdentifierExpansion(true)
          .withDefaultNullCollation(NullCollation.LOW)
          .withTypeCoercionFactory(NoCoercion::new);

  private final QueryText text;
  private final StepContext step;

  Validator(Catalog catalog, QueryText text, StepContext step) {
    super(new Operators(), catalog, catalog.getTypeFactory(), RULES);
    this.text = text;
    this.step = step;
  }

  /** This is the first clause after {@code FROM}, so the input's columns are known by now. */
  @Override
  protected void validateWhereClause(SqlSelect select) {
    super.validateWhereClause(select);
    ShadowedColumns.qualifyIn(select, this);
  }

  QueryText text() {
    return text;
  }

  StepContext step() {
    return step;
  }

  /**
   * The standard operators, without the functions that would take a column's name, as USER would.
   */
  private static final class Operators implements SqlOperatorTable {
    @Override
    public void lookupOperatorOverloads(
        SqlIdentifier name,
        @Nullable SqlFunctionCategory category,
        SqlSyntax syntax,
        List<SqlOperator> found,
        SqlNameMatcher matcher) {
      SqlStdOperatorTable.instance()
          .lookupOperatorOverloads(name, category, syntax, found, matcher);
      found.removeIf(
          operator ->
              operator.getSyntax() == SqlSyntax.FUNCTION_ID
                  || operator.getSyntax() == SqlSyntax.FUNCTION_ID_CONSTANT);
    }

    @Override
    public List<SqlOperator> getOperatorList() {
      return SqlStdOperatorTable.instance().getOperatorList();
    }
  }

  /** With coercion turned off altogether, Calcite would refuse a bare {@code NULL}. */
  private static final class NoCoercion extends TypeCoercionImpl {
    NoCoercion(RelDataTypeFactory types, SqlValidator validator) {
      super(types, validator);
    }

    @Override
    protected boolean needToCast(
        SqlValidatorScope scope, SqlNode node, RelDataType to, SqlTypeMappingRule rule) {
      return false;
    }
  }
}
