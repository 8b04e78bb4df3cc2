package dev.sluice.query.front;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import org.apache.commons.lang3.StringUtils;

/**
 * A query that names files where tables stand, as in {@code FROM 'orders.csv'}.
 *
 * @param query with a table's name in the place of each
 * @param files by those names, which are made from the files' own
 */
public record FileTables(String query, Map<String, String> files) {
  public static FileTables in(String written) {
    List<MatchResult> tokens = QueryText.LEXICON.tokens().matcher(written).results().toList();
    Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    Map<String, String> names = new LinkedHashMap<>();
    List<MatchResult> code = tokens.stream().filter(token -> token.group(1) == null).toList();
    for (int at = 2; at < code.size(); at++) {
      if (code.get(at).group().equals("(") && code.get(at - 1).group().equalsIgnoreCase("AS")) {
        taken.add(StringUtils.strip(code.get(at - 2).group(), "\"`"));
      }
    }
    StringBuilder query = new StringBuilder();
    int copied = 0;
    for (MatchResult file : inPlaceOfTables(code)) {
      String path = file.group().substring(1, file.group().length() - 1).replace("''", "'");
      String name = names.computeIfAbsent(path, unused -> nameFor(path, taken));
      query
          .append(written, copied, file.start())
          .append(StringUtils.rightPad('"' + name + '"', file.group().length()));
      copied = file.end();
    }
    Map<String, String> files = new LinkedHashMap<>();
    names.forEach((path, name) -> files.put(name, path));
    return new FileTables(query.append(written, copied, written.length()).toString(), files);
  }

  /**
   * The texts that follow the {@code FROM} of a {@code SELECT}, or a comma or a {@code JOIN} in its
   * clause.
   */
  private static List<MatchResult> inPlaceOfTables(List<MatchResult> code) {
    List<MatchResult> found = new ArrayList<>();
    Deque<String> clauses = new ArrayDeque<>(List.of(""));
    String previous = "";
    for (MatchResult token : code) {
      String word = token.group().toUpperCase(Locale.ROOT);
      boolean expectsTable = clauses.element().equals("FROM") && previous.matches("FROM|JOIN|[,(]");
      if (word.equals("(")) {
        clauses.push(expectsTable ? "FROM" : "");
      } else if (word.equals(")") && clauses.size() > 1) {
        clauses.pop();
      } else if (word.matches("SELECT|WHERE|GROUP|HAVING|WINDOW|QUALIFY|ORDER|VALUES")
          || (word.equals("FROM")
              && clauses.element().equals("SELECT")
              && !previous.equals("DISTINCT"))) {
        clauses.pop();
        clauses.push(word);
      } else if (expectsTable && word.length() > 1 && word.startsWith("'")) {
        found.add(token);
      }
      previous = word.equals("FROM") && previous.equals("DISTINCT") ? "" : word;
    }
    return found;
  }

  private static String nameFor(String path, Set<String> taken) {
    String stem = StringUtils.substringBefore(StringUtils.substringAfterLast("/" + path, "/"), ".");
    String base = stem.matches("[A-Za-z][\\w-]*") ? stem : "file";
    String name = base;
    for (int number = 2; !taken.add(name); number++) {
      name = base + number;
    }
    return name;
  }
}
