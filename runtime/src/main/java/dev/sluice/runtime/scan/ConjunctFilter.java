package dev.sluice.runtime.scan;

import dev.sluice.batch.Selection;
import dev.sluice.batch.Vector;
import dev.sluice.step.Conjunct;
import dev.sluice.step.ScanFilter;
import dev.sluice.step.ValueRange;
import dev.sluice.type.Schema;
import java.util.List;

/** Lets a source skip the rows that fail one of a filter's tests. */
public final class ConjunctFilter implements ScanFilter {

  private final Conjunct conjunct;
  private final Schema schema;
  private final Backoff backoff = new Backoff();

  /** The schema is that of the filter's input. */
  public ConjunctFilter(Conjunct conjunct, Schema schema) {
    this.conjunct = conjunct;
    this.schema = schema;
  }

  @Override
  public List<Integer> columns() {
    return conjunct.columns();
  }

  @Override
  public boolean mayMatch(List<ValueRange> ranges) {
    return new Pruning(schema, column -> ranges.get(columns().indexOf(column)))
        .mayBe(true, conjunct.condition());
  }

  @Override
  public boolean mayMatch(Vector[] values, Selection rows) {
    return backoff.mayMatch(() -> !conjunct.passing(values, rows).isEmpty());
  }
}
