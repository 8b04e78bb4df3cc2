package dev.sluice.query.front;

import static java.util.Objects.requireNonNull;

import dev.sluice.sql.UserSql;
import java.util.Optional;
import org.apache.calcite.avatica.util.Casing;
import org.apache.calcite.avatica.util.Quoting;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDataTypeSpec;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.SqlTypeNameSpec;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.parser.SqlParseException;
import org.apache.calcite.sql.parser.SqlParser;
import org.apache.calcite.sql.parser.babel.SqlBabelParserImpl;
import org.apache.calcite.sql.util.SqlBasicVisitor;

/** A query whose syntax is sound, and all of whose functions exist. It knows no columns yet. */
public record ParsedQuery(QueryText text, SqlNode root) {
  /** Babel's grammar lets most keywords be names, such as {@code day} and {@code value}. */
  private static final SqlParser.Config GRAMMAR =
      SqlParser.config()
          .withParserFactory(SqlBabelParserImpl.FACTORY)
          .withConformance(Conformance.INSTANCE)
          .withUnquotedCasing(Casing.UNCHANGED)
          .withQuoting(Quoting.DOUBLE_QUOTE)
          .withIdentifierMaxLength(Integer.MAX_VALUE);

  public static ParsedQuery of(UserSql query) {
    QueryText text = new QueryText(query);
    try {
      SqlNode root = SqlParser.create(text.forCalcite(), GRAMMAR).parseStmt();
      if (!root.isA(SqlKind.QUERY)) {
        throw Refusals.notAQuery(text);
      }
      Respelling.restoreIn(root);
      return new ParsedQuery(text, requireNonNull(root.accept(new Desugarer(text))));
    } catch (SqlParseException e) {
      throw Refusals.ofSyntax(e, text);
    } catch (StackOverflowError e) {
      throw Refusals.tooDeep(text);
    }
  }

  /** The type that a text names, if it is one. */
  static Optional<SqlTypeNameSpec> typeNamed(String name) {
    try {
      SqlCall cast =
          (SqlCall) SqlParser.create("CAST(NULL AS " + name + ")", GRAMMAR).parseExpression();
      return Optional.of(cast.<SqlDataTypeSpec>operand(1).getTypeNameSpec());
    } catch (SqlParseException e) {
      return Optional.empty();
    }
  }

  /** Whether it ends with {@code ORDER BY}. */
  public boolean isOrdered() {
    SqlNode query = root instanceof SqlWith with ? with.body : root;
    return query instanceof SqlOrderBy ordered && !ordered.orderList.isEmpty();
  }

  /**
   * A bound on how often a row may wait for other subtasks on its way through, whatever the
   * columns.
   */
  public int mostShuffles() {
    int[] count = {1};
    root.accept(
        new SqlBasicVisitor<Void>() {
          @Override
          public Void visit(SqlCall call) {
            count[0] += shufflesOf(call);
            return super.visit(call);
          }
        });
    return count[0];
  }

  private static int shufflesOf(SqlCall call) {
    if (call.getOperator() instanceof AggregateOperator) {
      return call.getFunctionQuantifier() == null ? 0 : 5;
    }
    return switch (call.getKind()) {
      case SELECT -> 4;
      case JOIN -> 2;
      case ORDER_BY, OVER, IN, NOT_IN, SOME, ALL, EXISTS -> 7;
      case UNION, INTERSECT, EXCEPT -> 8;
      default -> 0;
    };
  }
}
