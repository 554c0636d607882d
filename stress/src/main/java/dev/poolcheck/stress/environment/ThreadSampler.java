package dev.poolcheck.stress.environment;

import dev.poolcheck.contract.operation.AwaitTermination;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.util.Arrays;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Samples the state, wait count and CPU time of one thread through {@link ThreadMXBean}. */
final class ThreadSampler {
  private static final ThreadMXBean THREAD_BEAN = ManagementFactory.getThreadMXBean();
  private static final long UNKNOWN_CPU_TIME = -1;

  /** The thread's state at the last sample. */
  enum Activity {
    /** Running or runnable. */
    RUNNING,
    /** Waiting for another thread. */
    WAITING,
    /** In a timed wait or blocked in native code, so it may resume without another thread. */
    TIMED_WAITING,
    TERMINATED
  }

  private final Thread thread;
  private Activity activity = Activity.RUNNING;
  private boolean wasLastWaitTimed;
  private long waitCount;
  private long cpuNanos = UNKNOWN_CPU_TIME;
  private long spinStartCpuNanos = UNKNOWN_CPU_TIME;

  ThreadSampler(Thread thread) {
    this.thread = thread;
  }

  Thread getThread() {
    return thread;
  }

  Activity getActivity() {
    return activity;
  }

  /** Returns true if the thread is alive and its current or last wait was timed. */
  boolean isTimerDriven() {
    return wasLastWaitTimed && activity != Activity.TERMINATED;
  }

  /** Returns true if the thread is terminated or only another thread can wake it. */
  boolean isUnaffectedByTime() {
    return activity == Activity.WAITING || activity == Activity.TERMINATED;
  }

  /** Returns how often the thread has started to wait or blocked on a monitor. */
  long getWaitCount() {
    return waitCount;
  }

  /** Uses CPU time, not elapsed time, so that a descheduled thread does not count as spinning. */
  long getCpuNanosSinceLastWait() {
    return spinStartCpuNanos == UNKNOWN_CPU_TIME ? 0 : cpuNanos - spinStartCpuNanos;
  }

  /**
   * Returns true if the thread runs a scenario's {@code await}, whose timeout stands for infinity.
   */
  boolean isClientAwaitingTermination() {
    return Arrays.stream(thread.getStackTrace())
        .anyMatch(frame -> frame.getClassName().equals(AwaitTermination.class.getName()));
  }

  void resetSpinDetection() {
    spinStartCpuNanos = UNKNOWN_CPU_TIME;
  }

  /**
   * Takes a sample, and returns true if the activity or the wait count changed since the last one.
   *
   * @param sampledThreadIds the ids of all threads that the detector samples
   */
  boolean sampleState(Set<Long> sampledThreadIds) {
    if (activity == Activity.TERMINATED) {
      return false;
    }
    Activity previousActivity = activity;
    long previousWaitCount = waitCount;
    // Null for a virtual or terminated thread.
    ThreadInfo info = THREAD_BEAN.getThreadInfo(thread.getId());
    activity = classifyActivity(info, sampledThreadIds);
    if (info != null) {
      waitCount = info.getWaitedCount() + info.getBlockedCount();
    }
    if (activity != Activity.RUNNING) {
      wasLastWaitTimed = activity == Activity.TIMED_WAITING;
    }
    if (activity != Activity.RUNNING || waitCount != previousWaitCount) {
      resetSpinDetection();
    }
    return activity != previousActivity || waitCount != previousWaitCount;
  }

  private Activity classifyActivity(@Nullable ThreadInfo info, Set<Long> sampledThreadIds) {
    return switch (info == null ? thread.getState() : info.getThreadState()) {
      case NEW, RUNNABLE ->
          info != null && !sampleCpuTime() && info.isInNative()
              ? Activity.TIMED_WAITING
              : Activity.RUNNING;
      // The thread will acquire a monitor that is free or owned by a thread outside the trial, such
      // as a class loading lock.
      case BLOCKED ->
          info == null || sampledThreadIds.contains(info.getLockOwnerId())
              ? Activity.WAITING
              : Activity.RUNNING;
      case WAITING -> Activity.WAITING;
      case TIMED_WAITING -> Activity.TIMED_WAITING;
      case TERMINATED -> Activity.TERMINATED;
    };
  }

  /** Updates {@code cpuNanos}, and returns true if it changed. */
  private boolean sampleCpuTime() {
    long previousCpuNanos = cpuNanos;
    cpuNanos = THREAD_BEAN.getThreadCpuTime(thread.getId());
    if (spinStartCpuNanos == UNKNOWN_CPU_TIME) {
      spinStartCpuNanos = cpuNanos;
    }
    return cpuNanos != previousCpuNanos;
  }
}
