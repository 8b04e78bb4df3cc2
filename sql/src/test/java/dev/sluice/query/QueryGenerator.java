package dev.sluice.query;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Makes random queries that mean the same to Sluice and to PostgreSQL. So it avoids integer {@code
 * /}, casts what it averages, and always says where nulls sort.
 */
final class QueryGenerator {
  enum Kind {
    INTEGER,
    DECIMAL,
    TEXT,
    DATE
  }

  /** A column that can be named at some place of a query. */
  private record Field(String name, Kind kind) {}

  /** The text of a query, and the kinds of its columns {@code c0, c1, ...}. */
  private record Query(String text, List<Kind> kinds) {}

  /** A {@code FROM} clause. */
  private record From(String text, List<Field> fields) {}

  /** Each has the columns {@code id, k, n, d, s, t}. The last has no rows. */
  static final List<String> TABLES = List.of("a", "b", "c", "e");

  private final Random random;
  private int aliases;

  QueryGenerator(long seed) {
    random = new Random(seed);
  }

  String query() {
    return query(2, List.of(), kinds()).text;
  }

  private List<Kind> kinds() {
    return Stream.generate(this::kind).limit(1 + random.nextInt(3)).toList();
  }

  private Kind kind() {
    return pick(Kind.INTEGER, Kind.INTEGER, Kind.INTEGER, Kind.DECIMAL, Kind.TEXT, Kind.DATE);
  }

  private Query query(int depth, List<Field> outer, List<Kind> kinds) {
    int form = random.nextInt(12);
    if (form == 0 && depth > 0) {
      String operator =
          pick("UNION", "UNION ALL", "INTERSECT", "INTERSECT ALL", "EXCEPT", "EXCEPT ALL");
      return new Query(
          "(%s) %s (%s)"
              .formatted(
                  query(depth - 1, outer, kinds).text,
                  operator,
                  query(depth - 1, outer, kinds).text),
          kinds);
    }
    From from = from(depth);
    List<Field> fields = from.fields;
    String body = " FROM " + from.text + where(depth, fields, outer);
    String text =
        switch (form) {
          case 1, 2, 3 -> grouped(kinds, fields, body);
          case 4, 5 -> select(kinds, kind -> window(kind, fields)) + body;
          case 6 ->
              select(kinds, kind -> value(kind, fields, 1, 0))
                      .replaceFirst("SELECT", "SELECT DISTINCT")
                  + body;
          default -> select(kinds, kind -> value(kind, fields, 2, depth)) + body;
        };
    if (chance(8)) {
      text +=
          " ORDER BY %s LIMIT %d OFFSET %d"
              .formatted(
                  IntStream.rangeClosed(1, kinds.size())
                      .mapToObj(at -> at + direction())
                      .collect(joining(", ")),
                  random.nextInt(6),
                  random.nextInt(3));
    }
    return new Query(text, kinds);
  }

  private static String select(List<Kind> kinds, Function<Kind, String> value) {
    return IntStream.range(0, kinds.size())
        .mapToObj(at -> value.apply(kinds.get(at)) + " AS c" + at)
        .collect(joining(", ", "SELECT ", ""));
  }

  private String where(int depth, List<Field> fields, List<Field> outer) {
    List<String> tests = new ArrayList<>();
    for (int count = outer.isEmpty() ? 0 : pick(0, 1, 1, 1, 2); count > 0; count--) {
      tests.add(pairing(fields, outer));
    }
    if (chance(2)) {
      tests.add(condition(fields, 2, depth));
    }
    return tests.isEmpty() ? "" : " WHERE " + String.join(chance(8) ? " OR " : " AND ", tests);
  }

  private String pairing(List<Field> left, List<Field> right) {
    Kind kind = kind();
    String operator = pick("=", "=", "=", "=", "<", ">=", "<>", "IS NOT DISTINCT FROM");
    return "(%s %s %s)"
        .formatted(value(kind, left, chance(5) ? 1 : 0, 0), operator, column(kind, right));
  }

  private From from(int depth) {
    From left = table(depth);
    for (int joins = pick(0, 0, 0, 1, 1, 2); joins > 0 && depth > 0; joins--) {
      From right = table(depth);
      List<Field> both = Stream.concat(left.fields.stream(), right.fields.stream()).toList();
      String type = pick("JOIN", "JOIN", "LEFT JOIN", "LEFT JOIN", "RIGHT JOIN", "FULL JOIN");
      String on =
          pairing(left.fields, right.fields)
              + (chance(3) ? " AND " + condition(both, 1, chance(6) ? 1 : 0) : "");
      left = new From("%s %s %s ON %s".formatted(left.text, type, right.text, on), both);
    }
    return left;
  }

