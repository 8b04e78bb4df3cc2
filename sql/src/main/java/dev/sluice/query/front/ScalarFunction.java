package dev.sluice.query.front;

import dev.sluice.formula.bound.Constant;
import dev.sluice.formula.bound.Expression;
import dev.sluice.formula.syntax.SyntaxNode;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.calcite.plan.Strong;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.OperandTypes;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorScope;

/**
 * An operator or function that Calcite knows only by its name. Its type is whatever Sluice's own
 * binder gives, which also reports its mistakes.
 */
public final class ScalarFunction extends SqlFunction {
  private static final Set<String> RANDOM =
      Set.of("RAND", "RANDOM", "RANDINT", "RAND_INTEGER", "UUID", "UUIDCREATE");

  /** Where Calcite knows that null gives null, it can make an outer join an inner one. */
  private static final Set<String> STRICT =
      Set.of("+", "-", "*", "/", "CAST", "LIKE", "TIMESTAMPADD");

  ScalarFunction(String name) {
    super(
        name,
        SqlKind.OTHER_FUNCTION,
        null,
        null,
        OperandTypes.VARIADIC,
        SqlFunctionCategory.SYSTEM);
  }

  @Override
  public RelDataType deriveType(SqlValidator validator, SqlValidatorScope scope, SqlCall call) {
    Probe probe = new Probe((Validator) validator, scope);
    SyntaxNode syntax = probe.syntaxOf(call);
    Expression value = probe.binder().bind(syntax);
    return value == Constant.NULL
        ? validator.getTypeFactory().createSqlType(SqlTypeName.NULL)
        : CalciteTypes.of(value.type(), validator.getTypeFactory());
  }

  @Override
  public boolean isDeterministic() {
    return !RANDOM.contains(getName());
  }

  @Override
  public Boolean isSafeOperator() {
    return false;
  }

  @Override
  public Supplier<Strong.Policy> getStrongPolicyInference() {
    return () -> STRICT.contains(getName()) ? Strong.Policy.ANY : Strong.Policy.AS_IS;
  }
}
