package dev.sluice.formula.syntax;

import dev.sluice.failure.Location;
import dev.sluice.failure.Wording;
import dev.sluice.option.Parameter;
import dev.sluice.option.Template;
import dev.sluice.option.Value;
import dev.sluice.type.Type;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * The tokeniser of formulas. The value of a parameter is never scanned: it becomes one literal, or
 * a part of the text or column name that it stands in.
 */
final class Lexer {
  private static final Pattern NUMBER = Pattern.compile("(?:\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d+)?");
  private static final Pattern WORD = Pattern.compile("[\\p{L}_][\\p{L}\\p{M}\\p{N}_]*");
  private static final Pattern SYMBOL = Pattern.compile("&&|\\|\\||[=!<>]=|<>|[-+*/=<>!(),]");
  private static final Pattern BLANK = Pattern.compile("[\\h\\v]+|//[^\\n\\r]*");
  private static final Pattern DATE =
      Pattern.compile(
          "(?:\\d{4}-[01]?\\d-[0-3]?\\d|(?:19|20)\\d\\d/[01]?\\d/[0-3]?\\d"
              + "|[0-3]?\\d([-/])[0-3]?\\d\\1(?:19|20)\\d\\d)(?![\\d.])");

  /** A comment that is only a number, unless that looks like a year. */
  private static final Pattern FLOOR_DIVISION =
      Pattern.compile("//\\h*+(?!(?:19|20)\\d\\d\\b(?<!2000))\\d[\\d.]*\\h*$");

  private static final Pattern CODE = Pattern.compile("0\\d+");

  /** Each parameter, by the offset at which its {@code ${name}} starts. */
  private final Map<Integer, Parameter> parameters = new HashMap<>();

  private final String text;
  private final Location origin;
  private int position;

  Lexer(Value.Scalar source) {
    origin = source.textStart();
    StringBuilder spelled = new StringBuilder();
    for (Template.Part part : source.template().parts()) {
      if (part instanceof Parameter parameter) {
        parameters.put(spelled.length(), parameter);
        spelled.append(reference(parameter));
      } else {
        spelled.append(new Template(List.of(part)).text(source.location()));
      }
    }
    text = spelled.toString();
  }

  Token next() {
    skipBlanksAndComments();
    int start = position;
    if (start == text.length()) {
      return new Token(Token.Kind.END, since(start), null);
    }
    Parameter parameter = parameters.get(start);
    if (parameter != null) {
      position += reference(parameter).length();
      return operand(new SyntaxNode.Literal(since(start), parameter.type(), parameter.value()));
    }
    char first = text.charAt(start);
    if (first == '"' || first == '\'') {
      String content = enclosed(first, "this text has no closing " + first);
      return operand(new SyntaxNode.Literal(since(start), Type.TEXT, content));
    }
    if (first == '[') {
      return operand(column());
    }
    if (take(DATE)) {
      Span date = since(start);
      throw date.mistake(
          date.text()
              + " looks like a date, but would be read as "
              + (date.text().contains("-") ? "a subtraction; " : "a division; ")
              + date.howToQuote()
              + " (for arithmetic, put spaces around the signs)");
    }
    if (take(NUMBER)) {
      return operand(number(since(start)));
    }
    if (take(WORD)) {
      return new Token(Token.Kind.WORD, since(start), null);
    }
    if (take(SYMBOL)) {
      return new Token(Token.Kind.SYMBOL, since(start), null);
    }
    position = text.offsetByCodePoints(start, 1);
    throw since(start)
        .mistake("a formula cannot hold " + Wording.quote(since(start).text()) + advice(first));
  }

  private static String advice(char stray) {
    return switch (stray) {
      case '%' -> "; for a remainder use Mod(a, b)";
      case '^' -> "; for a power use Pow(a, b)";
      case '&' -> "; use AND for conditions and + to join text";
      case '|' -> "; use OR";
      case '“', '”', '‘', '’' -> "; use straight quotes";
      default -> " outside quotes or square brackets";
    };
  }

