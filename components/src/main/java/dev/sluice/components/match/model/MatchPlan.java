package dev.sluice.components.match.model;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a job says about its match, before any value has been seen.
 *
 * @param links whether two tables are linked, so that only pairs across them count
 */
public record MatchPlan(List<Field> fields, boolean links) implements Serializable {
  /** One field of an entry's record. Its kind is found from its values if it has none. */
  public record Field(String name, @Nullable ContentKind kind) implements Serializable {}
}
