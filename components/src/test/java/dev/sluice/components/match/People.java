package dev.sluice.components.match;

import static java.util.stream.Collectors.joining;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Made-up people, some of whom share a home, as lines of CSV whose first field is the truth. */
final class People {
  static final String HEADER = "person,given,family,born,street,town,zip";

  private final Random random;
  private final List<String> givenNames;
  private final List<String> familyNames;
  private final List<String> streets;
  private final List<String> towns;

  People(long seed) {
    random = new Random(seed);
    givenNames = words(400);
    familyNames = words(4000);
    streets = words(600);
    towns = words(60);
  }

  /** So many different people, each as the fields of {@link #HEADER}. */
  List<String[]> distinct(int count) {
    List<String[]> rows = new ArrayList<>();
    while (rows.size() < count) {
      String family = pick(familyNames);
      String street = random.nextInt(1, 99) + " " + pick(streets) + " road";
      String town = pick(towns);
      String zip = Integer.toString(10_007 + 1_301 * towns.indexOf(town) + 137 * random.nextInt(3));
      for (int member = random.nextInt(3); member >= 0 && rows.size() < count; member--) {
        String born = LocalDate.ofEpochDay(random.nextInt(-14_000, 14_000)).toString();
        rows.add(
            new String[] {"p" + rows.size(), pick(givenNames), family, born, street, town, zip});
      }
    }
    return rows;
  }

  /** A copy in which each value may have a typo, or be missing. */
  String[] careless(String[] person) {
    String[] copy = person.clone();
    for (int column = 1; column < copy.length; column++) {
      int dice = random.nextInt(20);
      copy[column] = dice == 0 ? "" : dice < 4 ? typo(copy[column]) : copy[column];
    }
    return copy;
  }

  String typo(String text) {
    int at = random.nextInt(text.length());
    return text.substring(0, at)
        + (Character.isDigit(text.charAt(at)) ? "7" : "q")
        + text.substring(at + 1);
  }

  /** The people, and then a careless copy of every so many. */
  List<String[]> withDuplicates(int count, int every) {
    List<String[]> rows = distinct(count);
    IntStream.range(0, count / every).forEach(index -> rows.add(careless(rows.get(index * every))));
    return rows;
  }

  static String csv(List<String[]> rows) {
    return rows.stream()
        .map(row -> String.join(",", row))
        .collect(joining("\n", HEADER + "\n", "\n"));
  }

  private List<String> words(int count) {
    return Stream.generate(
            () ->
                random
                    .ints(random.nextInt(5, 9), 'a', 'q')
                    .mapToObj(Character::toString)
                    .collect(joining()))
        .limit(count)
        .toList();
  }

  private String pick(List<String> values) {
    return values.get((int) (Math.pow(random.nextDouble(), 1.5) * values.size()));
  }
}