  private void skipBlanksAndComments() {
    while (true) {
      if (text.startsWith("/*", position)) {
        int end = text.indexOf("*/", position + 2);
        if (end < 0) {
          throw since(position).mistake("this comment has no closing */");
        }
        position = end + 2;
      } else if (position > 0 && text.indexOf('\n') < 0 && take(FLOOR_DIVISION)) {
        throw since(text.lastIndexOf("//", position))
            .mistake("// starts a comment; for a whole quotient use Floor(a / b)");
      } else if (!take(BLANK)) {
        return;
      }
    }
  }

  /**
   * Two closing brackets are one in the name. Those at its end need not be doubled, as in {@code
   * [Price [EUR]]}.
   */
  private SyntaxNode column() {
    int start = position;
    StringBuilder name = new StringBuilder();
    while (true) {
      name.append(enclosed(']', "this column name has no closing ]"));
      int more = 0;
      for (; text.startsWith("]", position); position++) {
        more++;
      }
      int open = StringUtils.countMatches(name, '[') - StringUtils.countMatches(name, ']');
      boolean isUnescaped = more % 2 == 1 ? !goesOn() : open == more;
      name.append("]".repeat(isUnescaped ? more : (more + 1) / 2));
      if (isUnescaped || more % 2 == 0) {
        return new SyntaxNode.ColumnReference(since(start), name.toString());
      }
      position--;
    }
  }

  /** Whether a bracket is still to come that closes nothing which opens before it. */
  private boolean goesOn() {
    int depth = 0;
    for (int at = position; at < text.length() && depth >= 0; at++) {
      depth += text.charAt(at) == '[' ? 1 : text.charAt(at) == ']' ? -1 : 0;
    }
    return depth < 0;
  }

  /** Reads what lies between the opening character at the position and the closing one. */
  private String enclosed(char closing, String ifUnclosed) {
    int start = position++;
    StringBuilder content = new StringBuilder();
    while (position < text.length()) {
      Parameter parameter = parameters.get(position);
      if (parameter != null) {
        content.append(parameter.text());
        position += reference(parameter).length();
      } else if (text.charAt(position) == closing) {
        position++;
        return content.toString();
      } else {
        content.append(text.charAt(position++));
      }
    }
    throw since(start).mistake(ifUnclosed);
  }

  private static SyntaxNode number(Span span) {
    String digits = span.text();
    if (digits.contains("e") || digits.contains("E")) {
      double value = Double.parseDouble(digits);
      boolean vanished = value == 0 && !digits.matches("[0.]*[eE].*");
      if (Double.isInfinite(value) || vanished) {
        throw span.mistake(Wording.quote(digits) + " does not fit a double");
      }
      return new SyntaxNode.Literal(span, Type.DOUBLE, value);
    }
    if (span.isWholeFormula() && CODE.matcher(digits).matches()) {
      throw span.mistake(
          Wording.quote(digits) + " would lose its leading zero as a number; " + span.howToQuote());
    }
    if (digits.replaceFirst("^0*", "").replace(".", "").length() > Type.MAX_PRECISION) {
      throw span.mistake(
          Wording.quote(digits) + " has more than 38 digits; add an exponent (e0) for a double");
    }
    BigDecimal value = new BigDecimal(digits);
    if (value.scale() == 0 && value.unscaledValue().bitLength() < Long.SIZE) {
      return new SyntaxNode.Literal(span, Type.INT64, value.longValueExact());
    }
    Type type = Type.decimal(Math.max(value.precision(), value.scale()), value.scale());
    return new SyntaxNode.Literal(span, type, value);
  }

  private boolean take(Pattern pattern) {
    Matcher matcher = pattern.matcher(text).region(position, text.length());
    if (!matcher.lookingAt()) {
      return false;
    }
    position = matcher.end();
    return true;
  }

  private Span since(int start) {
    return new Span(text, origin, start, position);
  }

  private static Token operand(SyntaxNode node) {
    return new Token(Token.Kind.OPERAND, node.span(), node);
  }

  private static String reference(Parameter parameter) {
    return "${" + parameter.name() + "}";
  }
}
