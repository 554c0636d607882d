package dev.poolcheck.pool.internal;

/**
 * Estimates the task arrival rate from idle workers' observations. It selects between spinning and
 * parking, and does not affect correctness.
 */
final class ArrivalRateEstimator {
  /** A few unpark latencies: at shorter idle times, unparking may limit throughput. */
  private static final long SHORT_IDLE_NANOS = 50_000;

  /** Approximately the minimum time slice of an OS scheduler. */
  private static final long TIME_SLICE_NANOS = 500_000;

  private volatile boolean rateHigh;
  private volatile boolean backlogObserved;

  /** Returns true if a task is likely to arrive during a spin. */
  boolean isRateHigh() {
    return rateHigh;
  }

  /** Returns true if a submitter appears to be enqueueing a burst of tasks. */
  boolean isBurstInProgress() {
    return rateHigh && backlogObserved;
  }

  void recordWakeUp(long idleSinceNanos) {
    rateHigh = System.nanoTime() - idleSinceNanos < SHORT_IDLE_NANOS;
  }

  /** Disables spinning if the yield lasted a time slice, which would add to a task's latency. */
  void recordYield(long yieldStartNanos) {
    if (System.nanoTime() - yieldStartNanos > TIME_SLICE_NANOS) {
      rateHigh = false;
    }
  }

  void recordSearch(boolean foundBacklog) {
    // Skip a redundant write: it would invalidate the cache line for the other workers.
    if (backlogObserved != foundBacklog) {
      backlogObserved = foundBacklog;
    }
  }
}
