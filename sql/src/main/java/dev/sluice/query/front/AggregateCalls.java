package dev.sluice.query.front;

import static java.util.Objects.requireNonNullElse;

import dev.sluice.components.window.WindowFunction;
import dev.sluice.failure.Wording;
import dev.sluice.formula.function.SqlFunctions;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelectKeyword;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Desugars a call of an aggregate or a window function, with the clauses that follow it. */
record AggregateCalls(Calls calls) {
  Optional<SqlNode> desugar(SqlCall whole) {
    SqlCall call = whole;
    Map<SqlKind, SqlCall> clauses = new EnumMap<>(SqlKind.class);
    while (call.isA(
            Set.of(
                SqlKind.OVER,
                SqlKind.FILTER,
                SqlKind.WITHIN_GROUP,
                SqlKind.IGNORE_NULLS,
                SqlKind.RESPECT_NULLS))
        && call.operand(0) instanceof SqlCall inner) {
      clauses.put(call.getKind(), call);
      call = inner;
    }
    String name = call.getOperator().getName().toUpperCase(Locale.ROOT);
    if (!(call.getOperator() instanceof SqlFunction) || !AggregateOperator.names().contains(name)) {
      if (clauses.isEmpty()) {
        return Optional.empty();
      }
      throw calls
          .text()
          .mistake(
              call,
              Wording.unknown("aggregate or window function", name, AggregateOperator.names()));
    }
    return Optional.of(desugar(name, call, clauses));
  }

  private SqlNode desugar(String name, SqlCall call, Map<SqlKind, SqlCall> clauses) {
    SqlCall over = clauses.get(SqlKind.OVER);
    List<SqlNode> operands = new ArrayList<>(call.getOperandList());
    SqlNodeList order =
        clauses.containsKey(SqlKind.WITHIN_GROUP)
            ? clauses.get(SqlKind.WITHIN_GROUP).operand(1)
            : null;
    if (!operands.isEmpty() && operands.get(operands.size() - 1) instanceof SqlNodeList inner) {
      order = inner;
      operands.remove(operands.size() - 1);
    }
    operands.removeIf(
        operand -> name.equals("COUNT") && operand instanceof SqlIdentifier star && star.isStar());
    boolean isDescending = false;
    if (order != null
        && order.size() == 1
        && (name.equals("PERCENTILE_CONT") || name.equals("MODE"))) {
      isDescending = order.get(0).getKind() == SqlKind.DESCENDING;
      operands.add(0, isDescending ? ((SqlCall) order.get(0)).operand(0) : order.get(0));
      order = null;
    }
    AggregateOperator operator =
        operator(name, call, operands, isDescending, clauses.containsKey(SqlKind.IGNORE_NULLS));
    operands.replaceAll(calls::desugar);
    if (name.equals("CORR") || name.equals("CORRELATION")) {
      operands = List.of(calls.of(SqlFunctions.PAIR, call, operands));
    }
    SqlCall filter = clauses.get(SqlKind.FILTER);
    if (filter != null) {
      operands = filtered(operands, calls.desugar(filter.operand(1)), operator, call);
    }
    if (over != null
        && (order != null || (call.getFunctionQuantifier() != null && !name.equals("COUNT")))) {
      throw calls.unsupported(call, "a window function with DISTINCT or an order of its own");
    }
    boolean isDistinct =
        call.getFunctionQuantifier() != null
            && call.getFunctionQuantifier().getValue() == SqlSelectKeyword.DISTINCT;
    if (isDistinct && name.equals("COUNT") && operands.size() == 1) {
      operator = AggregateOperator.named("COUNTDISTINCT", "");
      isDistinct = false;
    }
    SqlParserPos at = call.getParserPosition();
    SqlNode result =
        operator.createCall(isDistinct ? call.getFunctionQuantifier() : null, at, operands);
    if (order != null) {
      result = SqlStdOperatorTable.WITHIN_GROUP.createCall(at, result, calls.desugar(order));
    }
    return over == null
        ? result
        : SqlStdOperatorTable.OVER.createCall(
            over.getParserPosition(), result, calls.desugar(over.operand(1)));
  }

  /** Every aggregate skips nulls, so a row is left out by making its value null. */
  private List<SqlNode> filtered(
      List<SqlNode> operands, SqlNode condition, AggregateOperator operator, SqlCall call) {
    if (operator.windowKind() != WindowFunction.Kind.AGGREGATE) {
      throw calls.text().mistake(call, "only an aggregate takes FILTER");
    }
    SqlParserPos at = call.getParserPosition();
    List<SqlNode> values =
        new ArrayList<>(
            operands.isEmpty() ? List.of(SqlLiteral.createBoolean(true, at)) : operands);
    values.set(
        0, calls.of(ScalarSyntax.CASE, call, condition, values.get(0), SqlLiteral.createNull(at)));
    return values;
  }

  /** Takes the operand that is a setting out of the list, and into the operator. */
  private AggregateOperator operator(
      String name,
      SqlCall call,
      List<SqlNode> operands,
      boolean isDescending,
      boolean ignoresNulls) {
    String setting =
        switch (name) {
          case "LISTAGG", "STRING_AGG", "GROUP_CONCAT" ->
              operands.size() == 2 ? separator(operands.remove(1)) : ",";
          case "PERCENTILE_CONT", "PERCENTILE" ->
              operands.size() == 2 ? percent(operands.remove(1), isDescending) : null;
          case "NTILE" -> operands.size() == 1 ? count(operands.remove(0), 1) : null;
          case "NTH_VALUE" -> operands.size() == 2 ? count(operands.remove(1), 1) : null;
          case "LAG", "LEAD" ->
              operands.size() > 1 ? count(operands.remove(1), -Integer.MAX_VALUE) : "1";
          default -> "";
        };
    boolean isEnd = name.equals("FIRST_VALUE") || name.equals("LAST_VALUE");
    if (ignoresNulls
        && !isEnd
        && AggregateOperator.named(name, "1").windowKind() != WindowFunction.Kind.AGGREGATE) {
      throw calls.unsupported(call, "IGNORE NULLS with " + name);
    }
    AggregateOperator operator =
        AggregateOperator.named(
            ignoresNulls && isEnd ? name.replace("_VALUE", "") : name,
            requireNonNullElse(setting, "1"));
    if (setting == null || !operator.takes(operands.size())) {
      throw calls
          .text()
          .mistake(call, name + " does not take " + Wording.count(call.operandCount(), "argument"));
    }
    return operator;
  }

  private String separator(SqlNode node) {
    return calls
        .valueOf(node)
        .filter(String.class::isInstance)
        .map(String.class::cast)
        .orElseThrow(
            () ->
                calls.text().mistake(node, "the separator must be text in quotes, or a parameter"));
  }

  private String percent(SqlNode node, boolean isDescending) {
    BigDecimal share =
        calls
            .numberOf(node)
            .filter(value -> value.signum() >= 0 && value.compareTo(BigDecimal.ONE) <= 0)
            .orElseThrow(() -> calls.text().mistake(node, "expected a number from 0 to 1 here"));
    return (isDescending ? BigDecimal.ONE.subtract(share) : share)
        .movePointRight(2)
        .toPlainString();
  }

  private String count(SqlNode node, long least) {
    return Long.toString(Math.min(Integer.MAX_VALUE, calls.wholeNumber(node, least)));
  }
}
