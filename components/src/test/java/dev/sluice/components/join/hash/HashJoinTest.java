package dev.sluice.components.join.hash;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.batch.Batch;
import dev.sluice.batch.Segment;
import dev.sluice.batch.Selection;
import dev.sluice.batch.Values;
import dev.sluice.batch.Vector;
import dev.sluice.components.join.pairing.KeyPair;
import dev.sluice.components.join.pairing.Side;
import dev.sluice.step.ScanFilter;
import dev.sluice.step.ValueRange;
import dev.sluice.step.Workspace;
import dev.sluice.type.Column;
import dev.sluice.type.Schema;
import dev.sluice.type.Type;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Compares the hash join with a map of lists, on keys that suit each index or none. */
class HashJoinTest {
  private static final int ROWS = 6000;
  private static final Schema SCHEMA =
      Schema.of(new Column("key", Type.INT64), new Column("row", Type.INT64));

  private final AtomicInteger files = new AtomicInteger();
  @TempDir Path folder;

  enum Keys {
    EVERY_NUMBER,
    GAPS,
    REPEATS_AND_NULLS,
    SCATTERED,
    AT_THE_TOP,
    AT_BOTH_ENDS,
    ONE_HEAVY;

    @Nullable Long of(int row, Random random) {
      return switch (this) {
        case EVERY_NUMBER -> Long.valueOf(row * 7L % ROWS - 100);
        case GAPS -> Long.valueOf(row * 31L + random.nextInt(31));
        case REPEATS_AND_NULLS -> row % 9 == 0 ? null : Long.valueOf(random.nextInt(ROWS));
        case SCATTERED -> Long.valueOf((long) random.nextInt(ROWS) << 40);
        case AT_THE_TOP -> Long.valueOf(Long.MAX_VALUE - row);
        case AT_BOTH_ENDS -> Long.valueOf(Long.MAX_VALUE - ROWS / 2 + row);
        case ONE_HEAVY -> Long.valueOf(row % 10 == 0 ? row : -7);
      };
    }
  }

  /** What a join finds, by the rows' numbers, with -1 for no row. */
  private static final class Found implements Matches {
    final List<List<Long>> rows = new ArrayList<>();

    @Override
    public boolean wantsPairs() {
      return true;
    }

    @Override
    public void pairs(Vector[] probe, Vector[] build, Selection selected) {
      add(selected, probe[1], build[1]);
    }

    @Override
    public void probed(Batch batch, Selection matched) {
      add(batch.rows().without(matched), batch.column(1), Values.constant(Type.INT64, -1L));
    }

    @Override
    public boolean wantsBuildRows() {
      return true;
    }

    @Override
    public void unmatchedBuild(Vector[] columns, Selection selected) {
      add(selected, Values.constant(Type.INT64, -1L), columns[1]);
    }

    private void add(Selection selected, Vector probe, Vector build) {
      for (int i = 0; i < selected.size(); i++) {
        int slot = selected.slots()[i];
        rows.add(List.of(probe.asLongs().values()[slot], build.asLongs().values()[slot]));
      }
    }
  }

  @ParameterizedTest
  @EnumSource(Keys.class)
  void findsEveryPairAndUnmatchedRowInAnyMemory(Keys keys) throws IOException {
    Random random = new Random(keys.ordinal());
    List<@Nullable Long> built = column(keys, random);
    List<@Nullable Long> probed = new ArrayList<>(Arrays.asList(null, Long.MIN_VALUE, -7L, -7L));
    for (int row = 0; row < ROWS; row++) {
      Long near = built.get(random.nextInt(ROWS));
      probed.add(near == null || near == -7 ? null : Long.valueOf(near + random.nextInt(3) - 1));
    }

    for (long memory : new long[] {1 << 30, 100 << 10, 4 << 10}) {
      try (Workspace workspace = workspace(memory);
          BuildSide build = buildOn(built, workspace)) {
        // The second finds the same, since probing leaves a shared side as it was.
        for (int subtask = 0; subtask < 2; subtask++) {
          Found found = new Found();
          HashJoin join = build.join(layout(), found, workspace);
          for (Batch batch : batches(probed)) {
            join.probe(batch);
          }
          join.finish();
          join.close();
          assertThat(sorted(found.rows)).isEqualTo(sorted(expected(probed, built)));
        }
        assertThat(files.get() > 0).isEqualTo(memory < 1 << 30);
      }
    }
    assertThat(folder).isEmptyDirectory();
  }

