package dev.poolcheck.benchmarks.pool;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.poolcheck.benchmarks.pool.ThroughputRunner.Score;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ThroughputComparisonTest {
  private static final Workload FASTER = new Workload("execute", 1, 2, 100, 0, false);
  private static final Workload NOISY = new Workload("execute", 2, 2, 100, 1, false);
  private static final Workload SLOW_TASKS = new Workload("execute", 1, 2, 100, 100, false);

  private final ThroughputComparison comparison =
      new ThroughputComparison(
          Map.of(
              FASTER,
              createScores(800, 0),
              NOISY,
              createScores(50, 45),
              SLOW_TASKS,
              createScores(80, 5)));

  @Test
  void meanSpeedupUsesBestComparedPoolAndShortTasksOnly() {
    assertThat(comparison.getMeanSpeedup(PoolImplementation::isThreadPoolExecutor))
        .isCloseTo(2, within(1e-9));
  }

  @Test
  void findSlowerWorkloadsIgnoresDifferenceWithinDeviation() {
    assertThat(comparison.findSlowerWorkloads()).containsExactly(SLOW_TASKS);
  }

  @Test
  void shortTaskWorkloadsCoverEveryMethodWorkerCountAndBound() {
    assertThat(
            Workload.getAllWorkloads().stream()
                .filter(Workload::hasShortTasks)
                .map(
                    workload ->
                        workload.methodName() + workload.workerCount() + workload.isBounded())
                .distinct())
        .hasSize(8);
  }

  private static Map<PoolImplementation, Score> createScores(
      double workerPoolThroughput, double deviation) {
    return Map.of(
        PoolImplementation.WORKER_POOL, new Score(workerPoolThroughput, deviation, 0),
        PoolImplementation.JDK_LINKED, new Score(10, 0, 0),
        PoolImplementation.JDK_ARRAY, new Score(100, 0, 0),
        PoolImplementation.FORK_JOIN, new Score(1000, 0, 0));
  }
}
