package dev.sluice.query.front;

import static java.util.Objects.requireNonNull;

import dev.sluice.failure.JobMistakes;
import dev.sluice.formula.bound.Casts;
import dev.sluice.formula.bound.Constant;
import dev.sluice.formula.bound.Expression;
import dev.sluice.formula.bound.Operand;
import dev.sluice.type.Type;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlBasicTypeNameSpec;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDataTypeSpec;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlIntervalLiteral;
import org.apache.calcite.sql.SqlIntervalQualifier;
import org.apache.calcite.sql.SqlJsonEmptyOrError;
import org.apache.calcite.sql.SqlJsonQueryEmptyOrErrorBehavior;
import org.apache.calcite.sql.SqlJsonQueryWrapperBehavior;
import org.apache.calcite.sql.SqlJsonValueEmptyOrErrorBehavior;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlTypeNameSpec;
import org.apache.calcite.sql.SqlUnknownLiteral;
import org.apache.calcite.sql.fun.SqlBetweenOperator;
import org.apache.calcite.sql.fun.SqlCase;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.fun.SqlTrimFunction;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.parser.SqlParserUtil;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;

/** Desugars the operators and functions that have a syntax of their own. */
record SpecialForms(Calls calls) {
  private static final Map<String, Type> OTHER_TYPE_NAMES =
      Map.ofEntries(
          Map.entry("STRING", Type.TEXT),
          Map.entry("TEXT", Type.TEXT),
          Map.entry("BYTES", Type.BYTES),
          Map.entry("BOOL", Type.BOOLEAN),
          Map.entry("INT32", Type.INT32),
          Map.entry("INT64", Type.INT64),
          Map.entry("DATE", Type.DATE),
          Map.entry("TIME", Type.TIME),
          Map.entry("TIMESTAMP", Type.TIMESTAMP),
          Map.entry("DATETIME", Type.TIMESTAMP),
          Map.entry("TIMESTAMPTZ", Type.TIMESTAMPTZ),
          Map.entry("TIMESTAMP_LTZ", Type.TIMESTAMPTZ));

  Optional<SqlNode> desugar(SqlCall call) {
    String name = call.getOperator().getName().toUpperCase(Locale.ROOT);
    return Optional.ofNullable(
        switch (call.getKind()) {
          case EQUALS,
              NOT_EQUALS,
              LESS_THAN,
              LESS_THAN_OR_EQUAL,
              GREATER_THAN,
              GREATER_THAN_OR_EQUAL ->
              comparison(call);
          case IS_NOT_DISTINCT_FROM, IS_DISTINCT_FROM ->
              calls.not(plain(ScalarSyntax.SAME, call), call.getKind() == SqlKind.IS_DISTINCT_FROM);
          case BETWEEN -> between(call, (SqlBetweenOperator) call.getOperator());
          case IN, NOT_IN -> inList(call);
          case PLUS, MINUS -> sum(name, call);
          case TIMES, DIVIDE, PLUS_PREFIX, MINUS_PREFIX -> plain(name, call);
          case MOD -> plain("MOD", call);
          case CASE -> choice((SqlCase) call);
          case CAST, SAFE_CAST -> cast(call.getKind() == SqlKind.CAST ? "CAST" : "TRY_CAST", call);
          case ITEM -> shortCast(call);
          case PIVOT, UNPIVOT ->
              throw calls
                  .text()
                  .mistake(
                      call,
                      name
                          + " is not supported in a query; use the step "
                          + name.toLowerCase(Locale.ROOT));
          case TABLESAMPLE, MATCH_RECOGNIZE -> throw calls.unsupported(call, call.getKind().name());
          case LIKE, SIMILAR, RLIKE ->
              calls.not(plain(name.replace("NOT ", ""), call), name.startsWith("NOT "));
          case TRIM -> trim(call);
          case FLOOR, CEIL ->
              call.operandCount() == 1
                  ? null
                  : swapped(call.getKind() == SqlKind.FLOOR ? "DATE_TRUNC" : "DATE_CEIL", call);
          case INTERVAL -> throw strayInterval(call, calls.text());
          default -> byName(name, call);
        });
  }

