package dev.sluice.formula.syntax;

import dev.sluice.failure.JobMistakes;
import dev.sluice.failure.Wording;
import dev.sluice.option.Limit;
import dev.sluice.option.Value;
import dev.sluice.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A recursive-descent parser. Each method reads one level of precedence. */
public final class Parser {
  private static final List<String> KEYWORDS =
      List.of("IF", "THEN", "ELSEIF", "ELSE", "ENDIF", "AND", "OR", "NOT", "IN");

  private static final Pattern WHEN = Pattern.compile("(?i)\\bWHEN\\b");

  private final Lexer lexer;
  private final int mostNesting = Limit.NESTING.value();
  private Token next;
  private Span previous;
  private int nesting;

  /** The last bare CASE. It is a column's name, unless the formula does not parse that way. */
  private @Nullable Span caseWord;

  private Parser(Lexer lexer) {
    this.lexer = lexer;
    this.next = lexer.next();
    this.previous = next.span();
  }

  /** Reads the whole text, or throws its first mistake as {@link JobMistakes}. */
  public static SyntaxNode parse(Value.Scalar source) {
    Parser parser = new Parser(new Lexer(source));
    SyntaxNode root = parser.logical();
    if (parser.next.kind() != Token.Kind.END) {
      throw parser.unexpected("an operator");
    }
    return root;
  }

  private SyntaxNode logical() {
    Span start = next.span();
    SyntaxNode first = equality();
    Operator joiner = take(Operator.AND, Operator.OR);
    if (joiner == null) {
      return first;
    }
    List<SyntaxNode> operands = new ArrayList<>(List.of(first));
    do {
      operands.add(equality());
    } while (take(joiner) != null);
    if (take(Operator.AND, Operator.OR) != null) {
      throw previous.mistake(
          "AND and OR are mixed, so brackets must say which comes first,"
              + " as in (a AND b) OR c, or a AND (b OR c)");
    }
    return new SyntaxNode.Logical(since(start), joiner, List.copyOf(operands));
  }

  private SyntaxNode equality() {
    return comparison(this::ordering, Operator.EQUAL, Operator.NOT_EQUAL);
  }

  private SyntaxNode ordering() {
    return comparison(
        this::membership,
        Operator.LESS,
        Operator.LESS_OR_EQUAL,
        Operator.GREATER,
        Operator.GREATER_OR_EQUAL);
  }

  private SyntaxNode comparison(Supplier<SyntaxNode> operand, Operator... operators) {
    Span start = next.span();
    SyntaxNode left = operand.get();
    Operator operator = take(operators);
    if (operator == null) {
      return left;
    }
    SyntaxNode right = operand.get();
    if (take(operators) != null) {
      throw previous.mistake("comparisons cannot be chained; join them with AND, or use Between");
    }
    return new SyntaxNode.Comparison(since(start), left, operator, right, /* isSql= */ false);
  }

  private SyntaxNode membership() {
    Span start = next.span();
    SyntaxNode subject = sum();
    boolean negated = take("NOT");
    if (!negated && !next.is("IN")) {
      return subject;
    }
    expect("IN");
    expect("(");
    List<SyntaxNode> candidates = listUntilBracket();
    SyntaxNode in = new SyntaxNode.In(since(start), subject, candidates, /* isSql= */ false);
    return negated ? new SyntaxNode.Not(in.span(), in) : in;
  }

  private SyntaxNode sum() {
    return arithmetic(this::product, Operator.PLUS, Operator.MINUS);
  }

  private SyntaxNode product() {
    return arithmetic(this::prefixed, Operator.TIMES, Operator.DIVIDE);
  }

  private SyntaxNode arithmetic(Supplier<SyntaxNode> operand, Operator... allowed) {
    Span start = next.span();
    List<SyntaxNode> operands = new ArrayList<>(List.of(operand.get()));
    List<Operator> operators = new ArrayList<>();
    for (Operator operator = take(allowed); operator != null; operator = take(allowed)) {
      operators.add(operator);
      operands.add(operand.get());
    }
    return operators.isEmpty()
        ? operands.get(0)
        : new SyntaxNode.Arithmetic(since(start), List.copyOf(operands), List.copyOf(operators));
  }

  private SyntaxNode prefixed() {
    Span start = next.span();
    if (take("-")) {
      SyntaxNode operand = nested(this::prefixed);
      return new SyntaxNode.Negation(since(start), operand);
    }
    if (take("NOT") || take("!")) {
      SyntaxNode operand = nested(this::equality);
      return new SyntaxNode.Not(since(start), operand);
    }
    return primary();
  }

