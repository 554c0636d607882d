package dev.poolcheck.explorer.runtime;

import dev.poolcheck.explorer.runtime.ManagedThread.State;
import java.util.List;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * An execution's virtual time. Only the running thread accesses it.
 *
 * <p><b>Advancing.</b> Time never decreases, within an execution or between executions. Each read
 * outside an ignored section adds {@code TICK_NANOS}. Otherwise time advances only when no thread
 * is enabled, to the earliest wake time; deadlines within {@code TIMER_SLACK_NANOS} of it expire
 * too, so that those threads race. A timeout above {@code MAX_TIMEOUT_NANOS} never expires.
 *
 * <p><b>Backoff.</b> <em>Progress</em> is a thread's end or a change of the body's progress
 * counter. After {@code PUNCTUAL_WAITS} timeouts of one thread without progress ({@code
 * PUNCTUAL_SLEEPS} for sleeps), the clock <em>skips</em> timeouts: it delays each by twice as much
 * as the last, and delivers none later than {@code MAX_IDLE_NANOS} after the last progress. So
 * periodic timers are cheap, and every wait for quiescence ends.
 *
 * <p><b>Punctual mode.</b> A thread that counts its timeouts falls behind when they are skipped, so
 * each skip is counted in {@link #getSkippedTimeoutCount}. A caller that is about to base a verdict
 * on such a wait repeats it in punctual mode, which skips a timeout only after a minimum duration
 * without progress, or else reports that it exceeded its budget.
 */
final class VirtualClock {
  static final long NEVER = Long.MAX_VALUE;
  static final long MILLISECOND = 1_000_000;
  private static final long SECOND = 1_000 * MILLISECOND;
  private static final long HOUR = 3_600 * SECOND;

  /** Each reading is later than the last, or code that compares with {@code >} would stall. */
  private static final long TICK_NANOS = 100;

  /** Timeouts this close together expire together, so that they race. */
  private static final long TIMER_SLACK_NANOS = MILLISECOND;

  /** Well under a day, because a wait of one day is resumed with what is left of it. */
  private static final long MAX_TIMEOUT_NANOS = 12 * HOUR;

  /** How long after the last progress a periodic timer is still woken. */
  private static final long MAX_IDLE_NANOS = HOUR;

  // Timeouts without progress that are delivered on time. A sleep loop may count iterations.
  private static final int PUNCTUAL_WAITS = 6;
  private static final int PUNCTUAL_SLEEPS = 200;

  /** The same in punctual mode, and while the main thread waits with a timeout. */
  private static final int EXTENDED_PUNCTUAL_TIMEOUTS = 1_000;

  /** Linux's default timer slack. In punctual mode it bounds the cost of a very short poll. */
  private static final long MIN_PUNCTUAL_TIMEOUT_NANOS = 50_000;

  /** Ends a wait in which timeouts never stop, such as those of threads that replace each other. */
  private static final int MAX_ADVANCE_COUNT = 100_000;

  /** Ends a wait for a pool that reruns one task forever. */
  private static final int MAX_PROGRESS_COUNT = 64;

  private static final int MAX_PUNCTUAL_PROGRESS_COUNT = 256;

  /** Differences between readings overflow after 292 years. */
  private static final long MAX_TOTAL_NANOS = 200 * 365 * 24 * HOUR;

  private static final long ORIGIN_NANOS = (System.nanoTime() / SECOND + 1) * SECOND;
  private static final long ORIGIN_MILLIS = (System.currentTimeMillis() / 1_000 + 1) * 1_000;

  /** Whole seconds, and never less than before: libraries keep readings in static fields. */
  private final long startNanos;

  private long elapsedNanos;
  private @Nullable LongSupplier progress;
  private long lastProgress;
  private long lastProgressTime;
  private int advanceCount;
  private int progressCount;
  private int threadStartCount;
  private long skippedTimeoutCount;

  /** Unlike {@link #lastProgressTime}, it ignores thread ends and {@code MAX_PROGRESS_COUNT}. */
  private long lastMeasuredProgressTime;

  /** The minimum duration of punctual mode, or 0 outside that mode. */
  private long punctualNanos;

  private boolean hasSkippedEarly;

  VirtualClock(@Nullable VirtualClock previous) {
    startNanos =
        previous == null ? 0 : previous.startNanos + (previous.elapsedNanos / SECOND + 1) * SECOND;
  }

  boolean isNearOverflow() {
    return startNanos + elapsedNanos > MAX_TOTAL_NANOS;
  }

  long nanoTime(ManagedThread currentThread) {
    return ORIGIN_NANOS + readAndTick(currentThread);
  }

  long currentTimeMillis(ManagedThread currentThread) {
    return ORIGIN_MILLIS + readAndTick(currentThread) / MILLISECOND;
  }

  long currentTimeNanos(ManagedThread currentThread, long epochSecond) {
    return (ORIGIN_MILLIS / 1_000 - epochSecond) * SECOND + readAndTick(currentThread);
  }

  private long readAndTick(ManagedThread currentThread) {
    if (!currentThread.inIgnoredSection) {
      elapsedNanos += TICK_NANOS;
      if (currentThread.spinDetector.loopProgress != null) {
        currentThread.spinDetector.loopProgress.countClockRead();
      }
    }
    return startNanos + elapsedNanos;
  }

  long getElapsedNanos() {
    return elapsedNanos;
  }

  long computeDeadline(long nanos) {
    if (nanos > MAX_TIMEOUT_NANOS) {
      return NEVER;
    }
    return elapsedNanos
        + (isPunctual() && nanos > 0 ? Math.max(nanos, MIN_PUNCTUAL_TIMEOUT_NANOS) : nanos);
  }

  long getSkippedTimeoutCount() {
    return skippedTimeoutCount;
  }

  boolean isPunctual() {
    return punctualNanos > 0;
  }

  void enterPunctualMode(long minNanos, List<ManagedThread> liveThreads) {
    punctualNanos = Math.max(1, minNanos);
    hasSkippedEarly = false;
    resetLimits(liveThreads);
  }

  /** Returns false if a timeout was skipped before the minimum duration had elapsed. */
  boolean leavePunctualMode() {
    punctualNanos = 0;
    return !hasSkippedEarly;
  }

  /** Whether {@code managedThread} is a periodic timer that punctual mode wakes repeatedly. */
  boolean isRepeatingTimeout(ManagedThread managedThread) {
    return isPunctual() && managedThread.timeoutsWithoutProgress > PUNCTUAL_WAITS;
  }

  void countThreadStart() {
    threadStartCount++;
  }

  boolean hasReached(long deadline) {
    return deadline <= elapsedNanos;
  }

  /** Starts a wait of the main thread, during which {@code progressCounter} measures progress. */
  void setProgressCounter(@Nullable LongSupplier progressCounter, List<ManagedThread> liveThreads) {
    progress = progressCounter;
    lastProgress = progressCounter == null ? 0 : progressCounter.getAsLong();
    resetLimits(liveThreads);
  }

  private void resetLimits(List<ManagedThread> liveThreads) {
    advanceCount = 0;
    progressCount = 0;
    threadStartCount = 0;
    lastMeasuredProgressTime = elapsedNanos;
    recordProgress(liveThreads);
  }

  void recordProgress(List<ManagedThread> liveThreads) {
    lastProgressTime = elapsedNanos;
    for (int i = 0; i < liveThreads.size(); i++) {
      liveThreads.get(i).timeoutsWithoutProgress = 0;
    }
  }

  /**
   * Advances to the next time at which something may happen. Returns false if there is none.
   *
   * @param maxThreadStarts after this many thread starts in one wait, only the main thread's
   *     timeout is delivered
   * @param isOverBudget whether the execution has too few steps left for more than the default
   *     number of punctual timeouts
   */
  boolean advanceTime(List<ManagedThread> liveThreads, int maxThreadStarts, boolean isOverBudget) {
    long latest = progress == null ? lastProgress : progress.getAsLong();
    if (latest != lastProgress) {
      lastProgress = latest;
      lastMeasuredProgressTime = elapsedNanos;
      if (++progressCount <= (isPunctual() ? MAX_PUNCTUAL_PROGRESS_COUNT : MAX_PROGRESS_COUNT)) {
        recordProgress(liveThreads);
      }
    }
    boolean isExtended = !isOverBudget && (isPunctual() || liveThreads.get(0).hasTimeout());
    boolean isCutOff = ++advanceCount > MAX_ADVANCE_COUNT || threadStartCount > maxThreadStarts;
    long next = NEVER;
    for (int i = 0; i < (isCutOff ? 1 : liveThreads.size()); i++) {
      next = Math.min(next, computeWakeTime(liveThreads.get(i), isExtended && !isCutOff));
    }
    countSkippedTimeouts(liveThreads, next);
    if (next == NEVER || next <= elapsedNanos) {
      return false;
    }
    long before = elapsedNanos;
    elapsedNanos = next;
    for (ManagedThread managedThread : liveThreads) {
      if (managedThread.deadline <= next + TIMER_SLACK_NANOS) {
        elapsedNanos = Math.max(elapsedNanos, managedThread.deadline + 1);
      }
    }
    for (ManagedThread managedThread : liveThreads) {
      if (managedThread.deadline > before && managedThread.deadline <= elapsedNanos) {
        managedThread.timeoutsWithoutProgress++;
        managedThread.wasWokenLate = managedThread.deadline < next;
        managedThread.spinDetector.reset();
      } else if (managedThread.spinDetector.isQuotaExhausted()) {
        managedThread.timeoutsWithoutProgress++;
        managedThread.spinDetector.grantClockReadQuota(
            managedThread.timeoutsWithoutProgress > PUNCTUAL_SLEEPS);
      }
    }
    return true;
  }

  private void countSkippedTimeouts(List<ManagedThread> liveThreads, long next) {
    for (ManagedThread managedThread : liveThreads) {
      if (elapsedNanos < managedThread.deadline && managedThread.deadline < next) {
        skippedTimeoutCount++;
        hasSkippedEarly |= managedThread.deadline - lastMeasuredProgressTime < punctualNanos;
      }
    }
  }

  /** Returns when to wake {@code managedThread}, after backoff, or {@code NEVER}. */
  private long computeWakeTime(ManagedThread managedThread, boolean isExtended) {
    if (managedThread.spinDetector.isQuotaExhausted() && managedThread.isEnabled()) {
      return applyBackoff(
          elapsedNanos,
          MILLISECOND,
          managedThread.timeoutsWithoutProgress); // It may be polling the clock.
    }
    if (managedThread.deadline <= elapsedNanos || managedThread.deadline == NEVER) {
      return NEVER;
    }
    long idleNanos = managedThread.deadline - lastProgressTime;
    if (isExtended
        && (idleNanos < punctualNanos
            || (idleNanos < MAX_IDLE_NANOS
                && managedThread.timeoutsWithoutProgress < EXTENDED_PUNCTUAL_TIMEOUTS))) {
      return managedThread.deadline;
    }
    int excess = managedThread.timeoutsWithoutProgress - getDefaultPunctualCount(managedThread);
    return excess < 0
        ? managedThread.deadline
        : applyBackoff(
            managedThread.deadline, Math.max(managedThread.timeoutNanos, MILLISECOND), excess);
  }

  private static int getDefaultPunctualCount(ManagedThread managedThread) {
    return managedThread.state == State.SLEEPING ? PUNCTUAL_SLEEPS : PUNCTUAL_WAITS;
  }

  private long applyBackoff(long time, long period, int doublings) {
    long horizon = lastProgressTime + MAX_IDLE_NANOS;
    if (time >= horizon) {
      return NEVER;
    }
    return (long)
        Math.min((double) horizon, (double) time + Math.scalb((double) period, doublings));
  }
}
