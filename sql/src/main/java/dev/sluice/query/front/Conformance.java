package dev.sluice.query.front;

import org.apache.calcite.sql.validate.SqlConformanceEnum;
import org.apache.calcite.sql.validate.SqlDelegatingConformance;

/** The standard, with the liberties that most databases take. */
final class Conformance extends SqlDelegatingConformance {
  static final Conformance INSTANCE = new Conformance();

  private Conformance() {
    super(SqlConformanceEnum.LENIENT);
  }

  @Override
  public boolean isNonStrictGroupBy() {
    return false;
  }

  @Override
  public SelectAliasLookup isSelectAlias() {
    return SelectAliasLookup.UNSUPPORTED;
  }

  @Override
  public boolean allowGeometry() {
    return false;
  }
}
