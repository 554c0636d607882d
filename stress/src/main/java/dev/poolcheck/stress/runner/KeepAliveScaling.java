package dev.poolcheck.stress.runner;

import dev.poolcheck.contract.operation.Sleep;
import dev.poolcheck.contract.scenario.Scenario;
import dev.poolcheck.stress.environment.StressTrialRunner;
import java.time.Duration;
import java.util.Set;

/**
 * Decides how much real time a job's trials take.
 *
 * @param allowsShortKeepAlive whether {@link StressTrialRunner#KEEP_ALIVE} may replace a scenario's
 *     keep-alive
 * @param rules the rules that the job checks; empty means all
 */
record KeepAliveScaling(boolean allowsShortKeepAlive, Set<String> rules) {
  private static final Duration MAX_REAL_KEEP_ALIVE = Duration.ofSeconds(1);
  private static final Set<String> KEEP_ALIVE_RULES =
      Set.of("idle-workers-retire", "never-below-core");

  /**
   * Returns the length of a sleep for a pool that has the scenario's own keep-alive. Waiting for a
   * keep-alive of one second takes several seconds a trial, so only a trial that tests it does so.
   */
  Duration getTimeUnit(Scenario scenario) {
    Duration keepAlive = scenario.settings().keepAlive();
    boolean testsKeepAlive =
        scenario.getOperations().stream().anyMatch(Sleep.class::isInstance)
            || (!rules.isEmpty() && KEEP_ALIVE_RULES.containsAll(rules));
    return testsKeepAlive && keepAlive.compareTo(MAX_REAL_KEEP_ALIVE) <= 0
        ? keepAlive
        : StressTrialRunner.KEEP_ALIVE;
  }
}
