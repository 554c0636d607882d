package dev.poolcheck.explorer.runtime;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A thread under the scheduler. Its {@link Thread} never starts; a {@link CarrierThread} runs it.
 */
public final class ManagedThread {
  /** The condition on which the thread's next step depends. */
  public enum State {
    RUNNABLE,
    PARKED,
    SLEEPING,
    LOCKING,
    WAITING,
    /** The main thread, until no other thread is enabled. */
    AWAITING_QUIESCENCE,
    /** The main thread, until advancing time enables no other thread. */
    ADVANCING_TIME,
    /** Stopped permanently by the limit on thread replacement. */
    SUSPENDED,
    ENDED
  }

  final Thread thread;
  final ThreadGroup group;

  /** Started by a class initializer, which runs only once, so it outlives its execution. */
  final boolean persistent;

  // A persistent thread can wake in a later execution than the one in which it blocked.
  Execution execution;
  int index;
  SpinDetector spinDetector;

  /** The order tokens that happen-before its next step. */
  final BitSet acquiredTokens = new BitSet();

  @Nullable CarrierThread carrier;
  State state = State.RUNNABLE;
  boolean hasPermit;
  @Nullable MonitorState monitor;
  @Nullable Throwable crash;

  /** The throwables that no handler of the program's took, or that a handler threw. */
  final List<Throwable> unhandledThrowables = new ArrayList<>(0);

  /** While true, the thread reaches no scheduling point. Only {@link Hooks} assigns it. */
  boolean inIgnoredSection;

  /** The lock, latch or semaphore whose method it is in. That whole call is one step. */
  @Nullable Object synchronizer;

  int synchronizerDepth;

  /** True once it has started a persistent thread, for which an initializer may then wait. */
  boolean hasStartedPersistentThread;

  /** The order tokens that it has released, to any object. */
  final BitSet releasedTokens = new BitSet(0);

  /** The presumed backing collection of an iterator or view that it uses. */
  @Nullable Object lastCollection;

  // The current timed wait.
  long deadline = VirtualClock.NEVER;
  long timeoutNanos;
  int timeoutsWithoutProgress;
  boolean wasWokenLate;

  // The pending operation.
  @Nullable Object pendingTarget;
  int pendingField;
  boolean isPendingWrite;
  boolean isPendingAcquire;
  int pendingLocationId;

  private long stepCount;
  private int hashCountInStep;

  ManagedThread(Execution execution, Thread thread, int index, boolean persistent) {
    this.execution = execution;
    this.thread = thread;
    this.group = thread.getThreadGroup();
    this.index = index;
    this.persistent = persistent;
    this.spinDetector = new SpinDetector(execution.isFineGrained);
  }

  /** Moves a persistent thread to execution {@code next} and restarts its timeout. */
  void moveToExecution(Execution next, int nextIndex) {
    execution = next;
    index = nextIndex;
    spinDetector = new SpinDetector(next.isFineGrained);
    acquiredTokens.clear();
    releasedTokens.clear();
    timeoutsWithoutProgress = 0;
    stepCount = 0;
    hashCountInStep = 0;
    deadline = hasTimeout() ? next.clock.computeDeadline(timeoutNanos) : deadline;
  }

  public int getIndex() {
    return index;
  }

  public boolean isSpinSuspect() {
    return spinDetector.isSuspect();
  }

  /** Returns the instruction of its pending operation, or null if that is a thread operation. */
  public @Nullable CodeLocation getPendingLocation() {
    boolean hasInstruction =
        (state == State.RUNNABLE || state == State.LOCKING)
            && pendingLocationId != CodeLocation.NONE
            && pendingLocationId != CodeLocation.UNSCHEDULED_MONITOR;
    return hasInstruction ? CodeLocation.getById(pendingLocationId) : null;
  }

  /**
   * Returns an identifier of its pending operation. Saved schedules contain these: keep them
   * stable.
   */
  public String getPendingOperationId() {
    CodeLocation location = getPendingLocation();
    return switch (state) {
      case RUNNABLE ->
          location != null
              ? location.name().member()
              : stepCount == 0
                  ? "run"
                  : ThreadOperations.getOperationId(pendingTarget, pendingField);
      case LOCKING -> "monitorenter";
      case PARKED -> "park";
      case SLEEPING -> "sleep";
      case WAITING -> "wait";
      case AWAITING_QUIESCENCE, ADVANCING_TIME -> "await-quiescence";
      case SUSPENDED, ENDED -> "none";
    };
  }

