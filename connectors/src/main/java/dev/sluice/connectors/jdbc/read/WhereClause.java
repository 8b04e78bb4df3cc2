package dev.sluice.connectors.jdbc.read;

import dev.sluice.dialect.ColumnInfo;
import dev.sluice.dialect.Pushable;
import dev.sluice.dialect.TypeMapping;
import dev.sluice.failure.Wording;
import dev.sluice.sql.Sql;
import dev.sluice.step.Condition;
import dev.sluice.type.Type;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;

/**
 * The parts of a condition that a database evaluates exactly as Sluice does.
 *
 * <p>A condition is true or false, while a comparison with null in SQL is unknown. WHERE drops an
 * unknown row as it does a false one, and AND and OR keep to that, but NOT does not. So every NOT
 * is moved down to a single test, which then spells out what becomes of null.
 *
 * @param pushed tests that a row must all pass
 * @param remainder for each other part, why it cannot be pushed
 */
record WhereClause(List<Sql> pushed, List<String> remainder) {
  /** SQLite nests a chain of tests, and allows a depth of 1000. */
  private static final int MOST_TESTS = 500;

  static WhereClause of(Condition condition, QueriedTable relation) {
    List<Sql> pushed = new ArrayList<>();
    List<String> remainder = new ArrayList<>();
    Translator translator = new Translator(relation);
    for (Condition part : conjuncts(condition, false)) {
      try {
        pushed.add(translator.translate(part, false));
      } catch (Stays stays) {
        remainder.add(String.valueOf(stays.getMessage()));
      }
    }
    return new WhereClause(pushed, remainder.stream().distinct().toList());
  }

  /** The parts that must all hold for the condition, or its negation, to hold. */
  private static List<Condition> conjuncts(Condition condition, boolean negated) {
    List<Condition> parts;
    if (condition instanceof Condition.Not not) {
      return conjuncts(not.inner(), !negated);
    } else if (condition instanceof Condition.And and && !negated) {
      parts = and.parts();
    } else if (condition instanceof Condition.Or or && negated) {
      parts = or.parts();
    } else {
      return List.of(negated ? new Condition.Not(condition) : condition);
    }
    return parts.stream().flatMap(part -> conjuncts(part, negated).stream()).toList();
  }

  /** A test has to stay in Sluice. The message says why. */
  private static final class Stays extends Exception {
    private static final long serialVersionUID = 1L;

    Stays(String reason) {
      super(reason, null, false, false);
    }
  }

  private static final class Translator {
    private final QueriedTable relation;
    private final TypeMapping types;
    private int tests;

    Translator(QueriedTable relation) {
      this.relation = relation;
      this.types = relation.types();
    }

    Sql translate(Condition condition, boolean negated) throws Stays {
      if (condition instanceof Condition.Not not) {
        return translate(not.inner(), !negated);
      }
      if (condition instanceof Condition.And and) {
        return combine(and.parts(), !negated, negated);
      }
      if (condition instanceof Condition.Or or) {
        return combine(or.parts(), negated, negated);
      }
      if (++tests > MOST_TESTS) {
        throw new Stays("it has more than " + MOST_TESTS + " tests");
      }
      if (condition instanceof Condition.IsNull test) {
        String column = column(test.column(), Pushable.NULL_TESTS);
        return Sql.of(column + (negated ? " IS NOT NULL" : " IS NULL"));
      }
      if (condition instanceof Condition.IsEmpty test) {
        return isEmpty(test.column(), negated);
      }
      if (condition instanceof Condition.Compare test) {
        return compare(test, negated);
      }
      throw new Stays("only Sluice can evaluate " + ((Condition.Opaque) condition).text());
    }

    private Sql combine(List<Condition> parts, boolean all, boolean negated) throws Stays {
      if (parts.isEmpty()) {
        return Sql.of(all ? "1 = 1" : "1 = 0");
      }
      List<Sql> translated = new ArrayList<>();
      for (Condition part : parts) {
        translated.add(translate(part, negated));
      }
      Sql joined = Sql.join(all ? " AND " : " OR ", translated);
      return parts.size() == 1 ? joined : joined.between("(", ")");
    }

    /** Comparing with empty text would not do: most collations ignore trailing spaces. */
    private Sql isEmpty(int index, boolean negated) throws Stays {
      String column = column(index, Pushable.VALUE_TESTS);
      String form = negated ? "(%1$s IS NOT NULL AND %2$s > 0)" : "(%1$s IS NULL OR %2$s = 0)";
      return Sql.of(form.formatted(column, length(index)));
    }

    /** The length of a column's text as Sluice reads it. */
    private String length(int index) {
      boolean padded = types.isPadded(relation.columns().get(index));
      return (padded ? "OCTET_LENGTH(RTRIM(%s))" : "OCTET_LENGTH(%s)")
          .formatted(relation.quoted(index));
    }

    private Sql compare(Condition.Compare test, boolean negated) throws Stays {
      String column = column(test.column(), Pushable.VALUE_TESTS);
      Sql comparison =
          relation.schema().type(test.column()).isText()
              ? compareText(test, negated)
              : constant(test).between(column + operator(test.comparison(), negated), "");
      return negated ? comparison.between("(" + column + " IS NULL OR ", ")") : comparison;
    }

    private Sql compareText(Condition.Compare test, boolean negated) throws Stays {
      if (!test.value().equals("")) {
        throw new Stays(
            "the database compares the text in "
                + name(test.column())
                + " by its own collation, whose rules for case, accents and spaces are not"
                + " Sluice's");
      }
      return Sql.of(length(test.column()) + operator(test.comparison(), negated) + "0");
    }

    /** The constant, in a type that neither side has to be rounded for. */
    private Sql constant(Condition.Compare test) throws Stays {
      Type columnType = relation.schema().type(test.column());
      Object value = test.value();
      boolean exactColumn = columnType.isNumber() && !columnType.equals(Type.DOUBLE);
      if (value instanceof BigDecimal number && exactColumn) {
        if (types.comparesExactlyWith(number)) {
          return Sql.of("?", test.type(), value);
        }
      } else if (test.type().equals(columnType) || (value instanceof Long && exactColumn)) {
        return Sql.of("?", test.type(), value);
      }
      throw new Stays(
          "the database would round " + name(test.column()) + " or " + value + " to compare them");
    }

    private static String operator(Condition.Comparison comparison, boolean negated) {
      return switch (comparison) {
        case EQUAL -> negated ? " <> " : " = ";
        case LESS -> negated ? " >= " : " < ";
        case LESS_OR_EQUAL -> negated ? " > " : " <= ";
        case GREATER -> negated ? " <= " : " > ";
        case GREATER_OR_EQUAL -> negated ? " < " : " >= ";
      };
    }

    private String column(int index, Pushable needed) throws Stays {
      ColumnInfo column = relation.columns().get(index);
      if (types.pushable(column, relation.schema().type(index)).compareTo(needed) < 0) {
        throw new Stays(
            "this database is not known to test the values of " + name(index) + " as Sluice does");
      }
      return relation.quoted(index);
    }

    private String name(int index) {
      return Wording.quote(relation.schema().name(index));
    }
  }
}
