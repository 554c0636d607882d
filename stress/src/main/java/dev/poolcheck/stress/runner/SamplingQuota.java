package dev.poolcheck.stress.runner;

import static java.util.Comparator.comparing;

import java.time.Duration;
import java.util.Collection;
import java.util.Comparator;

/** Tracks the samples, violations and time of one job, to decide whether and when it runs next. */
final class SamplingQuota {
  /**
   * Jobs below {@code minSampleCount} come first; within each group, the lowest normalized usage.
   */
  static final Comparator<SamplingQuota> PRIORITY_ORDER =
      comparing(SamplingQuota::hasMinSampleCount)
          .thenComparingDouble(SamplingQuota::getNormalizedUsage);

  private final Job job;
  private long sampleCount;
  private long violationCount;
  private Duration usedTime = Duration.ZERO;

  SamplingQuota(Job job) {
    this.job = job;
  }

  void addUsedTime(Duration duration) {
    usedTime = usedTime.plus(duration);
  }

  void recordSample(Collection<String> violatedRules) {
    sampleCount++;
    if (violatedRules.stream()
        .anyMatch(rule -> job.rules().isEmpty() || job.rules().contains(rule))) {
      violationCount++;
    }
  }

  boolean needsMoreSamples(Duration elapsed, Duration budget) {
    if (violationCount >= job.maxViolationCount()) {
      return false;
    }
    return hasMinSampleCount()
        ? job.share() > 0 && elapsed.compareTo(budget) < 0
        : elapsed.compareTo(budget.multipliedBy(2)) < 0;
  }

  private boolean hasMinSampleCount() {
    return sampleCount >= job.minSampleCount();
  }

  private double getNormalizedUsage() {
    return hasMinSampleCount()
        ? usedTime.toNanos() / job.share()
        : (double) sampleCount / job.minSampleCount();
  }
}
