package dev.sluice.components.match.model;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What was learnt about an input: how to weigh a pair of entries, and which pairs to try. */
public final class MatchModel implements Serializable {
  /** In an input of up to so many entries, all pairs are compared. */
  static final int SMALL_INPUT = 1200;

  /** Otherwise they are in a block of up to so many. */
  static final int WHOLE_BLOCK = 100;

  /** Past those, an entry is compared with so many that precede it. */
  public static final int NEIGHBOURS = 16;

  final MatchPlan plan;
  final List<Vocabulary> columns;

  /** There are none if there were too few entries to learn from. */
  final @Nullable Weights weights;

  final List<BlockingRule> rules;
  final long entries;

  MatchModel(
      MatchPlan plan,
      List<Vocabulary> columns,
      @Nullable Weights weights,
      List<BlockingRule> rules,
      long entries) {
    this.plan = plan;
    this.columns = columns;
    this.weights = weights;
    this.rules = rules;
    this.entries = entries;
  }

  /** The comparisons for each entry of a block. */
  static double pairsPerEntry(double size) {
    double whole = Math.min(size, WHOLE_BLOCK);
    return size == 0 ? 0 : (whole * whole / 2 + (size - whole) * NEIGHBOURS) / size;
  }

  public MatchPlan plan() {
    return plan;
  }

  public boolean isLearnt() {
    return weights != null;
  }

  /** The size of the largest block in which all pairs are compared. */
  public int wholeBlock() {
    return entries <= SMALL_INPUT ? SMALL_INPUT : WHOLE_BLOCK;
  }

  public int ruleCount() {
    return rules.size();
  }

  /** An entry's block under a rule, or 0 if it is in none. */
  public long blockOf(MatchEntry entry, int rule) {
    return rules.get(rule).keyOf(entry, columns, rule);
  }

  /** Its place in that block. */
  public int placeOf(MatchEntry entry, int rule) {
    return entry.value(rules.get(rule).order()).head();
  }
}