  public boolean isPersistent() {
    return persistent;
  }

  public Thread getThread() {
    return thread;
  }

  public State getState() {
    return state;
  }

  public @Nullable Throwable getCrash() {
    return crash;
  }

  public List<Throwable> getUnhandledThrowables() {
    return unhandledThrowables;
  }

  public long getStepCount() {
    return stepCount;
  }

  /** Whether it is livelocked. A timer that catches up on skipped timeouts is not. */
  public boolean isSpinning() {
    return spinDetector.isLivelocked() && !wasWokenLate && isEnabled();
  }

  public boolean hasTimeout() {
    return deadline != VirtualClock.NEVER;
  }

  /** Returns the duration of its timed wait. */
  public long getTimeoutNanos() {
    return timeoutNanos;
  }

  /** The object whose monitor it waits for or waits on, or its park blocker. */
  public @Nullable Object getBlocker() {
    if (state == State.PARKED) {
      return JdkFields.getParkBlocker(thread);
    }
    return monitor == null ? null : monitor.object;
  }

  /** Returns the owner of the lock or monitor that it is blocked on, if any. */
  public @Nullable ManagedThread findLockOwner() {
    if (state == State.PARKED) {
      return execution.findThread(JdkFields.getLockOwner(getBlocker()));
    }
    return monitor != null && (state == State.LOCKING || isWoken(monitor)) ? monitor.owner : null;
  }

  /** The thread whose lock or end this one waits for with no timeout, if any. */
  public @Nullable ManagedThread findAwaitedThread() {
    if (hasTimeout() || isEnabled()) {
      return null;
    }
    ManagedThread lockOwner = findLockOwner();
    if (lockOwner != null || state != State.WAITING) {
      return lockOwner;
    }
    ManagedThread joined = execution.findThread(getBlocker());
    // A thread may also use its own Thread object as an ordinary monitor.
    return joined == null || joined == this || joined.state == State.ENDED ? null : joined;
  }

  public boolean isEnabled() {
    return switch (state) {
      case RUNNABLE -> true;
      case PARKED -> hasPermit || isTimedOutOrInterrupted();
      case SLEEPING -> isTimedOutOrInterrupted();
      case LOCKING -> monitor != null && monitor.owner == null;
      case WAITING -> monitor != null && monitor.owner == null && isWoken(monitor);
      case AWAITING_QUIESCENCE, ADVANCING_TIME, SUSPENDED, ENDED -> false;
    };
  }

  private boolean isWoken(MonitorState awaited) {
    return !awaited.waiters.contains(this) || isTimedOutOrInterrupted();
  }

  private boolean isTimedOutOrInterrupted() {
    return execution.clock.hasReached(deadline) || JdkFields.isInterrupted(thread);
  }

  /** Whether its pending operation acquires a lock that another thread holds. */
  @SuppressWarnings("ReferenceEquality")
  public boolean wouldBlockOnLock() {
    if (!isPendingAcquire) {
      return false;
    }
    Object owner = JdkFields.getLockOwner(pendingTarget);
    return owner != null && owner != thread;
  }

  public boolean conflictsWith(ManagedThread other) {
    return pendingTarget == other.pendingTarget
        && pendingTarget != null
        && (isPendingWrite || other.isPendingWrite)
        && (pendingField == other.pendingField
            || pendingField == CodeLocation.ANY_FIELD
            || other.pendingField == CodeLocation.ANY_FIELD);
  }

  void setPendingAccess(
      @Nullable Object nextTarget, int nextField, boolean nextWrites, int locationId) {
    pendingTarget = nextTarget;
    pendingField = nextField;
    isPendingWrite = nextWrites;
    pendingLocationId = locationId;
    stepCount++;
    hashCountInStep = 0;
  }

  /** Independent of the hashes of earlier steps, some of which only a cold JVM computes. */
  long nextIdentityHash() {
    long mixed = execution.hashSeed + ((long) index << 48) + (stepCount << 16) + hashCountInStep++;
    mixed = (mixed ^ mixed >>> 31) * 0x9E3779B97F4A7C15L;
    mixed = (mixed ^ mixed >>> 29) * 0x9E3779B97F4A7C15L;
    return mixed >>> 32;
  }
}
