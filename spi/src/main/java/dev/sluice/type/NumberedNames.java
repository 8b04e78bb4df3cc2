package dev.sluice.type;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Column names that are told apart as Alteryx does it, so that imported jobs find them. */
public final class NumberedNames {
  private NumberedNames() {}

  /**
   * The names as they are written, but for repeats, whatever their case. Among 4 names, a blank one
   * is {@code Field_5}.
   */
  public static List<String> of(List<? extends @Nullable String> written) {
    Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    List<String> names = new ArrayList<>();
    for (String name : written) {
      String free =
          free(
              name == null || name.isBlank() ? "Field_" + (written.size() + 1) : name,
              taken::contains);
      taken.add(free);
      names.add(free);
    }
    return names;
  }

  /**
   * The first that is not taken of {@code a}, {@code a2}, {@code a3}, or {@code a1}, {@code a1_2}.
   */
  public static String free(String wanted, Predicate<String> isTaken) {
    String name = wanted;
    while (isTaken.test(name)) {
      int last = name.length() - 1;
      if (name.matches("(?s).*\\D[2-8]")) {
        name = name.substring(0, last) + (char) (name.charAt(last) + 1);
      } else {
        name += name.matches("(?s).*\\d") ? "_2" : "2";
      }
    }
    return name;
  }
}
