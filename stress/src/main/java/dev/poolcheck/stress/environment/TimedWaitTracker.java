package dev.poolcheck.stress.environment;

import dev.poolcheck.stress.environment.ThreadSampler.Activity;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/** Distinguishes a pool's longer internal timeouts from the keep-alive by the wake-up rate. */
final class TimedWaitTracker {
  /** A thread that wakes less than once in this many keep-alives has an internal timeout. */
  private static final int MAX_KEEP_ALIVES_PER_WAKE_UP = 4;

  private final Collection<ThreadSampler> samplers;
  private final Map<ThreadSampler, Long> initialWaitCounts = new HashMap<>();
  private final long startNanos = System.nanoTime();

  /** Starts counting wake-ups. {@code samplers} must be a live view. */
  TimedWaitTracker(Collection<ThreadSampler> samplers) {
    this.samplers = samplers;
    samplers.forEach(sampler -> initialWaitCounts.put(sampler, sampler.getWaitCount()));
  }

  /** Returns the threads whose current or last wait has a timeout of any length. */
  Stream<ThreadSampler> getTimerDrivenThreads() {
    return samplers.stream().filter(ThreadSampler::isTimerDriven);
  }

  /** Returns the threads whose timeout is much longer than {@code keepAlive}. */
  Stream<ThreadSampler> getThreadsWithLongerTimeout(Duration keepAlive) {
    long minWakeUpCount =
        (System.nanoTime() - startNanos) / keepAlive.toNanos() / MAX_KEEP_ALIVES_PER_WAKE_UP;
    return getTimerDrivenThreads().filter(sampler -> getWakeUpCount(sampler) < minWakeUpCount);
  }

  /** Returns the threads whose timeout has not expired yet, so that its effect is unknown. */
  Stream<ThreadSampler> getThreadsWithUnexpiredTimeout() {
    return samplers.stream()
        .filter(
            sampler ->
                sampler.getActivity() == Activity.TIMED_WAITING && getWakeUpCount(sampler) == 0);
  }

  private long getWakeUpCount(ThreadSampler sampler) {
    return sampler.getWaitCount() - initialWaitCounts.getOrDefault(sampler, 0L);
  }
}
