package dev.sluice.query.front;

import dev.sluice.failure.JobMistakes;
import dev.sluice.failure.Wording;
import dev.sluice.formula.syntax.Span;
import dev.sluice.option.ColumnName;
import dev.sluice.type.Schema;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.calcite.runtime.CalciteContextException;
import org.apache.calcite.sql.parser.SqlParseException;
import org.apache.calcite.sql.parser.SqlParser;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Puts Calcite's refusals in Sluice's words, at their place in the query. */
final class Refusals {
  private static final Pattern UNKNOWN_COLUMN =
      Pattern.compile("(?:Column|Unknown identifier|Unknown field) '(.*?)'(?: not found.*)?");
  private static final Pattern UNKNOWN_TABLE =
      Pattern.compile("(?:Object|Table) '(.*?)' not found.*");
  private static final Pattern STATEMENT =
      Pattern.compile(
          "(?is)\\s*(CREATE|DROP|ALTER|INSERT|UPDATE|DELETE|MERGE|TRUNCATE|SHOW|PRAGMA|COPY|USE)\\b.*");

  private Refusals() {}

  static JobMistakes notAQuery(QueryText text) {
    return text.whole()
        .mistake("sql takes a query, such as SELECT or WITH; execute-db runs other statements");
  }

  static JobMistakes tooDeep(QueryText text) {
    return text.whole()
        .mistake("the query nests too deeply; split it into steps, or use IN for a long list");
  }

  static JobMistakes ofSyntax(SqlParseException refusal, QueryText text) {
    if (ExceptionUtils.indexOfType(refusal, StackOverflowError.class) >= 0) {
      return tooDeep(text);
    }
    if (STATEMENT.matcher(text.forCalcite()).matches()) {
      return notAQuery(text);
    }
    Span span = refusal.getPos() == null ? text.whole() : text.spanOf(refusal.getPos());
    String message = firstLine(refusal);
    if (text.forCalcite().matches("(?is).*\\b(GROUP|ORDER)\\s+BY\\s+ALL\\s*")) {
      return span.mistake("BY ALL is not supported; list the columns, or their numbers");
    }
    if (message.contains("<EOF>")) {
      return span.mistake(
          message.startsWith("Lexical")
              ? "the query ends inside quotes or a comment"
              : "the query ends too early; is a bracket or a CASE left open?");
    }
    if (!message.startsWith("Encountered")
        && !message.startsWith("Incorrect syntax")
        && !message.startsWith("Lexical")) {
      return span.mistake(lowered(message));
    }
    String found = span.text().strip();
    String rest = span.formula().substring(span.start());
    return span.mistake(
        "the query cannot be read from "
            + Wording.quote(rest.lines().findFirst().orElse(""))
            + advice(found, rest));
  }

  private static String advice(String found, String rest) {
    if (rest.matches("(?is)INTERVAL\\b.*")) {
      return "; write an interval as in INTERVAL '3' DAY";
    }
    if (rest.startsWith("[")) {
      return "; arrays are not supported, and a name stands in double quotes or backticks";
    }
    if (rest.matches("(?s)-\\p{L}.*")) {
      return "; a name with a hyphen needs double quotes or backticks";
    }
    if (rest.matches("(?is),\\s*(FROM\\b|\\)).*")) {
      return "; nothing follows this comma";
    }
    return found.matches("(?i)(?!(AS|ON|ANY|COLLATE)$)\\p{L}+")
            && SqlParser.create("").getMetadata().isReservedWord(found.toUpperCase(Locale.ROOT))
        ? "; if " + found + " is a name, put it in double quotes or backticks"
        : "";
  }

  static JobMistakes ofMeaning(Throwable refusal, QueryText text, Map<String, Schema> tables) {
    JobMistakes own = ExceptionUtils.throwableOfType(refusal, JobMistakes.class);
    if (own != null) {
      return own;
    }
    if (!(refusal instanceof CalciteContextException placed) || placed.getCause() == null) {
      return text.whole()
          .mistake(
              "this form of query is not supported; write it in smaller steps ("
                  + Wording.shorten(firstLine(ExceptionUtils.getRootCause(refusal)), 200)
                  + ")");
    }
    Span span =
        text.spanOf(
            new SqlParserPos(
                placed.getPosLine(),
                placed.getPosColumn(),
                placed.getEndPosLine(),
                placed.getEndPosColumn()));
    String message = firstLine(placed.getCause());
    Matcher column = UNKNOWN_COLUMN.matcher(message);
    if (column.matches()) {
      return unknownColumn(column.group(1), span, tables);
    }
    Matcher table = UNKNOWN_TABLE.matcher(message);
    if (table.matches()) {
      return span.mistake(Wording.unknown("table", table.group(1), tables.keySet()));
    }
    if (message.endsWith("is not being grouped")) {
      return span.mistake(
          Wording.quote(span.text()) + " must be in GROUP BY, or inside an aggregate such as MAX");
    }
    return span.mistake(
        lowered(message)
            + (message.endsWith("is ambiguous") ? "; put its table's name before it" : ""));
  }

  private static JobMistakes unknownColumn(String name, Span span, Map<String, Schema> tables) {
    for (Schema table : tables.values()) {
      new ColumnName(name, span.location()).findIn(table);
    }
    List<String> names =
        tables.values().stream().flatMap(table -> table.names().stream()).distinct().toList();
    if (names.stream().anyMatch(name::equalsIgnoreCase)) {
      return span.mistake("no table that is in reach here has a column " + Wording.quote(name));
    }
    String quotes = span.text().startsWith("\"") ? " (text stands in single quotes)" : "";
    return span.mistake(Wording.unknown("column", name, names) + quotes);
  }

  /** A keyword keeps its capitals. */
  private static String lowered(String sentence) {
    return sentence.matches("\\p{Lu}{2}.*") ? sentence : StringUtils.uncapitalize(sentence);
  }

  private static String firstLine(Throwable thrown) {
    return Wording.printable(String.valueOf(thrown.getMessage()).lines().findFirst().orElse(""));
  }
}
