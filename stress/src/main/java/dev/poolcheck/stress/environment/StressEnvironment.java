package dev.poolcheck.stress.environment;

import dev.poolcheck.contract.stage.Stage;
import dev.poolcheck.contract.stage.ThreadState;
import dev.poolcheck.contract.stage.ThreadState.Status;
import dev.poolcheck.stress.environment.QuiescenceDetector.PollingPolicy;
import java.time.Duration;
import java.util.List;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The execution environment of one trial on real threads.
 *
 * <p>Waits between rounds use {@link #FAST_POLICY}, which can mistake a slow thread for a blocked
 * one. Before a state counts as a violation, {@link #confirmQuiescence} waits again with {@link
 * #CONFIRMATION_POLICY} and, if a timeout is pending, with {@link #PENDING_TIMEOUT_POLICY}. The
 * trial is inconclusive if a timeout never expires in that time, or if any wait exceeds {@link
 * #QUIESCENCE_TIMEOUT}; after the latter, every wait returns at once.
 *
 * <p>Any thread may call {@link #pause}. The mutable state is confined to the trial's main thread.
 */
public final class StressEnvironment implements Stage {
  private static final Duration CONFIRMATION_POLL_INTERVAL = Duration.ofMillis(1);
  private static final Duration KEEP_ALIVE_POLL_INTERVAL = Duration.ofMillis(2);
  private static final Duration SHORT_SPIN_THRESHOLD = Duration.ofMillis(50);
  private static final Duration LONG_SPIN_THRESHOLD = Duration.ofMillis(400);

  /** A scenario's longest sleep is three keep-alives. */
  private static final int IDLE_KEEP_ALIVE_COUNT = 4;

  private static final PollingPolicy FAST_POLICY =
      new PollingPolicy(Duration.ofNanos(100_000), 3, SHORT_SPIN_THRESHOLD, 30, true);
  private static final PollingPolicy CONFIRMATION_POLICY =
      new PollingPolicy(CONFIRMATION_POLL_INTERVAL, 200, LONG_SPIN_THRESHOLD, 1000, false);
  private static final PollingPolicy PENDING_TIMEOUT_POLICY =
      new PollingPolicy(Duration.ofMillis(10), 250, LONG_SPIN_THRESHOLD, 0, false);

  private static final Duration QUIESCENCE_TIMEOUT = Duration.ofSeconds(10);

  private final TrialThreadGroup threadGroup;
  private final Duration keepAlive;
  private final QuiescenceDetector detector;
  private final long mainThreadId = Thread.currentThread().getId();
  private @Nullable String inconclusiveReason;
  private boolean hasTimedOut;
  private boolean isViolationSuspected;

  /** Must be called on the trial's main thread. */
  StressEnvironment(TrialThreadGroup threadGroup, Duration keepAlive) {
    this.threadGroup = threadGroup;
    this.keepAlive = keepAlive;
    this.detector = new QuiescenceDetector(threadGroup);
  }

  /** Returns why the threads may not be quiescent, or null if they are. */
  @Nullable String getInconclusiveReason() {
    return inconclusiveReason;
  }

  /** Records whether the last snapshot has a violation, and returns {@code hasViolation}. */
  public boolean recordSuspectedViolation(boolean hasViolation) {
    isViolationSuspected = hasViolation;
    return hasViolation;
  }

  @Override
  public void awaitQuiescence() {
    pollUntilQuiescent(FAST_POLICY, () -> 0);
  }

  @Override
  public void letTimePass(LongSupplier progress) {
    awaitQuiescence();
    if (detector.getSamplers().stream().allMatch(ThreadSampler::isUnaffectedByTime)) {
      return;
    }
    int idlePollCount =
        (int) keepAlive.multipliedBy(IDLE_KEEP_ALIVE_COUNT).dividedBy(KEEP_ALIVE_POLL_INTERVAL);
    pollUntilQuiescent(
        new PollingPolicy(KEEP_ALIVE_POLL_INTERVAL, idlePollCount, SHORT_SPIN_THRESHOLD, 0, false),
        progress);
    awaitQuiescence();
  }

  @Override
  public void confirmQuiescence(LongSupplier progress) {
    detector.pollThreads();
    detector.getSamplers().forEach(ThreadSampler::resetSpinDetection);
    TimedWaitTracker timedWaits = new TimedWaitTracker(detector.getSamplers());
    pollUntilQuiescent(CONFIRMATION_POLICY, progress);
    // With a suspected violation, short timeouts count too: a polling thread may be counting them
    // toward a later deadline.
    boolean mustAwaitTimeouts =
        isViolationSuspected
            ? timedWaits.getTimerDrivenThreads().findAny().isPresent()
            : timedWaits
                .getThreadsWithLongerTimeout(keepAlive)
                .anyMatch(sampler -> !sampler.isClientAwaitingTermination());
    if (mustAwaitTimeouts) {
      pollUntilQuiescent(PENDING_TIMEOUT_POLICY, progress);
      if (timedWaits
          .getThreadsWithUnexpiredTimeout()
          .anyMatch(sampler -> !sampler.isClientAwaitingTermination())) {
        inconclusiveReason =
            "a thread is blocked in native code or on a timeout that has not expired";
      }
    }
  }

  private void pollUntilQuiescent(PollingPolicy policy, LongSupplier progress) {
    if (!hasTimedOut && !detector.awaitQuiescence(policy, progress, QUIESCENCE_TIMEOUT)) {
      hasTimedOut = true;
      inconclusiveReason =
          "the threads did not become quiescent: timeout=" + QUIESCENCE_TIMEOUT.toSeconds() + "s";
    }
  }

  @Override
  public List<ThreadState> threads() {
    detector.pollThreads();
    // Thread ids increase, so an id below mainThreadId belongs to an earlier trial.
    return detector.getSamplers().stream()
        .filter(sampler -> sampler.getThread().getId() > mainThreadId)
        .map(
            sampler ->
                new ThreadState(
                    sampler.getThread(),
                    getStatus(sampler),
                    threadGroup.getUncaughtExceptions().get(sampler.getThread()),
                    null))
        .toList();
  }

  private static Status getStatus(ThreadSampler sampler) {
    if (sampler.getActivity() == ThreadSampler.Activity.TERMINATED) {
      return Status.ENDED;
    }
    return sampler.getCpuNanosSinceLastWait() >= SHORT_SPIN_THRESHOLD.toNanos()
        ? Status.SPINNING
        : Status.BLOCKED;
  }

  @Override
  public boolean isExact() {
    return false;
  }

  @Override
  public void pause() {
    threadGroup.registerCurrentThread();
    RandomDelay.insertDelay();
  }
}
