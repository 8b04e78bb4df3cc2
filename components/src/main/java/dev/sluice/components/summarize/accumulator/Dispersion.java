package dev.sluice.components.summarize.accumulator;

/**
 * A measure of how far values lie from their mean.
 *
 * @param isSquared whether it is the variance, and not the standard deviation
 * @param isOfPopulation whether it divides by n, and not by the n − 1 of a sample
 */
public record Dispersion(boolean isSquared, boolean isOfPopulation) {
  int fewestValues() {
    return isOfPopulation ? 1 : 2;
  }

  long divisor(long count) {
    return isOfPopulation ? count : count - 1;
  }

  double ofVariance(double variance) {
    return isSquared ? variance : Math.sqrt(variance);
  }
}
