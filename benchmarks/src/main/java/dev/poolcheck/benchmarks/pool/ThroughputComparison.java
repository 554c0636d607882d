package dev.poolcheck.benchmarks.pool;

import dev.poolcheck.benchmarks.Medians;
import dev.poolcheck.benchmarks.pool.ThroughputRunner.Score;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;

/** Compares WorkerPool with the other implementations over the measured workloads. */
record ThroughputComparison(Map<Workload, Map<PoolImplementation, Score>> scores) {
  /** Returns the geometric mean of {@link #getSpeedup} over the workloads with short tasks. */
  double getMeanSpeedup(Predicate<PoolImplementation> isCompared) {
    return Math.exp(
        scores.keySet().stream()
            .filter(Workload::hasShortTasks)
            .mapToDouble(workload -> Math.log(getSpeedup(workload, isCompared)))
            .average()
            .orElse(Double.NaN));
  }

  /** Returns WorkerPool's throughput divided by the best one that {@code isCompared} selects. */
  double getSpeedup(Workload workload, Predicate<PoolImplementation> isCompared) {
    return getWorkerPoolScore(workload).tasksPerSecond()
        / getBestScore(workload, isCompared).tasksPerSecond();
  }

  /**
   * Returns the workloads in which WorkerPool is over 10% slower than the best ThreadPoolExecutor,
   * after allowing one standard deviation for each.
   */
  List<Workload> findSlowerWorkloads() {
    return scores.keySet().stream()
        .filter(
            workload -> {
              Score jdkScore = getBestScore(workload, PoolImplementation::isThreadPoolExecutor);
              return getWorkerPoolScore(workload).tasksPerSecond()
                      + getWorkerPoolScore(workload).deviation()
                  < 0.9 * (jdkScore.tasksPerSecond() - jdkScore.deviation());
            })
        .toList();
  }

  /** Uses the workloads with the largest bursts, where per-burst allocation is negligible. */
  double getMedianBytesPerTask(PoolImplementation implementation, String methodName) {
    int maxBurstSize = scores.keySet().stream().mapToInt(Workload::burstSize).max().orElseThrow();
    DoubleStream bytes =
        scores.keySet().stream()
            .filter(
                workload ->
                    workload.burstSize() == maxBurstSize
                        && workload.methodName().equals(methodName))
            .mapToDouble(workload -> getBestScore(workload, implementation::equals).bytesPerTask());
    return Medians.findMedian(bytes).orElse(Double.NaN);
  }

  private Score getWorkerPoolScore(Workload workload) {
    return getBestScore(workload, PoolImplementation.WORKER_POOL::equals);
  }

  private Score getBestScore(Workload workload, Predicate<PoolImplementation> isIncluded) {
    return scores.getOrDefault(workload, Map.of()).entrySet().stream()
        .filter(entry -> isIncluded.test(entry.getKey()))
        .map(Map.Entry::getValue)
        .max(Comparator.comparingDouble(Score::tasksPerSecond))
        .orElseThrow();
  }
}