  private SyntaxNode primary() {
    Token token = next;
    SyntaxNode operand = token.operand();
    if (operand != null) {
      advance();
      return operand;
    }
    if (take("(")) {
      SyntaxNode inner = nested(this::logical);
      expect(")");
      return inner;
    }
    if (take("IF")) {
      return nested(() -> conditional(token.span()));
    }
    if (token.kind() != Token.Kind.WORD || KEYWORDS.stream().anyMatch(token::is)) {
      throw unexpected("a value");
    }
    advance();
    return named(token);
  }

  private SyntaxNode named(Token word) {
    Span span = word.span();
    if (word.is("CASE")) {
      caseWord = span;
    }
    if (take("(")) {
      List<SyntaxNode> arguments = take(")") ? List.of() : listUntilBracket();
      return new SyntaxNode.Call(since(span), span.text(), arguments);
    }
    if (word.is("NULL")) {
      return new SyntaxNode.Call(span, span.text(), List.of());
    }
    return word.is("TRUE") || word.is("FALSE")
        ? new SyntaxNode.Literal(span, Type.BOOLEAN, word.is("TRUE"))
        : new SyntaxNode.ColumnReference(span, span.text());
  }

  private SyntaxNode conditional(Span start) {
    List<SyntaxNode> conditions = new ArrayList<>();
    List<SyntaxNode> results = new ArrayList<>();
    do {
      conditions.add(logical());
      if (next.is(",")) {
        throw next.span().mistake("IF takes THEN, ELSE and ENDIF; with commas, use IIF(c, a, b)");
      }
      expect("THEN");
      results.add(logical());
    } while (take("ELSEIF"));
    expect("ELSE");
    results.add(logical());
    expect("ENDIF");
    return new SyntaxNode.If(since(start), List.copyOf(conditions), List.copyOf(results));
  }

  private List<SyntaxNode> listUntilBracket() {
    List<SyntaxNode> items = new ArrayList<>();
    do {
      items.add(nested(this::logical));
    } while (take(","));
    if (!take(")")) {
      throw unexpected("a comma or )");
    }
    return List.copyOf(items);
  }

  private SyntaxNode nested(Supplier<SyntaxNode> inner) {
    if (++nesting > mostNesting) {
      throw previous.mistake("the formula is nested too deeply: " + Limit.NESTING);
    }
    SyntaxNode node = inner.get();
    nesting--;
    return node;
  }

  private @Nullable Operator take(Operator... operators) {
    for (Operator operator : operators) {
      if (operator.isSpelledBy(next)) {
        advance();
        return operator;
      }
    }
    return null;
  }

  private boolean take(String spelling) {
    boolean found = next.is(spelling);
    if (found) {
      advance();
    }
    return found;
  }

  private void expect(String spelling) {
    if (!take(spelling)) {
      throw unexpected(spelling);
    }
  }

  private void advance() {
    previous = next.span();
    next = lexer.next();
  }

  private Span since(Span start) {
    return start.through(previous);
  }

  private JobMistakes unexpected(String expected) {
    if (caseWord != null && WHEN.matcher(caseWord.formula()).find(caseWord.end())) {
      return caseWord.mistake(
          "a formula has no CASE; write IF a = 1 THEN x ELSEIF a = 2 THEN y ELSE z ENDIF");
    }
    return next.span().mistake("expected " + expected + ", not " + next.description() + advice());
  }

  private String advice() {
    if (next.is("IS")) {
      return "; to test for null, use IsNull(x)";
    }
    if (next.is("*") && previous.text().equals("(")) {
      return "; to count rows, use Count() in a summarize step";
    }
    if (next.is("LIKE")) {
      return "; use Contains, StartsWith, EndsWith or REGEX_Match";
    }
    if (next.is("BETWEEN")) {
      return "; use Between(x, low, high)";
    }
    if (isQuoted(previous) && isQuoted(next.span())) {
      return "; join texts with +, and put the other kind of quote around text that holds one";
    }
    boolean followsName = previous.text().matches("[\\p{L}_].*") && !previous.equals(next.span());
    return followsName && next.kind() == Token.Kind.WORD && KEYWORDS.stream().noneMatch(next::is)
        ? "; a column name that holds spaces needs square brackets, as in ["
            + Wording.printable(previous.through(next.span()).text())
            + "]"
        : "";
  }

  private static boolean isQuoted(Span span) {
    return span.text().startsWith("'") || span.text().startsWith("\"");
  }
}
