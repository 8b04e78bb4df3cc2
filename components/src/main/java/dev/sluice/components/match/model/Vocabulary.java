package dev.sluice.components.match.model;

import java.io.Serializable;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;

/** What a sample says about the values of one column. */
record Vocabulary(ContentKind kind, Frequencies values, Frequencies words) implements Serializable {
  /** Counts each value and word once for each thing, however many rows spell that thing. */
  static Vocabulary of(ContentKind kind, int column, Collection<List<MatchEntry>> things) {
    LongStream.Builder values = LongStream.builder();
    LongStream.Builder words = LongStream.builder();
    Set<Long> seen = new HashSet<>();
    long present = 0;
    for (List<MatchEntry> thing : things) {
      seen.clear();
      for (MatchEntry entry : thing) {
        MatchValue value = entry.value(column);
        if (!value.isMissing() && seen.add(value.hash)) {
          values.add(value.hash);
          for (int word = 0; word < value.words(); word++) {
            if (seen.add(~value.hashOf(word))) {
              words.add(value.hashOf(word));
            }
          }
        }
      }
      present += seen.isEmpty() ? 0 : 1;
    }
    return new Vocabulary(
        kind, Frequencies.of(values.build(), present), Frequencies.of(words.build(), present));
  }

  /** A value that the sample lacks is still common if all of its words are. */
  double bitsOf(MatchValue value) {
    double bits = values.bitsOf(value.hash);
    if (bits < values.rareBits() || value.words() < 2) {
      return bits;
    }
    double sum = 0;
    for (int word = 0; word < value.words() && sum < bits; word++) {
      sum += words.bitsOf(value.hashOf(word));
    }
    return Math.min(bits, sum);
  }
}
