package dev.sluice.benchmarks;

import java.io.IOException;
import java.io.Writer;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/**
 * Writes made-up people with known duplicates: the column {@code person} is the truth.
 *
 * <p>One row in five repeats an earlier person. Each of its values then has a typo one time in
 * five, and one in ten has moved house. Any value is missing one time in twenty. People draw on
 * common stocks of names, some far more often than others, and every third lives with the one
 * before.
 */
final class PeopleGenerator {
  private static final int GIVEN_NAMES = 2_000;
  private static final int FAMILY_NAMES = 200_000;
  private static final int STREETS = 20_000;
  private static final int TOWNS = 1_000;

  private static final String[] ONSETS = "b br ch d f g gr h j k l m n p r s st t v w".split(" ");
  private static final String[] WAYS = {"Street", "Road", "Lane", "Avenue"};
  private static final String[] VOWELS = {"a", "e", "i", "o", "u", "ei"};
  private static final String[] ENDINGS = {"", "", "", "n", "r", "l", "s"};

  private final SplittableRandom random;
  private final List<String> givenNames;
  private final List<String> familyNames;
  private final List<String> streets;
  private final List<String> towns;

  PeopleGenerator(SplittableRandom random) {
    this.random = random;
    this.givenNames = Stream.generate(() -> word(2)).limit(GIVEN_NAMES).toList();
    this.familyNames =
        Stream.generate(() -> word(2 + random.nextInt(3))).limit(FAMILY_NAMES).toList();
    this.streets = Stream.generate(() -> word(3) + " " + pick(WAYS)).limit(STREETS).toList();
    this.towns = Stream.generate(() -> word(3)).limit(TOWNS).toList();
  }

  void write(long rows, Writer out) throws IOException {
    out.write("person,given_name,family_name,birth_date,street,town,email\n");
    long people = 0;
    for (long row = 0; row < rows; row++) {
      boolean isDuplicate = people > 0 && random.nextInt(5) == 0;
      long person = isDuplicate ? random.nextLong(people) : people++;
      out.write(Long.toString(person));
      for (String value : valuesOf(person, isDuplicate && random.nextInt(10) == 0)) {
        boolean isMistyped = isDuplicate && random.nextInt(5) == 0;
        out.write("," + (random.nextInt(20) == 0 ? "" : isMistyped ? mistype(value) : value));
      }
      out.write("\n");
    }
  }

  private List<String> valuesOf(long person, boolean hasMoved) {
    var traits = new SplittableRandom(person);
    var household = new SplittableRandom(~(person % 3 == 2 ? person - 1 : person));
    String given = skewedPick(givenNames, traits);
    String family = skewedPick(familyNames, household);
    SplittableRandom home = hasMoved ? random : household;
    return List.of(
        given,
        family,
        LocalDate.ofEpochDay(traits.nextInt(-14_000, 14_000)).toString(),
        home.nextInt(1, 200) + " " + skewedPick(streets, home),
        skewedPick(towns, home),
        (traits.nextBoolean() ? given + "." + family : given + traits.nextInt(100))
                .toLowerCase(Locale.ROOT)
            + "@example"
            + traits.nextInt(20)
            + ".org");
  }

  /** Drops, adds or replaces a character, or swaps two, anywhere in the name. */
  private String mistype(String name) {
    var text = new StringBuilder(name);
    int at = random.nextInt(name.length());
    char letter =
        (char)
            (Character.isDigit(name.charAt(at))
                ? '0' + random.nextInt(10)
                : 'a' + random.nextInt(26));
    switch (random.nextInt(4)) {
      case 0 -> text.deleteCharAt(at);
      case 1 -> text.insert(at, letter);
      case 2 -> text.setCharAt(at, letter);
      default -> text.deleteCharAt(at).insert(at == 0 ? 1 : at - 1, name.charAt(at));
    }
    return text.toString();
  }

  private String word(int syllables) {
    var word = new StringBuilder();
    for (int i = 0; i < syllables; i++) {
      word.append(pick(ONSETS)).append(pick(VOWELS)).append(pick(ENDINGS));
    }
    word.setCharAt(0, Character.toUpperCase(word.charAt(0)));
    return word.toString();
  }

  private String pick(String[] values) {
    return values[random.nextInt(values.length)];
  }

  private static String skewedPick(List<String> names, SplittableRandom source) {
    double uniform = source.nextDouble();
    return names.get((int) (uniform * uniform * names.size()));
  }
}
