package dev.sluice.query.front;

import dev.sluice.failure.JobMistakes;
import dev.sluice.failure.Location;
import dev.sluice.formula.syntax.Span;
import dev.sluice.formula.syntax.SyntaxNode;
import dev.sluice.option.Parameter;
import dev.sluice.option.Template;
import dev.sluice.sql.Lexicon;
import dev.sluice.sql.Sql;
import dev.sluice.sql.UserSql;
import dev.sluice.type.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * A query's text, and the constants in it. Calcite gets a text in which every character has the
 * same place as in the job, so that a mistake can point to it.
 */
public final class QueryText {
  /** Names may stand in double quotes or in backticks. */
  public static final Lexicon LEXICON =
      Lexicon.of("(?:'[^']*+')++|(?:\"[^\"]*+\")++|(?:`[^`]*+`)++", "--|//");

  private final Respelling respelling = new Respelling();
  private final Location origin;
  private final String written;
  private final String parsed;
  private final List<Sql.Value> parameters;
  private final List<Sql.Value> constants = new ArrayList<>();
  private final Map<Sql.Value, Integer> constantNumbers = new HashMap<>();

  QueryText(UserSql query) {
    origin = query.location();
    parameters = query.onlyStatement(LEXICON).values();
    StringBuilder shown = new StringBuilder();
    StringBuilder marked = new StringBuilder();
    for (Template.Part part : query.template().parts()) {
      String text =
          part instanceof Parameter one
              ? "${" + one.name() + "}"
              : ((Template.Literal) part).text();
      shown.append(text);
      marked.append(part instanceof Parameter ? "\0" + "\1".repeat(text.length() - 1) : text);
    }
    written = shown.toString();
    parsed =
        respelling.apply(
            LEXICON
                .tokens()
                .matcher(marked)
                .replaceAll(token -> Matcher.quoteReplacement(forCalcite(token.group()))));
  }

  private static String forCalcite(String token) {
    if (token.equals("\0") || token.startsWith("'\0")) {
      return "?" + " ".repeat(token.length() - 1);
    }
    if (token.length() > 1 && token.startsWith("`")) {
      return '"'
          + token.substring(1, token.length() - 1).replace("``", "`").replace("\"", "\"\"")
          + '"';
    }
    return token.equals(";") || token.equals("\1") ? " " : token;
  }

  String forCalcite() {
    return parsed;
  }

  /** The type of a {@code ::}, by the number that stands for it. */
  String typeOfCast(int number) {
    return respelling.type(number);
  }

  Sql.Value parameter(int index) {
    return parameters.get(index);
  }

  /** The number of a constant. Equal ones have the same, so that Calcite sees equal expressions. */
  int numberOf(Type type, @Nullable Object value) {
    return constantNumbers.computeIfAbsent(
        new Sql.Value(type, value),
        constant -> {
          constants.add(constant);
          return constants.size() - 1;
        });
  }

  SyntaxNode.Literal constant(int number, Span span) {
    return new SyntaxNode.Literal(
        span, constants.get(number).type(), constants.get(number).object());
  }

  public Span whole() {
    return new Span(written, origin, 0, written.length());
  }

  /** The text at one of Calcite's positions. What Calcite has made up itself has none. */
  public Optional<Span> at(SqlParserPos position) {
    if (position.getLineNum() < 1) {
      return Optional.empty();
    }
    int start = offsetOf(position.getLineNum(), position.getColumnNum());
    int end = offsetOf(position.getEndLineNum(), position.getEndColumnNum() + 1);
    return Optional.of(new Span(written, origin, start, Math.max(start, end)));
  }

  public Span spanOf(SqlParserPos position) {
    return at(position).orElseGet(this::whole);
  }

  JobMistakes mistake(SqlNode node, String message) {
    return spanOf(node.getParserPosition()).mistake(message);
  }

  private int offsetOf(int line, int column) {
    int lineStart = line == 1 ? 0 : StringUtils.ordinalIndexOf(written, "\n", line - 1) + 1;
    return Math.min(written.length(), lineStart + Math.max(0, column - 1));
  }
}
