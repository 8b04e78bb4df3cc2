package dev.sluice.components.match;

import dev.sluice.components.match.model.ContentKind;
import dev.sluice.components.match.model.MatchPlan;
import dev.sluice.failure.Mistakes;
import dev.sluice.option.ColumnName;
import dev.sluice.option.Options;
import dev.sluice.option.Syntax;
import dev.sluice.option.Value;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The columns that {@code fuzzy-match} compares.
 *
 * @param measures by the columns' indexes, for those that the job gives one
 */
record MatchColumns(List<ColumnName> names, Map<Integer, Measure> measures)
    implements Serializable {
  @Syntax("list of columns or {column: measure} pairs")
  static MatchColumns parse(Value value) {
    List<ColumnName> names = new ArrayList<>();
    Map<Integer, Measure> measures = new HashMap<>();
    Mistakes mistakes = new Mistakes();
    for (Value item : value.asItems()) {
      if (item instanceof Value.Mapping pairs) {
        for (Value.Entry pair : pairs.entries()) {
          mistakes
              .attempt(() -> Options.read(pair.value(), Measure.class))
              .ifPresent(measure -> measures.put(names.size(), measure));
          names.add(ColumnName.parse(pair.key()));
        }
      } else {
        names.add(ColumnName.parse(item));
      }
    }
    mistakes.throwIfAny();
    if (names.isEmpty()) {
      throw value.mistake("columns needs a column to compare, as in [name, street]");
    }
    return new MatchColumns(names, measures);
  }

  MatchRule meanRule(double threshold) {
    return new MatchRule(
        IntStream.range(0, names.size())
            .mapToObj(column -> measures.getOrDefault(column, Measure.JARO_WINKLER))
            .toList(),
        threshold);
  }

  /** A column on its own is taken as its first word and the rest, so that chance can be judged. */
  List<MatchPlan.Field> fields() {
    if (names.size() == 1) {
      String name = names.get(0).name();
      return List.of(
          new MatchPlan.Field(name + ", first word", kindOf(0)),
          new MatchPlan.Field(name + ", the rest", kindOf(0)));
    }
    return IntStream.range(0, names.size())
        .mapToObj(column -> new MatchPlan.Field(names.get(column).name(), kindOf(column)))
        .toList();
  }

  private @Nullable ContentKind kindOf(int column) {
    Measure measure = measures.get(column);
    return measure == null
        ? null
        : switch (measure) {
          case JARO_WINKLER -> ContentKind.WORDS;
          case LEVENSHTEIN -> ContentKind.CODE;
          case PHONETIC -> ContentKind.SOUNDS;
        };
  }
}
