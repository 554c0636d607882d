package dev.poolcheck.audit.search;

import dev.poolcheck.audit.dedup.BugKey;
import dev.poolcheck.audit.explore.ExplorationStatistics;
import dev.poolcheck.audit.explore.Symptom;
import dev.poolcheck.contract.scenario.Scenario;

/** A scenario that showed {@code symptom}, with the statistics of its executions. */
public record FailingScenario(
    Symptom symptom, Scenario scenario, ExplorationStatistics statistics, Source source) {
  /** How the violation was seen. */
  public enum Source {
    /** As the primary violation of an execution in the required suite. */
    REQUIRED_SUITE,
    /** As the primary violation of any other execution. */
    SEARCH,
    /** Only behind another violation, which every execution of the scenario had. */
    MASKED
  }

  BugKey getKey(BugKey.Precision precision) {
    return BugKey.of(symptom.rule(), symptom.name(), scenario, precision);
  }
}
