package dev.poolcheck.pool;

import dev.poolcheck.pool.internal.PaddedLong;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Counts submitted, completed and removed tasks, and detects when the pool is idle. A task is
 * recorded as submitted before any worker can dequeue it, and later exactly once as completed or as
 * removed (rejected, discarded or returned by {@code shutdownNow}).
 */
final class TaskCounters {
  private final PaddedLong submittedCount = new PaddedLong();
  private final PaddedLong completedCount = new PaddedLong();
  private final AtomicLong removedCount = new AtomicLong();
  private final AtomicLong completedCountAtLastCallback = new AtomicLong();
  private final EventCount idleEvent = new EventCount();
  private final @Nullable Runnable onIdle;

  TaskCounters(@Nullable Runnable onIdle) {
    this.onIdle = onIdle;
  }

  void recordSubmission() {
    submittedCount.add(1);
  }

  void recordCompletion() {
    completedCount.add(1);
    signalIfIdle();
  }

  void recordRemovals(int taskCount) {
    removedCount.addAndGet(taskCount);
    signalIfIdle();
  }

  long getCompletedCount() {
    return completedCount.get();
  }

  /**
   * Returns the number of tasks being submitted, queued or running. Reads {@code submittedCount}
   * last, so a concurrent update can only make the result too high.
   */
  long getPendingCount() {
    long finishedCount = completedCount.get() + removedCount.get();
    return submittedCount.get() - finishedCount;
  }

  boolean awaitIdle(long timeoutNanos) throws InterruptedException {
    return idleEvent.await(() -> getPendingCount() == 0, timeoutNanos);
  }

  private void signalIfIdle() {
    if (onIdle == null && !idleEvent.hasWaiters()) {
      return;
    }
    long completedSnapshot = completedCount.get();
    if (getPendingCount() == 0) {
      idleEvent.signalAll();
      // A rejected task also changes the counters, and must not trigger onIdle again.
      if (onIdle != null
          && completedCountAtLastCallback.getAndAccumulate(completedSnapshot, Math::max)
              < completedSnapshot) {
        UncaughtExceptions.runAndReport(onIdle);
      }
    }
  }
}
