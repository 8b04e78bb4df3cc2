package dev.sluice.query.front;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.util.SqlBasicVisitor;
import org.apache.commons.lang3.StringUtils;

/**
 * Rewrites what Calcite's grammar would misread, in as many characters.
 *
 * <p>It lets {@code ::} cast everything to its left, so a cast becomes a subscript, which binds
 * tightly: {@code x::int} is {@code x[0]}, with the number of its type. It also reserves words that
 * are common names, so such a word is disguised by another first letter.
 */
final class Respelling {
  private static final String TYPE =
      "\\w+(?: +(?:precision|varying))?(?: *\\([\\d, ]+\\))?(?: +with(?:out)? +(?:local +)?time"
          + " +zone)?";
  private static final String NAMES =
      "(?:date|time|timestamp)\\b(?!\\s*(?:['(?]|with\\b|without\\b|zone\\b))|uuid(?=\\s*\\()|date_trunc(?=\\s*\\(\\s*')";
  private static final Pattern MISREAD =
      Pattern.compile(
          "(?i)::\\s?(?<type>%s)|(?<name>%s)|%s".formatted(TYPE, NAMES, QueryText.LEXICON.tokens()),
          QueryText.LEXICON.tokens().flags());

  /** Takes a Latin letter to one of another script. */
  private static final int DISGUISE = 0x1000;

  private static final Pattern DISGUISED =
      Pattern.compile(
          "(?i)[\\u1044\\u1054\\u1055\\u1064\\u1074\\u1075](ate|ime|imestamp|uid|ate_trunc)");

  private final List<String> types = new ArrayList<>();

  /** A subscript of the query's own is blanked out to a character that the grammar refuses. */
  String apply(String query) {
    return MISREAD.matcher(query).replaceAll(found -> Matcher.quoteReplacement(respelled(found)));
  }

  private String respelled(MatchResult found) {
    String token = found.group();
    String type = found.group(1);
    if (type != null) {
      if (!types.contains(type)) {
        types.add(type);
      }
      return StringUtils.rightPad("[" + types.indexOf(type) + "]", token.length());
    }
    if (found.group(2) != null) {
      return (char) (token.charAt(0) + DISGUISE) + token.substring(1);
    }
    return token.equals("[") ? "#" : token;
  }

  String type(int number) {
    return types.get(number);
  }

  /** A name as it was written. */
  static String restored(String name) {
    return DISGUISED.matcher(name).matches()
        ? (char) (name.charAt(0) - DISGUISE) + name.substring(1)
        : name;
  }

  /** Restores all names of columns and tables. */
  static void restoreIn(SqlNode query) {
    query.accept(
        new SqlBasicVisitor<Void>() {
          @Override
          public Void visit(SqlIdentifier name) {
            List<String> parts = name.names.stream().map(Respelling::restored).toList();
            if (!parts.equals(name.names)) {
              name.setNames(parts, null);
            }
            return null;
          }
        });
  }
}