  @ParameterizedTest
  @EnumSource(Keys.class)
  void itsFilterPassesEveryKey(Keys keys) {
    List<@Nullable Long> built = column(keys, new Random(keys.ordinal()));
    ScanFilter filter = filterOf(built);

    for (Long key : built.stream().filter(Objects::nonNull).toList()) {
      assertThat(filter.mayMatch(range(key, key))).isTrue();
      assertThat(filter.mayMatch(new Vector[] {longs(List.of(key))}, Selection.first(1))).isTrue();
    }
  }

  @Test
  void itsFilterStopsWhatLiesOutsideOrBetweenTheKeys() {
    ScanFilter filter = filterOf(List.of(10L, 5_000_000L));

    assertThat(filter.mayMatch(range(Long.MIN_VALUE, 9))).isFalse();
    assertThat(filter.mayMatch(range(100_000, 4_000_000))).isFalse();
    assertThat(filter.mayMatch(range(Long.MIN_VALUE, Long.MAX_VALUE))).isTrue();
    assertThat(filter.mayMatch(List.of(ValueRange.UNKNOWN))).isTrue();
    assertThat(
            filter.mayMatch(new Vector[] {longs(Arrays.asList(9L, null, 11L))}, Selection.first(3)))
        .isFalse();
    assertThat(filterOf(List.of()).mayMatch(List.of(ValueRange.UNKNOWN))).isFalse();
  }

  private static List<List<Long>> expected(
      List<? extends @Nullable Long> probed, List<? extends @Nullable Long> built) {
    Map<Long, List<Long>> rowsByKey = new HashMap<>();
    Set<Long> unmatched = new HashSet<>();
    for (int row = 0; row < built.size(); row++) {
      unmatched.add((long) row);
      if (built.get(row) != null) {
        rowsByKey.computeIfAbsent(built.get(row), key -> new ArrayList<>()).add((long) row);
      }
    }
    List<List<Long>> rows = new ArrayList<>();
    for (int row = 0; row < probed.size(); row++) {
      for (long partner : rowsByKey.getOrDefault(probed.get(row), List.of(-1L))) {
        rows.add(List.of((long) row, partner));
        unmatched.remove(partner);
      }
    }
    unmatched.forEach(row -> rows.add(List.of(-1L, row)));
    return rows;
  }

  private static long[] sorted(List<List<Long>> rows) {
    return rows.stream().mapToLong(row -> row.get(0) * 2 * ROWS + row.get(1)).sorted().toArray();
  }

  private ScanFilter filterOf(List<? extends @Nullable Long> keys) {
    Workspace workspace = workspace(1 << 30);
    return buildOn(keys, workspace)
        .join(layout(), new Found(), workspace)
        .keyFilter()
        .orElseThrow();
  }

  private Workspace workspace(long memory) {
    return Workspace.of(memory, () -> folder.resolve("spill-" + files.incrementAndGet()));
  }

  private static BuildSide buildOn(List<? extends @Nullable Long> keys, Workspace workspace) {
    BuildSide build = new BuildSide(layout(), workspace);
    batches(keys).forEach(build::add);
    build.complete();
    return build;
  }

  private static SideLayout layout() {
    KeyPair key = new KeyPair(0, 0, Type.INT64, true, false);
    return new SideLayout(
        KeyPair.keyOf(List.of(key), Side.LEFT, SCHEMA), SCHEMA.all(), SCHEMA.all());
  }

  private static List<@Nullable Long> column(Keys keys, Random random) {
    List<@Nullable Long> column = new ArrayList<>();
    IntStream.range(0, ROWS).forEach(row -> column.add(keys.of(row, random)));
    return column;
  }

  private static List<Batch> batches(List<? extends @Nullable Long> keys) {
    List<Batch> batches = new ArrayList<>();
    for (int first = 0; first < keys.size(); first += 1500) {
      int end = Math.min(keys.size(), first + 1500);
      Vector[] columns = {
        longs(keys.subList(first, end)), longs(LongStream.range(first, end).boxed().toList())
      };
      batches.add(Batch.of(columns, end - first, Segment.START, first));
    }
    return batches;
  }

  private static List<ValueRange> range(long least, long most) {
    return List.of(new ValueRange(Optional.of(longs(List.of(least, most))), false, true));
  }

  private static Vector longs(List<? extends @Nullable Long> values) {
    return Values.vectorOf(Type.INT64, values);
  }
}
