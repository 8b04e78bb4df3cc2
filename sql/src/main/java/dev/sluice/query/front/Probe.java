package dev.sluice.query.front;

import dev.sluice.formula.FormulaBinder;
import dev.sluice.formula.syntax.Span;
import dev.sluice.formula.syntax.SyntaxNode;
import dev.sluice.type.Column;
import dev.sluice.type.Schema;
import dev.sluice.type.Type;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.validate.SqlValidatorScope;

/**
 * Puts a call in the syntax of formulas while Calcite validates it, so that it can be bound. What
 * is no call or constant stands as a column of its type.
 */
final class Probe {
  private final Validator validator;
  private final SqlValidatorScope scope;
  private final List<Column> columns = new ArrayList<>();

  Probe(Validator validator, SqlValidatorScope scope) {
    this.validator = validator;
    this.scope = scope;
  }

  /** A binder for what has been put in that syntax so far. */
  FormulaBinder binder() {
    return new FormulaBinder(validator.step(), new Schema(columns), "");
  }

  List<SyntaxNode> syntaxOf(List<SqlNode> operands) {
    return operands.stream().map(this::operand).toList();
  }

  SyntaxNode syntaxOf(SqlCall call) {
    Span span = validator.text().spanOf(call.getParserPosition());
    return new ScalarSyntax(validator.text())
        .call(call.getOperator().getName(), span, syntaxOf(call.getOperandList()));
  }

  private SyntaxNode operand(SqlNode node) {
    Span span = validator.text().spanOf(node.getParserPosition());
    if (node instanceof SqlNumericLiteral number) {
      return new SyntaxNode.Literal(span, Type.INT64, number.longValue(true));
    }
    RelDataType type = validator.deriveType(scope, node);
    if (isConstant(node) && node instanceof SqlCall call) {
      return syntaxOf(call);
    }
    if (node instanceof SqlLiteral literal && literal.getValue() instanceof Boolean truth) {
      return new SyntaxNode.Literal(span, Type.BOOLEAN, truth);
    }
    if (type.getSqlTypeName() == SqlTypeName.NULL) {
      return ScalarSyntax.untypedNull(span);
    }
    // A subquery has the type of a row until its place shows that it stands for a value.
    RelDataType single =
        type.isStruct() && type.getFieldCount() == 1 ? type.getFieldList().get(0).getType() : type;
    columns.add(
        new Column(
            Integer.toString(columns.size()),
            CalciteTypes.typeOf(single)
                .orElseThrow(() -> span.mistake("expected one plain value here"))));
    return new SyntaxNode.ColumnAt(span, columns.size() - 1);
  }

  private static boolean isConstant(SqlNode node) {
    return node instanceof SqlLiteral
        || (node instanceof SqlCall call
            && call.getOperator() instanceof ScalarFunction
            && call.getOperandList().stream().allMatch(Probe::isConstant));
  }
}