  private From table(int depth) {
    String alias = "t" + aliases++;
    if (depth > 0 && chance(4)) {
      Query inner =
          query(
              depth - 1,
              List.of(),
              Stream.concat(Stream.of(Kind.INTEGER), kinds().stream()).toList());
      return new From(
          "(" + inner.text + ") " + alias,
          IntStream.range(0, inner.kinds.size())
              .mapToObj(at -> new Field(alias + ".c" + at, inner.kinds.get(at)))
              .toList());
    }
    return new From(
        pick("a", "a", "a", "b", "b", "b", "c", "c", "e") + " " + alias,
        List.of(
            new Field(alias + ".id", Kind.INTEGER),
            new Field(alias + ".k", Kind.INTEGER),
            new Field(alias + ".n", Kind.INTEGER),
            new Field(alias + ".d", Kind.DECIMAL),
            new Field(alias + ".s", Kind.TEXT),
            new Field(alias + ".t", Kind.DATE)));
  }

  private String grouped(List<Kind> kinds, List<Field> fields, String body) {
    List<Field> keys =
        Stream.generate(() -> pick(fields)).limit(random.nextInt(3)).distinct().toList();
    String names = keys.stream().map(Field::name).collect(joining(", "));
    return select(
            kinds,
            kind ->
                chance(2) && has(kind, keys) ? column(kind, keys) : aggregate(kind, fields, true))
        + body
        + (keys.isEmpty()
            ? ""
            : " GROUP BY " + pick("%s", "%s", "%s", "ROLLUP (%s)", "CUBE (%s)").formatted(names))
        + (chance(4)
            ? " HAVING " + aggregate(Kind.INTEGER, fields, true) + pick(" > 1", " < 3", " IS NULL")
            : "");
  }

  private String aggregate(Kind kind, List<Field> fields, boolean mayBeDistinct) {
    // An aggregate of no column of its own query would belong to an outer one, or to none.
    String own = has(kind, fields) ? value(kind, fields, 1, 0) : column(kind, fields);
    String distinct = mayBeDistinct && chance(4) ? "DISTINCT " : "";
    String call =
        switch (kind) {
          case INTEGER ->
              pick(
                  "COUNT(*)",
                  "COUNT(" + distinct + pick(fields).name + ")",
                  "SUM(" + distinct + own + ")",
                  "MAX(" + own + ")");
          case DECIMAL -> pick("SUM(" + distinct, "MIN(", "MAX(") + own + ")";
          case TEXT, DATE -> pick("MIN(", "MAX(") + own + ")";
        };
    return call + (chance(6) ? " FILTER (WHERE " + condition(fields, 0, 0) + ")" : "");
  }

  /** Where ties would matter, rows are ordered by all fields, so that tied rows are alike. */
  private String window(Kind kind, List<Field> fields) {
    String partition = chance(3) ? "" : "PARTITION BY " + pick(fields).name + " ";
    String some = "ORDER BY " + pick(fields).name + direction();
    String all =
        fields.stream()
            .map(field -> field.name + " NULLS LAST")
            .collect(joining(", ", some + ", ", ""));
    String start = pick("UNBOUNDED PRECEDING", "2 PRECEDING", "1 PRECEDING", "CURRENT ROW");
    String end = pick("UNBOUNDED FOLLOWING", "2 FOLLOWING", "CURRENT ROW");
    String frame =
        pick(
            " ROWS BETWEEN " + start + " AND " + end,
            " ROWS BETWEEN 3 PRECEDING AND 1 PRECEDING",
            " ROWS BETWEEN 1 FOLLOWING AND 2 FOLLOWING");
    String range =
        "ORDER BY " + fields.get(0).name + direction() + " RANGE BETWEEN " + start + " AND " + end;
    String own = column(kind, fields);
    String aggregate = aggregate(kind, fields, false);
    return switch (random.nextInt(kind == Kind.INTEGER ? 9 : 7)) {
      case 0 -> own;
      case 1 -> aggregate + " OVER (" + partition + ")";
      case 2 -> aggregate + " OVER (" + partition + some + ")";
      case 3 -> aggregate + " OVER (" + partition + all + frame + ")";
      case 4 -> aggregate + " OVER (" + partition + range + ")";
      case 5 ->
          pick("LAG(%s)", "LEAD(%s, 2)", "LAG(%s, 2, " + constant(kind) + ")").formatted(own)
              + " OVER ("
              + partition
              + all
              + ")";
      case 6 ->
          pick("FIRST_VALUE(%s)", "LAST_VALUE(%s)", "NTH_VALUE(%s, 2)").formatted(own)
              + " OVER ("
              + partition
              + all
              + frame
              + ")";
      case 7 -> pick("RANK()", "DENSE_RANK()") + " OVER (" + partition + some + ")";
      default -> pick("ROW_NUMBER()", "NTILE(3)") + " OVER (" + partition + all + ")";
    };
  }

  private String direction() {
    return pick("", " DESC") + pick(" NULLS FIRST", " NULLS LAST");
  }

