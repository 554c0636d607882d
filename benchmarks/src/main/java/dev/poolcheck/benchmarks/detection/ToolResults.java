package dev.poolcheck.benchmarks.detection;

import dev.poolcheck.benchmarks.Medians;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;

/**
 * The results of one tool on one bug.
 *
 * @param results one per search; the first is the cold run, timed from the start of its process
 */
record ToolResults(List<SearchResult> results, boolean hasTimedOut) {
  static final String COLUMN_HEADERS = "schedules | ms | misses | cold s";

  /** Returns infinity if at least half of the seeds missed the bug, or the tool timed out. */
  double getMedianMillis() {
    return getMedianCost(result -> result.elapsedNanos() / 1e6);
  }

  String toTableCells() {
    if (hasTimedOut) {
      return "hung | | |";
    }
    SearchResult coldResult = results.get(0);
    if (results.stream().noneMatch(SearchResult::isFound)) {
      long scheduleCount = results.stream().mapToLong(SearchResult::scheduleCount).sum();
      return String.format(Locale.US, "missed in %,d | | all |", scheduleCount);
    }
    return String.format(
            Locale.US,
            "%.0f | %.1f | %d | %.1f",
            getMedianCost(result -> (double) result.scheduleCount()),
            getMedianMillis(),
            getWarmResults().stream().filter(result -> !result.isFound()).count(),
            coldResult.isFound() ? coldResult.elapsedNanos() / 1e9 : Double.POSITIVE_INFINITY)
        .replace("Infinity", "missed");
  }

  private List<SearchResult> getWarmResults() {
    return results.stream().skip(1).toList();
  }

  private double getMedianCost(ToDoubleFunction<SearchResult> cost) {
    DoubleStream costs =
        getWarmResults().stream()
            .mapToDouble(
                result -> result.isFound() ? cost.applyAsDouble(result) : Double.POSITIVE_INFINITY);
    return hasTimedOut
        ? Double.POSITIVE_INFINITY
        : Medians.findMedian(costs).orElse(Double.POSITIVE_INFINITY);
  }
}
