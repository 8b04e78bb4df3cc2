package dev.sluice.query.front;

import static java.util.Objects.requireNonNull;

import dev.sluice.step.StepContext;
import dev.sluice.type.Schema;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.plan.Contexts;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptPredicateList;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelRoot;
import org.apache.calcite.rel.metadata.DefaultRelMetadataProvider;
import org.apache.calcite.rel.metadata.ProxyingMetadataHandlerProvider;
import org.apache.calcite.rel.metadata.RelMetadataQuery;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.SqlTypeFactoryImpl;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.apache.calcite.sql2rel.SqlRexContext;
import org.apache.calcite.sql2rel.SqlToRelConverter;
import org.apache.calcite.sql2rel.StandardConvertletTable;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.tools.RelBuilderFactory;

/**
 * A query as relational algebra in which no subquery is left, and filters stand as early as they
 * can.
 *
 * @param names those of the result's columns
 */
public record Algebra(RelNode root, List<String> names) {
  private static final Map<String, SqlOperator> COMPARISONS =
      Stream.of(
              SqlStdOperatorTable.EQUALS,
              SqlStdOperatorTable.NOT_EQUALS,
              SqlStdOperatorTable.LESS_THAN,
              SqlStdOperatorTable.LESS_THAN_OR_EQUAL,
              SqlStdOperatorTable.GREATER_THAN,
              SqlStdOperatorTable.GREATER_THAN_OR_EQUAL,
              SqlStdOperatorTable.IS_NOT_DISTINCT_FROM)
          .collect(Collectors.toMap(SqlOperator::getName, operator -> operator));

  private static final RelBuilderFactory BUILDER =
      (cluster, schema) ->
          RelBuilder.proto(Contexts.of(plain(RelBuilder.Config.DEFAULT))).create(cluster, schema);

  /** Throws {@link JobMistakes} if the query does not fit the tables. */
  public static Algebra of(ParsedQuery query, Map<String, Schema> tables, StepContext step) {
    try {
      query.root().accept(new OwnSpelling(tables.values()));
      Catalog catalog = new Catalog(tables, new SqlTypeFactoryImpl(new CalciteTypes()));
      Validator validator = new Validator(catalog, query.text(), step);
      RelRoot converted =
          converter(validator, catalog).convertQuery(validator.validate(query.root()), false, true);
      RelNode flat = new Decorrelation(BUILDER).apply(converted.project());
      return new Algebra(
          flat, SqlValidatorUtil.uniquify(converted.validatedRowType.getFieldNames(), true));
    } catch (StackOverflowError e) {
      throw Refusals.tooDeep(query.text());
    } catch (RuntimeException | AssertionError refusal) {
      throw Refusals.ofMeaning(refusal, query.text(), tables);
    }
  }

  /** Calcite's simplifier has its own rules for nulls, casts and errors. */
  private static RelBuilder.Config plain(RelBuilder.Config config) {
    return config
        .withSimplify(false)
        .withSimplifyValues(false)
        .withPruneInputOfAggregate(false)
        .withAggregateUnique(true)
        .withBloat(-1)
        .withPushJoinCondition(false);
  }

  /** The number in a {@code LIMIT} or an {@code OFFSET}. Two of them can be added. */
  public static long countOf(RexNode literal) {
    return Math.min(
        Long.MAX_VALUE / 2, requireNonNull(((RexLiteral) literal).getValueAs(Long.class)));
  }

  private static SqlToRelConverter converter(Validator validator, Catalog catalog) {
    RelOptCluster cluster =
        RelOptCluster.create(
            new HepPlanner(HepProgram.builder().build()), new RexBuilder(catalog.getTypeFactory()));
    // The usual handlers are compiled on first use, which takes longer than most queries.
    cluster.setMetadataQuerySupplier(
        () ->
            new RelMetadataQuery(
                new ProxyingMetadataHandlerProvider(DefaultRelMetadataProvider.INSTANCE)) {
              /** Calcite would reason about conditions by its own rules, and compile some. */
              @Override
              public RelOptPredicateList getPulledUpPredicates(RelNode node) {
                return RelOptPredicateList.EMPTY;
              }
            });
    SqlToRelConverter.Config config =
        SqlToRelConverter.config()
            .withInSubQueryThreshold(Integer.MAX_VALUE)
            .withRemoveSortInSubQuery(false)
            .withRelBuilderConfigTransform(Algebra::plain);
    return new SqlToRelConverter(
        null,
        validator,
        catalog,
        cluster,
        call ->
            call.getOperator() instanceof ScalarFunction
                    || call.getOperator() instanceof AggregateOperator
                ? Algebra::convert
                : StandardConvertletTable.INSTANCE.get(call),
        config);
  }

  /** Comparisons become Calcite's own, since its rules find joins' keys by them. */
  private static RexNode convert(SqlRexContext context, SqlCall call) {
    RexBuilder builder = context.getRexBuilder();
    List<RexNode> operands =
        call.getOperandList().stream().map(context::convertExpression).toList();
    SqlParserPos at = call.getParserPosition();
    String name = call.getOperator().getName();
    RelDataType type = context.getValidator().getValidatedNodeType(call);
    if (name.equals(ScalarSyntax.BETWEEN)) {
      return builder.makeCall(
          at,
          SqlStdOperatorTable.AND,
          builder.makeCall(
              at, type, SqlStdOperatorTable.GREATER_THAN_OR_EQUAL, operands.subList(0, 2)),
          builder.makeCall(
              at,
              type,
              SqlStdOperatorTable.LESS_THAN_OR_EQUAL,
              List.of(operands.get(0), operands.get(2))));
    }
    return builder.makeCall(at, type, COMPARISONS.getOrDefault(name, call.getOperator()), operands);
  }
}
