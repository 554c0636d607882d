package dev.poolcheck.cli.catalog;

import java.time.Duration;

/**
 * The search limits of a catalog run. The explorer and Lincheck are bounded by trial counts, not by
 * time, so that a loaded machine takes longer and reaches the same verdicts.
 *
 * @param scale the budget, as a multiple of the default one
 */
record CatalogLimits(double scale) {
  static CatalogLimits forBudget(Duration budget) {
    return new CatalogLimits((double) budget.toMillis() / CatalogRun.DEFAULT_BUDGET.toMillis());
  }

  /** The search for a flaw stops at its finding, so a small budget does not lower this limit. */
  long getMaxTrialsToFindFlaw() {
    return Math.max(50_000, scaleCount(50_000));
  }

  /**
   * Returns the trial count for a fix, if the flaw occurs once in {@code trialsPerViolation}
   * trials.
   */
  long getTrialsToCheckFix(long trialsPerViolation) {
    return Math.min(
        getMaxTrialsToFindFlaw(),
        Math.max(10 * trialsPerViolation, scaleCount(Math.max(300, 10 * trialsPerViolation))));
  }

  /** Returns the trial count per scenario in the {@link FullPoolCheck} of a repaired pool. */
  long getTrialsPerRepairedScenario() {
    return scaleCount(60);
  }

  long getTrialsPerPublishedScenario() {
    return scaleCount(20);
  }

  /** Returns the trial count for a scenario whose outcome depends on the schedule. */
  long getTrialsPerRacyScenario() {
    return scaleCount(100);
  }

  int getLincheckDepth() {
    return (int) Math.min(1000, scaleCount(1));
  }

  /** Returns the jcstress budget for {@code jobCount} pairs of pool and scenario. */
  Duration getStressTime(int jobCount) {
    return Duration.ofMillis(3000 + scaleCount(Math.min(42_000, 1000L * jobCount)));
  }

  /** Returns true if the budget allows jcstress's full set of compiler modes and JVM flags. */
  boolean isDeep() {
    return scale >= 5;
  }

  long scaleCount(long defaultValue) {
    return Math.max(1, Math.round(defaultValue * scale));
  }
}
