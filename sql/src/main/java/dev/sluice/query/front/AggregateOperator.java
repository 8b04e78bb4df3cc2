package dev.sluice.query.front;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.sluice.components.summarize.Aggregate;
import dev.sluice.components.summarize.AggregateFunction;
import dev.sluice.components.window.WindowFunction;
import dev.sluice.formula.syntax.SyntaxNode;
import dev.sluice.type.Type;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlCallBinding;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperatorBinding;
import org.apache.calcite.sql.type.OperandTypes;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.calcite.util.Optionality;
import org.jspecify.annotations.Nullable;

/**
 * An aggregate or a window function, as Calcite sees it. What is fixed for a call, such as a
 * separator or the distance of a lag, is part of the operator.
 */
public final class AggregateOperator extends SqlAggFunction {
  private static final Map<String, AggregateFunction> AGGREGATES = new TreeMap<>();
  private static final Map<String, WindowFunction.Kind> WINDOW_FUNCTIONS =
      Map.ofEntries(
          Map.entry("ROW_NUMBER", WindowFunction.Kind.ROW_NUMBER),
          Map.entry("RANK", WindowFunction.Kind.RANK),
          Map.entry("DENSE_RANK", WindowFunction.Kind.DENSE_RANK),
          Map.entry("PERCENT_RANK", WindowFunction.Kind.PERCENT_RANK),
          Map.entry("CUME_DIST", WindowFunction.Kind.CUMULATIVE_SHARE),
          Map.entry("NTILE", WindowFunction.Kind.TILE),
          Map.entry("LAG", WindowFunction.Kind.NEIGHBOUR),
          Map.entry("LEAD", WindowFunction.Kind.NEIGHBOUR),
          Map.entry("FIRST_VALUE", WindowFunction.Kind.NTH),
          Map.entry("LAST_VALUE", WindowFunction.Kind.NTH),
          Map.entry("NTH_VALUE", WindowFunction.Kind.NTH));

  static {
    name(AggregateFunction.COUNT, "COUNT");
    name(AggregateFunction.COUNT_DISTINCT, "COUNTDISTINCT", "APPROX_COUNT_DISTINCT");
    name(AggregateFunction.SUM, "SUM");
    name(AggregateFunction.AVG, "AVG");
    name(AggregateFunction.MIN, "MIN", "ANY_VALUE", "BOOL_AND", "EVERY", "SINGLE_VALUE");
    name(AggregateFunction.MAX, "MAX", "BOOL_OR");
    name(AggregateFunction.STD_DEV, "STDDEV", "STDDEV_SAMP", "STDDEV_POP");
    name(AggregateFunction.VARIANCE, "VARIANCE", "VAR_SAMP", "VAR_POP");
    name(AggregateFunction.CORRELATION, "CORR", "CORRELATION");
    name(AggregateFunction.MEDIAN, "MEDIAN");
    name(AggregateFunction.PERCENTILE, "PERCENTILE", "PERCENTILE_CONT");
    name(AggregateFunction.MODE, "MODE");
    name(AggregateFunction.LONGEST, "LONGEST");
    name(AggregateFunction.CONCAT, "LISTAGG", "STRING_AGG", "GROUP_CONCAT");
    name(AggregateFunction.FIRST, "FIRST", "FIRST_VALUE");
    name(AggregateFunction.LAST, "LAST", "LAST_VALUE");
  }

  private final String function;
  private final String setting;

  private AggregateOperator(String function, String setting) {
    super(
        setting.isEmpty()
            ? function
            : function + " " + HexFormat.of().formatHex(setting.getBytes(UTF_8)),
        null,
        SqlKind.OTHER_FUNCTION,
        binding -> resultType(function, binding),
        null,
        OperandTypes.VARIADIC,
        SqlFunctionCategory.SYSTEM,
        false,
        !AGGREGATES.containsKey(function),
        Optionality.OPTIONAL);
    this.function = function;
    this.setting = function.endsWith("_POP") ? Aggregate.OF_POPULATION : setting;
  }

  private static void name(AggregateFunction function, String... names) {
    Arrays.stream(names).forEach(name -> AGGREGATES.put(name, function));
  }

  public static Set<String> names() {
    Set<String> names = new TreeSet<>(AGGREGATES.keySet());
    names.addAll(WINDOW_FUNCTIONS.keySet());
    return names;
  }

  static AggregateOperator named(String function, String setting) {
    return new AggregateOperator(function, setting);
  }

  /** This operator, or the one with its meaning if Calcite has put in one of its own. */
  public static AggregateOperator of(SqlAggFunction operator) {
    return operator instanceof AggregateOperator own ? own : named(operator.getName(), "");
  }

  public WindowFunction.Kind windowKind() {
    return WINDOW_FUNCTIONS.getOrDefault(function, WindowFunction.Kind.AGGREGATE);
  }

  /** See {@link WindowFunction#count}. */
  public long count() {
    return switch (function) {
      case "NTILE", "LEAD" -> Long.parseLong(setting);
      case "LAG" -> -Long.parseLong(setting);
      case "NTH_VALUE" -> Long.parseLong(setting) - 1;
      case "LAST_VALUE" -> -1;
      default -> 0;
    };
  }

  /** The aggregate of some values, or of the rows. */
  public Aggregate applyTo(@Nullable SyntaxNode values) {
    return new Aggregate(requireNonNull(AGGREGATES.get(function)), values, setting);
  }

  boolean takes(int operands) {
    return switch (windowKind()) {
      case ROW_NUMBER, RANK, DENSE_RANK, PERCENT_RANK, CUMULATIVE_SHARE, TILE -> operands == 0;
      case NEIGHBOUR -> operands == 1 || operands == 2;
      case NTH -> operands == 1;
      case AGGREGATE ->
          function.equals("COUNT") || operands == (function.startsWith("CORR") ? 2 : 1);
    };
  }

  @Override
  public RelDataType deriveType(SqlValidator validator, SqlValidatorScope scope, SqlCall call) {
    Probe probe = new Probe((Validator) validator, scope);
    List<SyntaxNode> operands = probe.syntaxOf(call.getOperandList());
    if (windowKind() == WindowFunction.Kind.AGGREGATE && !operands.isEmpty()) {
      applyTo(operands.get(0)).bind(probe.binder());
    }
    if (function.startsWith("BOOL_") || function.equals("EVERY")) {
      probe.binder().bindCondition(operands.get(0));
    }
    if (windowKind() == WindowFunction.Kind.NEIGHBOUR) {
      probe.binder().bind(new SyntaxNode.SqlCall(operands.get(0).span(), "COALESCE", operands));
    }
    return inferReturnType(new SqlCallBinding(validator, scope, call));
  }

  private static RelDataType resultType(String function, SqlOperatorBinding binding) {
    Type values =
        binding.collectOperandTypes().stream()
            .flatMap(type -> CalciteTypes.typeOf(type).stream())
            .reduce((first, second) -> Type.common(first, second).orElse(first))
            .orElse(Type.TEXT);
    WindowFunction.Kind kind = WINDOW_FUNCTIONS.get(function);
    Type result =
        kind == null
            ? requireNonNull(AGGREGATES.get(function)).resultType(values)
            : kind.resultType(values);
    return CalciteTypes.of(result, binding.getTypeFactory());
  }
}
