package dev.poolcheck.stress.environment;

import dev.poolcheck.stress.environment.ThreadSampler.Activity;
import java.lang.management.ClassLoadingMXBean;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Collection;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongSupplier;

/**
 * Detects, by polling, that the other threads of a {@link TrialThreadGroup} are quiescent. Threads
 * left by earlier trials are included. An instance is confined to the trial's main thread and takes
 * no locks.
 *
 * <p>An unparked thread keeps the state {@code WAITING} until it gets a CPU, so a single poll
 * proves nothing. The wait is therefore measured in polls, not in elapsed time: the main thread
 * sleeps before each poll and must itself be scheduled again, so load that delays the other threads
 * lengthens the wait too.
 *
 * <p>Each poll samples every thread, and has one of three effects on the idle poll count:
 *
 * <ul>
 *   <li>It resets the count if the progress counter changed, a thread started or terminated, or a
 *       thread woke up or began to wait during the first {@code wakeUpSensitivePollCount} polls.
 *   <li>Otherwise, it leaves the count unchanged if a thread is running and has used less than
 *       {@code spinThreshold} of CPU time since its last wait.
 *   <li>Otherwise, it increments the count: every thread is waiting, spinning or terminated.
 * </ul>
 *
 * <p>The threads are quiescent when the count reaches {@code idlePollCount}. This is a heuristic,
 * and timeouts may still be pending; {@link StressEnvironment#confirmQuiescence} handles those.
 */
final class QuiescenceDetector {
  private static final ClassLoadingMXBean CLASS_LOADING_BEAN =
      ManagementFactory.getClassLoadingMXBean();

  /**
   * The parameters of one wait for quiescence.
   *
   * @param idlePollCount the required number of polls with no change and no running thread
   * @param spinThreshold the CPU time without a wait after which a thread counts as spinning
   * @param wakeUpSensitivePollCount the number of initial polls in which a wake-up resets the idle
   *     poll count. It is bounded because a periodic timer wakes its thread forever
   * @param countsTimeoutAsWakeUp whether a change from one timed wait to another is such a wake-up
   */
  record PollingPolicy(
      Duration pollInterval,
      int idlePollCount,
      Duration spinThreshold,
      int wakeUpSensitivePollCount,
      boolean countsTimeoutAsWakeUp) {}

  private final TrialThreadGroup threadGroup;
  private final Thread mainThread = Thread.currentThread();
  private final Map<Long, ThreadSampler> samplersByThreadId = new TreeMap<>();
  private final Set<Long> sampledThreadIds = new HashSet<>();
  private long loadedClassCount;

  QuiescenceDetector(TrialThreadGroup threadGroup) {
    this.threadGroup = threadGroup;
  }

  /** Returns a live view of the samplers, in order of thread creation. */
  Collection<ThreadSampler> getSamplers() {
    return samplersByThreadId.values();
  }

  /**
   * Polls until {@code policy.idlePollCount()} polls find no running thread and {@code progress}
   * unchanged. Returns false if {@code timeout} elapses first.
   */
  boolean awaitQuiescence(PollingPolicy policy, LongSupplier progress, Duration timeout) {
    long startNanos = System.nanoTime();
    long lastProgress = progress.getAsLong();
    for (int pollIndex = 0, idlePollCount = 0;
        idlePollCount < policy.idlePollCount();
        pollIndex++) {
      if (System.nanoTime() - startNanos > timeout.toNanos()) {
        return false;
      }
      sleepUninterruptibly(policy.pollInterval());
      StateChange change = pollThreads();
      long currentProgress = progress.getAsLong();
      boolean hasWakeUp =
          change == StateChange.WAKE_UP
              || (change == StateChange.TIMEOUT && policy.countsTimeoutAsWakeUp());
      if (currentProgress != lastProgress
          || change == StateChange.START_OR_EXIT
          || (hasWakeUp && pollIndex < policy.wakeUpSensitivePollCount())) {
        lastProgress = currentProgress;
        idlePollCount = 0;
      } else if (getSamplers().stream()
          .noneMatch(sampler -> isRunningWithoutSpinning(sampler, policy.spinThreshold()))) {
        idlePollCount++;
      }
    }
    return true;
  }

  /** A change between two polls, in ascending order of significance. */
  enum StateChange {
    NONE,
    TIMEOUT,
    WAKE_UP,
    START_OR_EXIT;

    StateChange max(StateChange other) {
      return compareTo(other) >= 0 ? this : other;
    }
  }

  /** Samples every thread, and returns the most significant change since the last poll. */
  StateChange pollThreads() {
    StateChange change = StateChange.NONE;
    for (Thread thread : threadGroup.getThreads()) {
      if (!thread.equals(mainThread) && sampledThreadIds.add(thread.getId())) {
        samplersByThreadId.put(thread.getId(), new ThreadSampler(thread));
        change = StateChange.START_OR_EXIT;
      }
    }
    for (ThreadSampler sampler : getSamplers()) {
      boolean wasTimerDriven = sampler.isTimerDriven();
      if (sampler.sampleState(sampledThreadIds)) {
        change = change.max(classifyChange(sampler, wasTimerDriven));
      }
    }
    // Class loading can use much CPU time, which must not count as spinning.
    long currentClassCount = CLASS_LOADING_BEAN.getTotalLoadedClassCount();
    if (currentClassCount != loadedClassCount) {
      loadedClassCount = currentClassCount;
      getSamplers().forEach(ThreadSampler::resetSpinDetection);
    }
    return change;
  }

  private static StateChange classifyChange(ThreadSampler sampler, boolean wasTimerDriven) {
    if (sampler.getActivity() == Activity.TERMINATED) {
      return StateChange.START_OR_EXIT;
    }
    return wasTimerDriven && sampler.isTimerDriven() ? StateChange.TIMEOUT : StateChange.WAKE_UP;
  }

  private static boolean isRunningWithoutSpinning(ThreadSampler sampler, Duration spinThreshold) {
    return sampler.getActivity() == Activity.RUNNING
        && sampler.getCpuNanosSinceLastWait() < spinThreshold.toNanos();
  }

  private static void sleepUninterruptibly(Duration duration) {
    long deadlineNanos = System.nanoTime() + duration.toNanos();
    boolean wasInterrupted = false;
    for (long remainingNanos = duration.toNanos();
        remainingNanos > 0;
        remainingNanos = deadlineNanos - System.nanoTime()) {
      wasInterrupted |= Thread.interrupted();
      LockSupport.parkNanos(remainingNanos);
    }
    if (wasInterrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
