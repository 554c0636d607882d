package dev.poolcheck.audit.search;

import dev.poolcheck.contract.scenario.Scenario;

/**
 * Some executions of one scenario.
 *
 * @param index unique in an audit, over all its shards; it selects the schedules
 * @param racyExecutionCount the number to run in all, if the first {@code executionCount} have
 *     different outcomes
 */
record ScenarioBatch(long index, Scenario scenario, int executionCount, int racyExecutionCount) {
  /** Returns true if clients race each other in {@code scenario}, and not only the workers. */
  static boolean hasConcurrentClients(Scenario scenario) {
    return scenario.rounds().stream().anyMatch(round -> round.operationsByClient().size() > 1);
  }
}