  private String condition(List<Field> fields, int size, int depth) {
    Kind kind = kind();
    String value = value(kind, fields, Math.max(0, size - 1), 0);
    String not = chance(2) ? "NOT " : "";
    String operator = pick("=", "<>", "<", "<=", ">", ">=");
    if (depth > 0 && chance(2)) {
      String rows = "(" + query(depth - 1, fields, List.of(kind)).text + ")";
      return switch (random.nextInt(6)) {
        case 0, 1 -> not + "EXISTS " + rows;
        case 2, 3 -> value + " " + not + "IN " + rows;
        case 4 -> value + " " + operator + pick(" ANY ", " ALL ") + rows;
        default -> value + " " + operator + " " + scalar(kind, fields, depth);
      };
    }
    return switch (random.nextInt(size > 0 ? 10 : 6)) {
      case 0 -> value + " IS " + not + "NULL";
      case 1 ->
          "%s %sIN (%s, %s)"
              .formatted(value, not, constant(kind), chance(4) ? "NULL" : constant(kind));
      case 2 ->
          "%s %sBETWEEN %s AND %s".formatted(value, not, constant(kind), column(kind, fields));
      case 3 ->
          column(Kind.TEXT, fields) + " " + not + "LIKE " + pick("'a%'", "'%b'", "'_'", "'%a%'");
      case 4 -> value + " " + operator + " " + constant(kind);
      case 5 -> value + " " + operator + " " + column(kind, fields);
      case 6 -> "NOT (" + condition(fields, size - 1, depth) + ")";
      case 7 ->
          "(("
              + condition(fields, size - 1, depth)
              + ") IS "
              + not
              + pick("TRUE)", "FALSE)", "NULL)");
      default ->
          "("
              + condition(fields, size - 1, depth)
              + pick(" AND ", " OR ")
              + condition(fields, size - 1, depth)
              + ")";
    };
  }

  private String scalar(Kind kind, List<Field> outer, int depth) {
    From from = from(depth - 1);
    String aggregate = aggregate(kind, from.fields, true);
    String value = chance(4) ? "COALESCE(" + aggregate + ", " + constant(kind) + ")" : aggregate;
    return "(SELECT " + value + " FROM " + from.text + where(depth - 1, from.fields, outer) + ")";
  }

  private String value(Kind kind, List<Field> fields, int size, int depth) {
    if (size == 0 || chance(2)) {
      return column(kind, fields);
    }
    if (depth > 0 && chance(3)) {
      return scalar(kind, fields, depth);
    }
    String first = value(kind, fields, size - 1, 0);
    String second = chance(2) ? constant(kind) : value(kind, fields, size - 1, 0);
    if (chance(2)) {
      return pick(
          "COALESCE(%s, %s)".formatted(first, second),
          "NULLIF(%s, %s)".formatted(first, second),
          "CASE WHEN %s THEN %s ELSE %s END"
              .formatted(condition(fields, size - 1, depth), first, second));
    }
    String date = column(Kind.DATE, fields);
    return switch (kind) {
      case INTEGER ->
          pick(
              "(" + first + pick(" + ", " - ", " * ") + second + ")",
              "MOD(" + first + ", 3)",
              "CAST((" + condition(fields, size - 1, 0) + ") AS INTEGER)",
              "CAST(" + column(Kind.DECIMAL, fields) + " AS INTEGER)",
              "CAST(EXTRACT(" + pick("YEAR", "MONTH", "DAY") + " FROM " + date + ") AS INTEGER)",
              "CHAR_LENGTH(" + column(Kind.TEXT, fields) + ")");
      case DECIMAL ->
          pick(
              "(" + first + pick(" + ", " - ", " * ") + second + ")",
              "ROUND(" + first + ", 1)",
              "ABS(" + first + ")",
              "CAST(" + first + " AS DECIMAL(20,1))");
      case TEXT ->
          pick(
              "(" + first + " || " + second + ")",
              "UPPER(" + first + ")",
              "SUBSTRING(" + first + " FROM 1 FOR 1)");
      case DATE ->
          "CAST("
              + first
              + pick(" + ", " - ")
              + "INTERVAL "
              + pick("'1' MONTH", "'40' DAY", "'1' YEAR")
              + " AS DATE)";
    };
  }

  private static boolean has(Kind kind, List<Field> fields) {
    return fields.stream().anyMatch(field -> field.kind == kind);
  }

  private String column(Kind kind, List<Field> fields) {
    return has(kind, fields)
        ? pick(fields.stream().filter(field -> field.kind == kind).toList()).name
        : constant(kind);
  }

  private String constant(Kind kind) {
    String cell = cell(kind);
    return switch (kind) {
      case INTEGER, DECIMAL -> "(" + cell + ")";
      case TEXT -> "CAST('" + cell + "' AS VARCHAR)";
      case DATE -> "DATE '" + cell + "'";
    };
  }

  /** One of a few values, so that they often meet. */
  String cell(Kind kind) {
    return switch (kind) {
      case INTEGER -> Integer.toString(random.nextInt(6) - 1);
      case DECIMAL -> pick("0.00", "1.00", "2.50", "-2.50", "0.05", "-0.15", "999.99");
      case TEXT -> pick("a", "A", "b", "ab", "aB", "ba");
      case DATE -> pick("1969-12-31", "1970-01-01", "2024-01-31", "2024-02-29", "1950-06-01");
    };
  }

  boolean chance(int oneIn) {
    return random.nextInt(oneIn) == 0;
  }

  @SafeVarargs
  private <T> T pick(T... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
