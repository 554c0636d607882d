package dev.poolcheck.explorer.runtime;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Detects spinning from the work that one thread has done since it last blocked or timed out. The
 * unit of work is one loop iteration; a step costs {@code STEP_COST}.
 *
 * <p>At {@code SUSPECT_THRESHOLD} the thread is <em>suspect</em>, and a strategy should prefer
 * other threads. At {@code LIVELOCK_THRESHOLD} it is <em>livelocked</em>: it is disabled once its
 * step quota is exhausted, and the quota is reset when another thread runs or time advances.
 *
 * <p>A suspect thread whose loop makes progress does not become livelocked: its work is reset to
 * {@code SUSPECT_THRESHOLD}, and most of its steps stop being scheduling points.
 */
final class SpinDetector {
  private static final int STEP_COST = 16;
  private static final int TASK_COST = 100 * STEP_COST;
  private static final int SKIPPED_STEP_COST = 2;
  private static final int SUSPECT_THRESHOLD = 2_500 * STEP_COST;
  private static final int LIVELOCK_THRESHOLD = 60_000 * STEP_COST;
  private static final int FULL_QUOTA = 2_000 * STEP_COST;
  private static final int CLOCK_READ_QUOTA = 200 * STEP_COST;
  private static final int MIN_QUOTA = 16 * STEP_COST;
  private static final int ITERATIONS_PER_SCHEDULING_POINT = 1024;
  private static final int FINE_POLL_ITERATIONS = 32;
  private static final int COARSE_POLL_ITERATIONS = 2;
  private static final int MAX_POLLED_READS = 16;

  /** Bounds a loop that seems to make progress forever, such as one over a cyclic iterator. */
  private static final int MAX_EXTENSIONS = 512;

  /** Extensions that need no evidence of progress, before the main thread fails the execution. */
  private static final int FINAL_EXTENSIONS = 32;

  private record Read(int locationId, @Nullable Object target, int field) {}

  /** The iterations of a read-only loop after which a repeated read is no scheduling point. */
  private final int maxScheduledPollIterations;

  private int work;

  private int remainingQuota = FULL_QUOTA;
  private int iterationCount;
  private int readOnlyIterationCount;
  private final List<Read> polledReads = new ArrayList<>(0);
  private boolean isSkippingRead;
  private final BitSet spinSites = new BitSet(0);

  /** Set only while the thread is suspect. */
  @Nullable LoopProgressDetector loopProgress;

  private int extensionCount;
  private int unconditionalExtensionCount;
  private boolean hasUsedFinalQuota;
  private boolean hasLoopedSinceExtension;

  SpinDetector(boolean isFineGrained) {
    maxScheduledPollIterations = isFineGrained ? FINE_POLL_ITERATIONS : COARSE_POLL_ITERATIONS;
  }

  boolean isSuspect() {
    return work >= SUSPECT_THRESHOLD;
  }

  boolean isLivelocked() {
    return work >= LIVELOCK_THRESHOLD;
  }

  boolean isQuotaExhausted() {
    return work >= LIVELOCK_THRESHOLD && remainingQuota <= 0;
  }

  void resetStepQuota() {
    remainingQuota = FULL_QUOTA;
  }

  /**
   * Lets a spinning thread re-read the clock after time advances. The full quota per advance would
   * dominate the run time; {@code isMinimal} is for a long series of advances.
   */
  void grantClockReadQuota(boolean isMinimal) {
    remainingQuota = isMinimal ? MIN_QUOTA : CLOCK_READ_QUOTA;
  }

  /** Returns true, once per execution, after granting {@code FINAL_EXTENSIONS} extensions. */
  boolean tryGrantFinalQuota() {
    if (hasUsedFinalQuota) {
      return false;
    }
    hasUsedFinalQuota = true;
    unconditionalExtensionCount = FINAL_EXTENSIONS;
    work = SUSPECT_THRESHOLD;
    remainingQuota = FULL_QUOTA;
    return true;
  }

  void reset() {
    work = 0;
    remainingQuota = FULL_QUOTA;
    loopProgress = null;
    extensionCount = 0;
    hasLoopedSinceExtension = false;
    stopPolling();
  }

  /**
   * Returns true if this iteration is a scheduling point, so that an empty loop starves no thread.
   */
  boolean countLoopIteration() {
    addWork(1);
    readOnlyIterationCount++;
    hasLoopedSinceExtension = true;
    return isSuspect() && ++iterationCount % ITERATIONS_PER_SCHEDULING_POINT == 0;
  }

  /**
   * Returns true if this step is a scheduling point. A repeated read is not: otherwise a thread
   * would rarely get through a bounded spin to the race that follows it.
   */
  boolean countStep(int locationId, @Nullable Object target, int field, boolean writes) {
    if (work >= SUSPECT_THRESHOLD / 2 && !spinSites.get(locationId)) {
      spinSites.set(locationId);
      if (isSuspect()) {
        reset(); // It has left its loop.
      }
    }
    if (writes) {
      stopPolling();
    }
    if (extensionCount > 0 && !isLivelocked()) {
      addWork(SKIPPED_STEP_COST);
      return ++iterationCount % ITERATIONS_PER_SCHEDULING_POINT == 0;
    }
    isSkippingRead =
        readOnlyIterationCount >= maxScheduledPollIterations
            && !isSuspect()
            && isRepeatedRead(locationId, target, field);
    addWork(isSkippingRead ? SKIPPED_STEP_COST : STEP_COST);
    return !isSkippingRead;
  }

  /** Charges {@code TASK_COST}, so that a pool that reruns a task forever is detected early. */
  void countTask() {
    addWork(TASK_COST);
  }

  /** Counts a step that may block. */
  void countBlockingStep(int locationId) {
    countStep(locationId, null, 0, true);
  }

  /** Whether the latest step was a repeated read, and so no scheduling point. */
  boolean isSkippingRead() {
    return isSkippingRead;
  }

  int getReadOnlyIterationCount() {
    return readOnlyIterationCount;
  }

  private void stopPolling() {
    readOnlyIterationCount = 0;
    polledReads.clear();
    isSkippingRead = false;
  }

  private boolean isRepeatedRead(int locationId, @Nullable Object target, int field) {
    for (int i = 0; i < polledReads.size(); i++) {
      Read read = polledReads.get(i);
      if (read.locationId() == locationId && read.target() == target && read.field() == field) {
        return true;
      }
    }
    if (polledReads.size() < MAX_POLLED_READS) {
      polledReads.add(new Read(locationId, target, field));
    }
    return false;
  }

  private void addWork(int units) {
    if (isLivelocked()) {
      remainingQuota -= units;
      return;
    }
    work += units;
    if (isSuspect()) {
      if (loopProgress == null) {
        loopProgress = new LoopProgressDetector(LIVELOCK_THRESHOLD / 4);
      }
      loopProgress.addWork(units);
      if (isLivelocked()) {
        extendQuotaIfProgressing(loopProgress);
      }
    }
  }

  private void extendQuotaIfProgressing(LoopProgressDetector detector) {
    // With no instrumented loop, the JDK drives the iteration, as in a stream's forEach.
    boolean hasProgress = detector.hasProgress() || !hasLoopedSinceExtension;
    if ((hasProgress && extensionCount < MAX_EXTENSIONS) || unconditionalExtensionCount > 0) {
      unconditionalExtensionCount = Math.max(0, unconditionalExtensionCount - 1);
      extensionCount++;
      hasLoopedSinceExtension = false;
      work = SUSPECT_THRESHOLD;
    } else {
      loopProgress = null;
    }
  }
}
