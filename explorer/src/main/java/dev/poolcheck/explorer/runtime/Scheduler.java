package dev.poolcheck.explorer.runtime;

import dev.poolcheck.explorer.runtime.ExecutionListener.Event;
import dev.poolcheck.explorer.runtime.ManagedThread.State;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs the threads of one execution one at a time. A {@link DecisionSource} makes every choice.
 *
 * <p><b>Handoff protocol.</b> Exactly one thread has control: the caller of {@link
 * ExplorerSession#startExecution} until it resumes the main thread, then {@code runningThread},
 * then the caller again after {@link Execution#signalEnd}. Only that thread accesses the
 * execution's state, so there is no lock. At a scheduling point it publishes its pending operation
 * and state, selects the next thread, writes that carrier's volatile {@code isResumed} flag,
 * unparks it, and parks until its own flag is set. That write and read are the happens-before edge
 * between consecutive steps; a thread accesses no shared state between the write and its own
 * resumption. An ending thread passes control from its carrier's run loop instead of parking.
 *
 * <p>A persistent thread can park in one execution and resume in a later one, so code after a
 * switch must use {@code currentThread.execution}, not the {@code execution} field.
 *
 * <p>The watchdog and uncontrolled threads are the exceptions. They read without synchronization,
 * write only volatile fields of the execution, and invalidate its result when they do.
 *
 * <p><b>No enabled thread.</b> If the main thread awaits quiescence without timeouts, it resumes.
 * Otherwise virtual time advances until a thread is enabled. If none ever is, a main thread that
 * awaits quiescence resumes, and any other is deadlocked.
 *
 * <p><b>End.</b> Once the execution is over, nothing more is selected. The main thread resumes each
 * remaining thread in turn, which unwinds with {@link ExecutionAbortedError}.
 */
final class Scheduler {
  private static final long MAX_STEP_COUNT = 5_000_000;

  /** A timer with more timeouts without progress does not reset the quota of spinning threads. */
  private static final int MAX_TIMEOUTS_WITH_QUOTA = 32;

  /** Bounds the steps of an unwinding thread's {@code finally} blocks. */
  private static final int MAX_UNWINDING_STEP_COUNT = 10_000;

  /** How long timeouts are delivered on time before the main thread counts as deadlocked. */
  private static final long DEADLOCK_CONFIRMATION_NANOS = 10_000 * VirtualClock.MILLISECOND;

  private final Execution execution;
  private final DecisionSource decisions;

  // The lists have a concrete type so that C1, the only compiler in use, inlines their methods.

  /** The candidates at the current scheduling point. */
  private final ArrayList<ManagedThread> enabledThreads = new ArrayList<>();

  /** The threads that have not ended. The main thread is first. */
  final ArrayList<ManagedThread> liveThreads = new ArrayList<>();

  @Nullable ManagedThread runningThread;
  long stepCount;
  long switchCount;
  long fingerprint;
  private int unwindingStepCount;
  private boolean isConfirmingDeadlock;

  /** See {@code Stage.limitThreadReplacement}. */
  int maxReplacementCount = Integer.MAX_VALUE;

  /** Threads that have ended since the clock advanced or the main thread began to wait. */
  private int recentEndCount;

  Scheduler(Execution execution, DecisionSource decisions) {
    this.decisions = decisions;
    this.execution = execution;
  }

  void addThread(ManagedThread managedThread) {
    liveThreads.add(managedThread);
    execution.clock.countThreadStart();
    ManagedThread ignoredThread = Hooks.getScheduledThread();
    Hooks.enterIgnoredSection(ignoredThread);
    try {
      decisions.onThreadStart(managedThread);
    } finally {
      Hooks.leaveIgnoredSection(ignoredThread);
    }
  }

  /** Returns the element of {@code waiters} that {@code notify} wakes. */
  @SuppressWarnings("NonApiType")
  ManagedThread selectWaiter(ArrayList<ManagedThread> waiters) {
    ManagedThread ignoredThread = Hooks.getScheduledThread();
    Hooks.enterIgnoredSection(ignoredThread);
    try {
      return decisions.selectWaiter(waiters);
    } finally {
      Hooks.leaveIgnoredSection(ignoredThread);
    }
  }

  /**
   * Called before {@code currentThread} starts a thread. Never returns if the replacement limit is
   * reached.
   */
  void enforceReplacementLimit(ManagedThread currentThread) {
    if (recentEndCount >= maxReplacementCount
        && currentThread.index > 0
        && !currentThread.persistent) {
      blockThread(currentThread, State.SUSPENDED, VirtualClock.NEVER);
    }
  }

  /**
   * Lets other threads run before {@code currentThread} accesses {@code field} of {@code target}.
   */
  void reachSchedulingPoint(
      ManagedThread currentThread,
      @Nullable Object target,
      int field,
      boolean writes,
      int locationId) {
    if (currentThread.synchronizerDepth == 0
        && currentThread.spinDetector.countStep(locationId, target, field, writes)) {
      currentThread.setPendingAccess(target, field, writes, locationId);
      blockThread(currentThread, State.RUNNABLE, VirtualClock.NEVER);
    }
  }

  /** Called on each backward branch. */
  void countLoopIteration(ManagedThread currentThread) {
    if (execution.isOver()) {
      countUnwindingStep();
    } else if (currentThread.spinDetector.countLoopIteration()) {
      currentThread.setPendingAccess(null, 0, false, CodeLocation.NONE);
      blockThread(currentThread, State.RUNNABLE, VirtualClock.NEVER);
    }
  }

  /**
   * Returns once {@code currentThread} is enabled in {@code state}, or {@code nanos} have elapsed,
   * and it is selected.
   */
  void blockThread(ManagedThread currentThread, State state, long nanos) {
    currentThread.state = state;
    if (execution.isOver()) {
      if (!currentThread.isEnabled()) {
        throw new ExecutionAbortedError();
      }
      countUnwindingStep();
    } else {
      currentThread.timeoutNanos = nanos;
      currentThread.deadline = execution.clock.computeDeadline(nanos);

      if (state != State.RUNNABLE) {
        execution.reportEvent(currentThread, Event.WAIT, null);
      } else if (currentThread.spinDetector.isQuotaExhausted()) {
        execution.reportEvent(currentThread, Event.SPIN, null);
      }
      switchToThread(currentThread, selectNextThread(currentThread));
      if (currentThread.execution.isOver()) {
        throw new ExecutionAbortedError();
      }
      if (currentThread.execution.clock.hasReached(currentThread.deadline)) {
        currentThread.execution.reportEvent(currentThread, Event.TIMEOUT, null);
      }
    }
    currentThread.state = State.RUNNABLE;
    currentThread.deadline = VirtualClock.NEVER;
  }

  /**
   * Blocks {@code mainThread} until quiescence. Time advances only if {@code progress} is not null.
   */
  void awaitQuiescence(ManagedThread mainThread, @Nullable LongSupplier progress) {
    endDeadlockConfirmation();
    setProgressCounter(mainThread, progress);
    recentEndCount = 0;
    mainThread.setPendingAccess(null, 0, false, CodeLocation.NONE);
    blockThread(
        mainThread,
        progress == null ? State.AWAITING_QUIESCENCE : State.ADVANCING_TIME,
        VirtualClock.NEVER);
    setProgressCounter(mainThread, null);
    for (int i = 0; i < liveThreads.size(); i++) {
      ManagedThread managedThread = liveThreads.get(i);
      if (managedThread == mainThread || !managedThread.isEnabled()) {
        managedThread.spinDetector.reset();
      }
    }
  }

  private void setProgressCounter(ManagedThread mainThread, @Nullable LongSupplier progress) {
    Hooks.enterIgnoredSection(mainThread);
    try {
      execution.clock.setProgressCounter(progress, liveThreads);
    } finally {
      Hooks.leaveIgnoredSection(mainThread);
    }
  }

  /** Removes {@code currentThread}, which has ended, and returns the next thread to run. */
  ManagedThread retireThread(ManagedThread currentThread) {
    currentThread.state = State.ENDED;
    liveThreads.remove(currentThread);
    recentEndCount++;
    execution.clock.recordProgress(liveThreads);
    ManagedThread next = execution.isOver() ? liveThreads.get(0) : selectNextThread(currentThread);
    runningThread = next;
    switchCount++;
    return next;
  }

  List<ManagedThread> listPersistentThreads() {
    List<ManagedThread> persistentThreads = new ArrayList<>(0);
    for (ManagedThread managedThread : liveThreads) {
      if (managedThread.persistent) {
        persistentThreads.add(managedThread);
      }
    }
    return persistentThreads;
  }

  /** Aborts each thread other than the main thread and persistent threads, one at a time. */
  void unwindOtherThreads(ManagedThread mainThread) {
    for (int i = liveThreads.size() - 1; i > 0; i--) {
      ManagedThread managedThread = liveThreads.get(i);
      unwindingStepCount = 0;
      if (managedThread.persistent) {
        continue;
      }
      if (managedThread.carrier == null) {
        retireThread(managedThread);
      } else {
        switchToThread(mainThread, managedThread);
      }
    }
  }

  private void countUnwindingStep() {
    if (++unwindingStepCount > MAX_UNWINDING_STEP_COUNT) {
      throw new ExecutionAbortedError();
    }
  }

  private void switchToThread(ManagedThread currentThread, ManagedThread next) {
    if (next != currentThread) {
      CarrierThread carrier = Objects.requireNonNull(currentThread.carrier);
      switchCount++;
      runningThread = next;
      CarrierThread.resumeThread(next);
      carrier.awaitResume();
    }
  }

  /** Returns the next thread to run: the main thread if the execution has failed. */
  private ManagedThread selectNextThread(ManagedThread currentThread) {
    ManagedThread mainThread = liveThreads.get(0);
    if (++stepCount > MAX_STEP_COUNT) {
      execution.fail(
          Execution.Failure.LIMIT_EXCEEDED,
          "Execution exceeded the step limit: stepCount="
              + stepCount
              + ", maxStepCount="
              + MAX_STEP_COUNT);
      return mainThread;
    }
    ManagedThread next =
        findCandidates(mainThread) ? selectEnabledThread(currentThread) : mainThread;
    if (next == mainThread && mainThread.state != State.RUNNABLE && !mainThread.hasTimeout()) {
      endDeadlockConfirmation(); // Its wait has ended.
    }
    if (!next.spinDetector.isLivelocked()
        && next.timeoutsWithoutProgress <= MAX_TIMEOUTS_WITH_QUOTA) {
      for (int i = 0; i < liveThreads.size(); i++) {
        liveThreads.get(i).spinDetector.resetStepQuota();
      }
    }
    fingerprint = fingerprint * 1_000_003 + next.index + 1;
    return next;
  }

  private ManagedThread selectEnabledThread(ManagedThread currentThread) {
    ManagedThread ignoredThread = currentThread.inIgnoredSection ? null : currentThread;
    Hooks.enterIgnoredSection(ignoredThread);
    try {
      return decisions.selectThread(
          enabledThreads, liveThreads, currentThread.state == State.ENDED ? null : currentThread);
    } finally {
      Hooks.leaveIgnoredSection(ignoredThread);
    }
  }

  /**
   * Fills {@code enabledThreads} with at least one thread, or fails the execution and returns
   * false.
   */
  private boolean findCandidates(ManagedThread mainThread) {
    if (advanceTimeUntilEnabled(mainThread)) {
      return true;
    }
    if (mainThread.state == State.AWAITING_QUIESCENCE
        || mainThread.state == State.ADVANCING_TIME
        || (mainThread.isEnabled() && mainThread.spinDetector.tryGrantFinalQuota())) {
      enabledThreads.add(mainThread);
      return true;
    }
    return !confirmDeadlock(mainThread);
  }

  /** Returns false if no thread is enabled and advancing time is not allowed or enables none. */
  private boolean advanceTimeUntilEnabled(ManagedThread mainThread) {
    do {
      enabledThreads.clear();
      for (int i = 0; i < liveThreads.size(); i++) {
        ManagedThread thread = liveThreads.get(i);
        if (thread.isEnabled() && !thread.spinDetector.isQuotaExhausted()) {
          enabledThreads.add(thread);
        }
      }
    } while (enabledThreads.isEmpty()
        && mainThread.state != State.AWAITING_QUIESCENCE
        && advanceTime());
    return !enabledThreads.isEmpty();
  }

  /** Returns false if punctual timeouts enable a thread. Otherwise fails the execution. */
  private boolean confirmDeadlock(ManagedThread mainThread) {

    VirtualClock clock = execution.clock;
    if (clock.getSkippedTimeoutCount() > 0 && !clock.isPunctual()) {
      isConfirmingDeadlock = true;
      clock.enterPunctualMode(DEADLOCK_CONFIRMATION_NANOS, liveThreads);
      if (advanceTimeUntilEnabled(mainThread)) {
        return false;
      }
    }
    if (endDeadlockConfirmation()) {
      execution.fail(
          Execution.Failure.DEADLOCK,
          mainThread.isEnabled()
              ? "The main thread spins forever"
              : "The main thread is blocked forever");
    } else {
      execution.fail(
          Execution.Failure.LIMIT_EXCEEDED,
          "The main thread still waits, and the other threads' timeouts are too frequent to deliver");
    }
    return true;
  }

  /** Returns false if the confirmation was inconclusive. */
  private boolean endDeadlockConfirmation() {
    boolean isConclusive = !isConfirmingDeadlock || execution.clock.leavePunctualMode();
    isConfirmingDeadlock = false;
    return isConclusive;
  }

  boolean runWithPunctualTimeouts(long minNanos, Runnable waits) {
    endDeadlockConfirmation();
    execution.clock.enterPunctualMode(minNanos, liveThreads);
    boolean isConclusive;
    try {
      waits.run();
    } finally {
      isConclusive = execution.clock.leavePunctualMode();
    }
    return isConclusive;
  }

  /** Runs in an ignored section, because the clock calls the body's progress counter. */
  private boolean advanceTime() {
    ManagedThread currentThread = Hooks.getScheduledThread();
    Hooks.enterIgnoredSection(currentThread);
    try {
      long before = execution.clock.getElapsedNanos();
      boolean hasAdvanced =
          execution.clock.advanceTime(
              liveThreads, maxReplacementCount, stepCount > MAX_STEP_COUNT / 2);
      if (hasAdvanced) {
        recentEndCount = 0;
      }
      if (hasAdvanced && execution.listener != null) {
        execution.listener.onTimeAdvance(execution.clock.getElapsedNanos() - before);
      }
      return hasAdvanced;
    } finally {
      Hooks.leaveIgnoredSection(currentThread);
    }
  }
}
