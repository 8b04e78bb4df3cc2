package dev.sluice.query.front;

import static java.util.Objects.requireNonNull;

import dev.sluice.failure.JobMistakes;
import dev.sluice.type.Type;
import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlCharStringLiteral;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.util.SqlShuttle;
import org.jspecify.annotations.Nullable;

/** Makes the calls and constants of a desugared query. */
record Calls(QueryText text, SqlShuttle desugarer) {
  SqlNode desugar(SqlNode node) {
    return requireNonNull(node.accept(desugarer));
  }

  /** The operands of a call, desugared. */
  List<SqlNode> operandsOf(SqlCall call) {
    return call.getOperandList().stream().filter(Objects::nonNull).map(this::desugar).toList();
  }

  /** A call that stands where the original did. */
  SqlNode of(String function, SqlNode original, List<SqlNode> operands) {
    return new ScalarFunction(function).createCall(original.getParserPosition(), operands);
  }

  SqlNode of(String function, SqlNode original, SqlNode... operands) {
    return of(function, original, List.of(operands));
  }

  SqlNode constant(Type type, @Nullable Object value, SqlParserPos at) {
    SqlNode number =
        SqlLiteral.createExactNumeric(Integer.toString(text.numberOf(type, value)), at);
    return new ScalarFunction(ScalarSyntax.CONSTANT).createCall(at, number);
  }

  SqlNode number(BigDecimal value, boolean isExact, SqlParserPos at) {
    if (isExact && value.scale() <= 0 && value.toBigInteger().bitLength() < Long.SIZE) {
      SqlNumericLiteral size = SqlLiteral.createExactNumeric(value.abs().toPlainString(), at);
      return value.signum() < 0 ? SqlLiteral.createNegative(size, at) : size;
    }
    int digits = Math.max(value.precision(), value.scale());
    if (isExact ? digits > Type.MAX_PRECISION : Double.isInfinite(value.doubleValue())) {
      throw text.spanOf(at)
          .mistake(
              "this number has too many digits for "
                  + (isExact ? "a decimal; write it as a double, as in 1.5e40" : "a double"));
    }
    return isExact
        ? constant(Type.decimal(digits, value.scale()), value, at)
        : constant(Type.DOUBLE, value.doubleValue(), at);
  }

  /** The value of a node that must be a literal or a parameter, if it is one. */
  Optional<Object> valueOf(SqlNode node) {
    if (node instanceof SqlDynamicParam mark) {
      return Optional.ofNullable(text.parameter(mark.getIndex()).object());
    }
    if (node instanceof SqlCharStringLiteral string) {
      return Optional.of(string.getValueAs(String.class));
    }
    return node instanceof SqlNumericLiteral number
        ? Optional.ofNullable(number.bigDecimalValue())
        : Optional.empty();
  }

  Optional<BigDecimal> numberOf(SqlNode node) {
    return valueOf(node)
        .filter(Number.class::isInstance)
        .map(value -> new BigDecimal(value.toString()));
  }

  long wholeNumber(SqlNode node, long least) {
    return numberOf(node)
        .filter(value -> value.scale() <= 0 && value.toBigInteger().bitLength() < Long.SIZE)
        .map(BigDecimal::longValue)
        .filter(value -> value >= least)
        .orElseThrow(
            () ->
                text.mistake(
                    node,
                    "expected a whole number"
                        + (least < 0 ? "" : " from " + least)
                        + " here, or a parameter that is one"));
  }

  SqlNode not(SqlNode condition, boolean isNegated) {
    return isNegated
        ? SqlStdOperatorTable.NOT.createCall(condition.getParserPosition(), condition)
        : condition;
  }

  JobMistakes unsupported(SqlNode node, String what) {
    return text.mistake(node, what + " is not supported");
  }
}
