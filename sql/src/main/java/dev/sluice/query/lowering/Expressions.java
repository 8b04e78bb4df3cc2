package dev.sluice.query.lowering;

import dev.sluice.formula.syntax.Operator;
import dev.sluice.formula.syntax.Span;
import dev.sluice.formula.syntax.SyntaxNode;
import dev.sluice.query.front.CalciteTypes;
import dev.sluice.query.front.QueryText;
import dev.sluice.query.front.ScalarSyntax;
import dev.sluice.type.Type;
import java.math.BigDecimal;
import java.util.List;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeName;

/**
 * Puts Calcite's expressions on the fields of a relation in the syntax of formulas.
 *
 * @param columns the column of each field
 */
record Expressions(QueryText text, List<Integer> columns) {
  SyntaxNode of(RexNode expression) {
    return of(expression, text.whole());
  }

  SyntaxNode field(int field) {
    return new SyntaxNode.ColumnAt(text.whole(), columns.get(field));
  }

  /** The test that all conditions are true. */
  SyntaxNode allTrue(List<RexNode> conditions) {
    List<SyntaxNode> tests =
        conditions.stream().map(one -> ScalarSyntax.is(true, of(one))).toList();
    return tests.size() == 1
        ? tests.get(0)
        : new SyntaxNode.Logical(text.whole(), Operator.AND, tests);
  }

  /** Only a call knows its place in the query, so its operands are put there too. */
  private SyntaxNode of(RexNode expression, Span around) {
    if (expression.getType().getSqlTypeName() == SqlTypeName.NULL) {
      return ScalarSyntax.untypedNull(around);
    }
    if (expression instanceof RexInputRef field) {
      return new SyntaxNode.ColumnAt(around, columns.get(field.getIndex()));
    }
    if (expression instanceof RexLiteral literal) {
      return literal(literal, around);
    }
    if (!(expression instanceof RexCall call) || call instanceof RexSubQuery) {
      throw around.mistake(
          "a subquery cannot use the columns of its outer query in this place; move it to WHERE or"
              + " SELECT");
    }
    Span span = text.at(call.getParserPosition()).orElse(around);
    List<SyntaxNode> operands = call.getOperands().stream().map(one -> of(one, span)).toList();
    // A cast that the query did not write only serves Calcite's idea of the types.
    return call.isA(SqlKind.CAST)
        ? operands.get(0)
        : new ScalarSyntax(text).call(call.getOperator().getName(), span, operands);
  }

  static SyntaxNode literal(RexLiteral literal, Span span) {
    if (literal.isNull()) {
      return CalciteTypes.typeOf(literal.getType())
          .<SyntaxNode>map(type -> new SyntaxNode.Literal(span, type, null))
          .orElse(ScalarSyntax.untypedNull(span));
    }
    if (literal.getValue() instanceof Boolean truth) {
      return new SyntaxNode.Literal(span, Type.BOOLEAN, truth);
    }
    BigDecimal number = new BigDecimal(String.valueOf(literal.getValue())).stripTrailingZeros();
    return number.scale() <= 0
        ? new SyntaxNode.Literal(span, Type.INT64, number.longValueExact())
        : new SyntaxNode.Literal(
            span,
            Type.decimal(Math.max(number.precision(), number.scale()), number.scale()),
            number);
  }
}
