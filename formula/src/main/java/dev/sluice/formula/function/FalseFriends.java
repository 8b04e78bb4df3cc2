package dev.sluice.formula.function;

import dev.sluice.failure.Wording;
import dev.sluice.formula.syntax.SyntaxNode;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A lint on function calls. It refuses calls that mean something else in SQL or a spreadsheet, and
 * would give a wrong result here. It reads only the syntax, so they show even where the columns are
 * not known yet.
 */
final class FalseFriends {
  /** Likelier as a count of decimals than as a multiple, which 1 and 5 are not. */
  private static final Set<Long> DIGIT_COUNTS = Set.of(2L, 3L, 4L, 6L, 7L, 8L, 9L);

  private FalseFriends() {}

  /** Throws the mistake of a call to the function that has this name, if there is one. */
  static void check(String function, SyntaxNode.Call call) {
    int count = call.arguments().size();
    switch (function) {
      case "Min", "Max", "Average", "AverageNonNull", "Median" -> {
        if (count == 1) {
          throw call.mistake(
              function
                  + " of one value is that value, since a formula sees one row; for that of a"
                  + " whole column, use it in a summarize step, and append the result");
        }
      }
      case "Round" -> {
        if (count == 2) {
          checkMultiple(call.arguments());
        }
      }
      case "Substring" -> checkPosition(function, call, 1, "use Right for the last characters");
      case "GetWord" -> checkPosition(function, call, 1, "the last is at CountWords(text) - 1");
      case "GetPart" -> checkPosition(function, call, 2, "use REGEX_Replace for the last part");
      case "REGEX_Match", "REGEX_CountMatches" -> checkCase(function, call, 2);
      case "REGEX_Replace" -> checkCase(function, call, 3);
      default -> {}
    }
  }

  private static void checkMultiple(List<SyntaxNode> arguments) {
    SyntaxNode given = arguments.get(1);
    SyntaxNode size = given instanceof SyntaxNode.Negation negation ? negation.operand() : given;
    boolean isNegative = given instanceof SyntaxNode.Negation;
    if (size instanceof SyntaxNode.Literal literal
        && literal.value() instanceof Long number
        && (DIGIT_COUNTS.contains(number) || (isNegative && number == 1))) {
      int decimals = isNegative ? -number.intValue() : number.intValue();
      throw given.mistake(
          """
          Round takes a multiple, and not a count of decimals; for %d decimals write %s, or \
          for multiples of %d write %d.0\
          """
              .formatted(
                  decimals, BigDecimal.valueOf(1, decimals).toPlainString(), number, number));
    }
  }

  private static void checkPosition(
      String function, SyntaxNode.Call call, int index, String advice) {
    List<SyntaxNode> arguments = call.arguments();
    if (index < arguments.size()
        && !(arguments.get(0) instanceof SyntaxNode.Literal)
        && arguments.get(index) instanceof SyntaxNode.Negation negation
        && negation.operand() instanceof SyntaxNode.Literal) {
      throw negation.mistake(function + " does not count from the end; " + advice);
    }
  }

  private static void checkCase(String function, SyntaxNode.Call call, int countWithoutCase) {
    if (call.arguments().size() == countWithoutCase
        && call.arguments().get(1) instanceof SyntaxNode.Literal literal
        && literal.value() instanceof String pattern) {
      Optional<String> range = OneCaseRanges.firstIn(pattern);
      if (range.isPresent()) {
        throw literal.mistake(
            """
            %s ignores case, so %s stands for capital and small letters alike; add the \
            argument ignoreCase: 0 to respect case, or 1 to ignore it\
            """
                .formatted(function, Wording.quote(range.get())));
      }
    }
  }
}
