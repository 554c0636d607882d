package dev.poolcheck.audit.search;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.poolcheck.audit.explore.ExplorationStatistics;
import dev.poolcheck.audit.explore.TrialError;
import dev.poolcheck.audit.results.RunMetadata;
import dev.poolcheck.contract.history.SubjectCapabilities;
import dev.poolcheck.contract.scenario.Scenario;
import dev.poolcheck.contract.search.ScenarioGenerator;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.LongStream;

/**
 * The executions that an audit runs first, whatever its budget. They are counted, not timed, so a
 * slow machine takes longer and reaches the same verdict. Any thread may take a batch.
 */
final class RequiredSuite {
  /** Every scenario gets these first, so that an easy bug in the last one is saved early. */
  private static final int FIRST_PASS_EXECUTION_COUNT = 10;

  private static final int SINGLE_CLIENT_EXECUTION_COUNT = 30;
  private static final int CONCURRENT_EXECUTION_COUNT = 80;

  /** {@code --scenario} replaces the suite with this many batches of 200 executions. */
  private static final int RECHECK_BATCH_COUNT = 5;

  private static final int RECHECK_BATCH_SIZE = 200;

  /** {@code --generated-only} replaces the suite with this many generated scenarios. */
  private static final int GENERATED_SCENARIO_COUNT = 40;

  @GuardedBy("this")
  private final Deque<ScenarioBatch> pendingBatches = new ArrayDeque<>();

  @GuardedBy("this")
  private final Map<Scenario, Long> missingExecutionCounts = new HashMap<>();

  RequiredSuite(Scope scope, SubjectCapabilities capabilities, long seed, RunMetadata.Shard shard) {
    RegressionTarget recheck = scope.only();
    if (recheck != null) {
      for (int i = 0; i < RECHECK_BATCH_COUNT; i++) {
        addBatch(shard, recheck.scenario(), RECHECK_BATCH_SIZE);
      }
      return;
    }
    var generator = new ScenarioGenerator(seed, capabilities);
    List<Scenario> scenarios =
        shard.selectShardItems(
            scope.namedScenarios()
                ? ScenarioSequence.fitNamedScenarios(capabilities)
                : LongStream.range(0, GENERATED_SCENARIO_COUNT)
                    .mapToObj(generator::generateScenario)
                    .distinct()
                    .toList());
    scenarios.forEach(scenario -> addBatch(shard, scenario, FIRST_PASS_EXECUTION_COUNT));
    for (Scenario scenario : scenarios) {
      int executionCount =
          ScenarioBatch.hasConcurrentClients(scenario)
              ? CONCURRENT_EXECUTION_COUNT
              : SINGLE_CLIENT_EXECUTION_COUNT;
      addBatch(shard, scenario, executionCount - FIRST_PASS_EXECUTION_COUNT);
    }
  }

  synchronized Optional<ScenarioBatch> pollBatch() {
    return Optional.ofNullable(pendingBatches.poll());
  }

  /** Counts the executions of {@code statistics}. After an error, {@code scenario} gets no more. */
  synchronized void recordExecutions(Scenario scenario, ExplorationStatistics statistics) {
    missingExecutionCounts.computeIfPresent(
        scenario, (key, count) -> count - statistics.getTrialCount());
    TrialError error = statistics.getError().orElse(null);
    if (error != null) {
      pendingBatches.removeIf(batch -> batch.scenario().equals(scenario));
      if (error.kind() == TrialError.Kind.UNSUPPORTED_SETTINGS) {
        missingExecutionCounts.remove(scenario);
      }
    }
  }

  synchronized RunMetadata.SuiteProgress getProgress() {
    long completedCount =
        missingExecutionCounts.values().stream().filter(count -> count <= 0).count();
    return new RunMetadata.SuiteProgress((int) completedCount, missingExecutionCounts.size(), 0);
  }

  /** The indexes are negative, so that no batch of the later search repeats these schedules. */
  private synchronized void addBatch(
      RunMetadata.Shard shard, Scenario scenario, int executionCount) {
    long index = -1 - shard.toGlobalIndex(pendingBatches.size());
    pendingBatches.add(new ScenarioBatch(index, scenario, executionCount, executionCount));
    missingExecutionCounts.merge(scenario, (long) executionCount, Long::sum);
  }
}
