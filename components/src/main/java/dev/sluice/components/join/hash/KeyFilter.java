package dev.sluice.components.join.hash;

import static java.util.Objects.requireNonNull;

import dev.sluice.batch.LongVector;
import dev.sluice.batch.Selection;
import dev.sluice.batch.Vector;
import dev.sluice.components.join.pairing.JoinKey;
import dev.sluice.runtime.hash.GroupTable;
import dev.sluice.runtime.scan.Backoff;
import dev.sluice.step.ScanFilter;
import dev.sluice.step.ValueRange;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The keys of a build side, as a filter on the scan of the probe side. */
final class KeyFilter implements ScanFilter {
  private final Backoff backoff = new Backoff();
  private final List<Integer> columns;
  private @Nullable Keys keys;

  private record Keys(JoinTable table, GroupTable.Finder finder) {}

  KeyFilter(JoinTable table, GroupTable.Finder finder, List<Integer> columns) {
    this.keys = new Keys(table, finder);
    this.columns = columns;
  }

  /** Lets go of the table after the scan, since its source may keep this filter for longer. */
  void release() {
    keys = null;
  }

  @Override
  public List<Integer> columns() {
    return columns;
  }

  @Override
  public boolean mayMatch(List<ValueRange> ranges) {
    JoinTable table = requireNonNull(keys).table;
    for (int part = 0; part < ranges.size(); part++) {
      ValueRange range = ranges.get(part);
      if (!range.mayHaveValues()
          || (range.bounds().orElse(null) instanceof LongVector bounds
              && !table.span(part).overlaps(bounds.values()[0], bounds.values()[1]))) {
        return false;
      }
    }
    return table.rowsByKey().keyCount() > 0;
  }

  @Override
  public boolean mayMatch(Vector[] values, Selection rows) {
    return backoff.mayMatch(() -> anyMatch(values, JoinKey.complete(values, rows)));
  }

  private boolean anyMatch(Vector[] values, Selection rows) {
    return !GroupTable.found(requireNonNull(keys).finder.find(values, rows), rows).isEmpty();
  }
}
