package dev.sluice.components.join.hash;

import dev.sluice.batch.Batch;
import dev.sluice.formula.bound.Expression;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The range of each row of one side of a join. Two rows can match only if each starts no later than
 * the other ends. An end that is left out is open.
 *
 * @param asPair puts the side's columns where the expressions read them
 */
public record Interval(
    @Nullable Expression start, @Nullable Expression end, UnaryOperator<Batch> asPair) {}