  private @Nullable SqlNode byName(String name, SqlCall call) {
    return switch (name) {
      case "||" -> plain("CONCAT", call);
      case "IF" -> call.operandCount() == 3 ? plain(ScalarSyntax.CASE, call) : null;
      case "EXTRACT" -> plain("DATE_PART", call);
      case "POSITION" -> plain("LOCATE", call);
      case "JSON_VALUE" -> jsonValue(call);
      case "JSON_QUERY" -> jsonQuery(call);
      case "DATE" ->
          call.operandCount() == 1
              ? cast("CAST", call, calls.desugar(call.operand(0)), Type.DATE)
              : null;
      default -> null;
    };
  }

  private SqlNode plain(String function, SqlCall call) {
    return calls.of(function, call, calls.operandsOf(call));
  }

  private SqlNode swapped(String function, SqlCall call) {
    return calls.of(function, call, calls.desugar(call.operand(1)), calls.desugar(call.operand(0)));
  }

  private SqlNode comparison(SqlCall call) {
    String operator = call.getKind() == SqlKind.NOT_EQUALS ? "<>" : call.getOperator().getName();
    if (!(call.operand(0) instanceof SqlCall left) || left.getKind() != SqlKind.ROW) {
      return plain(operator, call);
    }
    if (!(call.operand(1) instanceof SqlCall right)
        || right.getKind() != SqlKind.ROW
        || right.operandCount() != left.operandCount()
        || !(operator.equals("=") || operator.equals("<>"))) {
      throw calls
          .text()
          .mistake(call, "a list of values compares only by = or <>, with one as long");
    }
    SqlNode equal =
        IntStream.range(0, left.operandCount())
            .mapToObj(
                at ->
                    calls.of(
                        "=",
                        call,
                        calls.desugar(left.operand(at)),
                        calls.desugar(right.operand(at))))
            .reduce(
                (first, second) ->
                    SqlStdOperatorTable.AND.createCall(call.getParserPosition(), first, second))
            .orElseThrow();
    return calls.not(equal, operator.equals("<>"));
  }

  private SqlNode between(SqlCall call, SqlBetweenOperator operator) {
    boolean isSymmetric = operator.flag == SqlBetweenOperator.Flag.SYMMETRIC;
    return calls.not(
        plain(isSymmetric ? ScalarSyntax.BETWEEN_EITHER : ScalarSyntax.BETWEEN, call),
        operator.isNegated());
  }

  /** A subquery, or a list of rows, is left to Calcite. */
  private @Nullable SqlNode inList(SqlCall call) {
    if (!(call.operand(1) instanceof SqlNodeList list)
        || call.operand(0).getKind() == SqlKind.ROW) {
      return null;
    }
    List<SqlNode> operands =
        Stream.concat(Stream.of(call.<SqlNode>operand(0)), list.stream())
            .map(calls::desugar)
            .toList();
    return calls.not(calls.of(ScalarSyntax.IN, call, operands), call.getKind() == SqlKind.NOT_IN);
  }

  private SqlNode choice(SqlCase choice) {
    List<SqlNode> operands = new ArrayList<>();
    for (int branch = 0; branch < choice.getWhenOperands().size(); branch++) {
      operands.add(calls.desugar(choice.getWhenOperands().get(branch)));
      operands.add(calls.desugar(choice.getThenOperands().get(branch)));
    }
    operands.add(calls.desugar(requireNonNull(choice.getElseOperand())));
    return calls.of(ScalarSyntax.CASE, choice, operands);
  }

  private SqlNode trim(SqlCall call) {
    if (!(call.operand(0) instanceof SqlLiteral literal
        && literal.getValue() instanceof SqlTrimFunction.Flag ends)) {
      return plain("BTRIM", call);
    }
    String function =
        ends == SqlTrimFunction.Flag.BOTH
            ? "BTRIM"
            : ends == SqlTrimFunction.Flag.LEADING ? "LTRIM" : "RTRIM";
    return calls.of(function, call, calls.desugar(call.operand(2)), calls.desugar(call.operand(1)));
  }

  /** So many of a unit. */
  private record Length(SqlNode count, String unit) {}

  private SqlNode sum(String operator, SqlCall call) {
    Optional<Length> right = lengthOf(call.operand(1));
    Optional<Length> length =
        operator.equals("+") ? right.or(() -> lengthOf(call.operand(0))) : right;
    if (length.isEmpty()) {
      return plain(operator, call);
    }
    return calls.of(
        "TIMESTAMPADD",
        call,
        calls.constant(Type.TEXT, length.get().unit, call.getParserPosition()),
        calls.of(operator, call, length.get().count),
        calls.desugar(call.operand(right.isPresent() ? 0 : 1)));
  }

