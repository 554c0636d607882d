package dev.poolcheck.benchmarks.detection;

import dev.poolcheck.contract.scenario.Scenario;

/** A concurrency testing tool under measurement. */
public interface SearchTool {
  /**
   * Runs the trial of {@code timer} under successive schedules, until {@link
   * SearchTimer#verifyTrialAndCheckDone} returns true.
   */
  void runSearch(long seed, SearchTimer timer);

  /** Returns false if every seed gives the same schedules. */
  default boolean isSeeded() {
    return true;
  }

  /** Returns {@code scenario}, adjusted to the limitations of this tool. */
  default Scenario adaptScenario(Scenario scenario) {
    return scenario;
  }
}