  private Optional<Length> lengthOf(SqlNode node) {
    if (node instanceof SqlIntervalLiteral literal) {
      SqlIntervalLiteral.IntervalValue value =
          literal.getValueAs(SqlIntervalLiteral.IntervalValue.class);
      SqlIntervalQualifier unit = value.getIntervalQualifier();
      boolean isWhole =
          unit.isSingleDatetimeField() && value.getIntervalLiteral().matches("\\s*[-+]?\\d+\\s*");
      BigDecimal count =
          isWhole
              ? new BigDecimal(value.getIntervalLiteral().strip())
              : BigDecimal.valueOf(inLeastUnit(value, node));
      String name =
          isWhole ? unit.getStartUnit().name() : unit.isYearMonth() ? "months" : "milliseconds";
      return Optional.of(
          new Length(
              calls.number(
                  isWhole && value.getSign() < 0 ? count.negate() : count,
                  true,
                  node.getParserPosition()),
              name));
    }
    if (node instanceof SqlCall call && call.getKind() == SqlKind.INTERVAL) {
      return Optional.of(
          new Length(
              calls.desugar(call.operand(0)),
              call.<SqlIntervalQualifier>operand(1).getStartUnit().name()));
    }
    if (node instanceof SqlCall product && product.getKind() == SqlKind.TIMES) {
      for (int side = 0; side < 2; side++) {
        Optional<Length> length = lengthOf(product.operand(side));
        if (length.isPresent()) {
          SqlNode count =
              calls.of("*", product, length.get().count, calls.desugar(product.operand(1 - side)));
          return Optional.of(new Length(count, length.get().unit));
        }
      }
    }
    return Optional.empty();
  }

  private long inLeastUnit(SqlIntervalLiteral.IntervalValue value, SqlNode node) {
    if (value.getIntervalLiteral().matches(".*\\.\\d{3}0*[1-9].*")) {
      throw calls.unsupported(node, "an interval that is finer than a millisecond");
    }
    try {
      long count =
          value.getIntervalQualifier().isYearMonth()
              ? SqlParserUtil.intervalToMonths(value)
              : SqlParserUtil.intervalToMillis(value);
      return count * value.getSign();
    } catch (RuntimeException e) {
      throw calls
          .text()
          .mistake(
              node,
              "this is no interval; write one as in INTERVAL '3' DAY or INTERVAL '1:30' HOUR TO"
                  + " MINUTE");
    }
  }

  static JobMistakes strayInterval(SqlNode node, QueryText text) {
    return text.mistake(
        node,
        "an interval can only be added to a date or time, or taken from one; TIMESTAMPDIFF gives a"
            + " length as a number");
  }

  /** As in {@code DATE '2024-01-31'}. */
  SqlNode typedLiteral(SqlUnknownLiteral literal) {
    String tag = literal.tag.toUpperCase(Locale.ROOT);
    Type type =
        tag.equals("DATE")
            ? Type.DATE
            : tag.equals("TIME")
                ? Type.TIME
                : tag.endsWith("ZONE") ? Type.TIMESTAMPTZ : Type.TIMESTAMP;
    Operand written =
        new Operand(
            new Constant(Type.TEXT, literal.getValue()),
            calls.text().spanOf(literal.getParserPosition()));
    Expression value =
        type.equals(Type.TIMESTAMPTZ)
            ? Casts.convert(written.readAsOneOf(type, Type.TIMESTAMP), type)
            : written.readAsOneOf(type);
    return calls.constant(type, Constant.valueOf(value).orElseThrow(), literal.getParserPosition());
  }

  /** See {@link Respelling}. */
  private SqlNode shortCast(SqlCall call) {
    String name = calls.text().typeOfCast(call.<SqlLiteral>operand(1).intValue(true));
    SqlTypeNameSpec type =
        ParsedQuery.typeNamed(name)
            .filter(known -> !name.matches("(?i)numeric|decimal"))
            .orElseThrow(
                () ->
                    calls
                        .text()
                        .mistake(
                            call, "expected a whole type after ::, such as int or decimal(12,2)"));
    return cast(
        "CAST",
        call,
        calls.desugar(call.operand(0)),
        new SqlDataTypeSpec(type, call.getParserPosition()));
  }

  private SqlNode cast(String function, SqlCall call) {
    if (!(call.getOperator() instanceof SqlFunction)
        || call.operandCount() != 2
        || !(call.operand(1) instanceof SqlDataTypeSpec target)) {
      throw calls.unsupported(call, "this form of CAST");
    }
    return cast(function, call, calls.desugar(call.operand(0)), target);
  }

  private SqlNode cast(String function, SqlNode original, SqlNode value, SqlDataTypeSpec target) {
    String name = Respelling.restored(target.getTypeName().toString()).toUpperCase(Locale.ROOT);
    if (!(target.getTypeNameSpec() instanceof SqlBasicTypeNameSpec basic)) {
      return cast(
          function,
          original,
          value,
          Optional.ofNullable(OTHER_TYPE_NAMES.get(name)).orElseThrow(() -> noType(target)));
    }
    int size = basic.getPrecision();
    Type type =
        typeOf(requireNonNull(SqlTypeName.get(name)), basic).orElseThrow(() -> noType(target));
    if (size < 0 || !(type.isText() || type.isTemporal())) {
      return cast(function, original, value, type);
    }
    SqlParserPos at = original.getParserPosition();
    SqlNode count = calls.number(BigDecimal.valueOf(size), true, at);
    SqlNode cut = calls.of(function, original, value, calls.constant(type, null, at), count);
    return name.equals("CHAR") ? calls.of("RPAD", original, cut, count.clone(at)) : cut;
  }

  private SqlNode cast(String function, SqlNode original, SqlNode value, Type type) {
    return calls.of(
        function, original, value, calls.constant(type, null, original.getParserPosition()));
  }

  /** A decimal with no precision has Flink's. */
  private static Optional<Type> typeOf(SqlTypeName name, SqlBasicTypeNameSpec spec) {
    int precision = spec.getPrecision() < 0 ? 10 : spec.getPrecision();
    boolean fits =
        precision >= 1 && precision <= Type.MAX_PRECISION && spec.getScale() <= precision;
    return name == SqlTypeName.DECIMAL && !fits
        ? Optional.empty()
        : CalciteTypes.typeOf(name, precision, Math.max(0, spec.getScale()));
  }

  private SqlNode jsonQuery(SqlCall call) {
    for (SqlNode clause : call.getOperandList().subList(2, call.operandCount())) {
      if (clause != null
          && !(clause instanceof SqlLiteral literal
              && (literal.getValue() == SqlJsonQueryWrapperBehavior.WITHOUT_ARRAY
                  || literal.getValue() == SqlJsonQueryEmptyOrErrorBehavior.NULL))) {
        throw calls.unsupported(call, "JSON_QUERY with more than a text and a path");
      }
    }
    return calls.of(
        "JSON_QUERY", call, calls.desugar(call.operand(0)), calls.desugar(call.operand(1)));
  }

  private JobMistakes noType(SqlDataTypeSpec target) {
    return calls
        .text()
        .mistake(
            target,
            "Sluice has no such type; it has BOOLEAN, TINYINT to BIGINT, DECIMAL up to 38 digits,"
                + " DOUBLE, VARCHAR, BYTES, DATE, TIME, TIMESTAMP and TIMESTAMP_LTZ");
  }

  /**
   * After the text and the path come RETURNING and its type, and what to do ON EMPTY and ON ERROR.
   */
  private SqlNode jsonValue(SqlCall call) {
    SqlNode value =
        calls.of(
            "JSON_VALUE", call, calls.desugar(call.operand(0)), calls.desugar(call.operand(1)));
    SqlNode fallback = null;
    for (SqlNode clause : call.getOperandList().subList(2, call.operandCount())) {
      Object symbol =
          clause instanceof SqlLiteral literal && literal.getTypeName() == SqlTypeName.SYMBOL
              ? literal.getValue()
              : null;
      if (clause instanceof SqlDataTypeSpec target) {
        value = cast("CAST", call, value, target);
      } else if (symbol == SqlJsonValueEmptyOrErrorBehavior.NULL) {
        fallback = SqlLiteral.createNull(call.getParserPosition());
      } else if (symbol == SqlJsonValueEmptyOrErrorBehavior.ERROR) {
        fallback = null;
      } else if (symbol == null) {
        fallback = calls.desugar(clause);
      } else if (symbol == SqlJsonEmptyOrError.EMPTY) {
        if (fallback == null) {
          throw calls.unsupported(call, "ERROR ON EMPTY");
        }
        value = calls.of("COALESCE", call, value, fallback);
      } else if (symbol == SqlJsonEmptyOrError.ERROR && fallback != null) {
        value = calls.of("TRY", call, value, fallback);
      }
    }
    return value;
  }
}
