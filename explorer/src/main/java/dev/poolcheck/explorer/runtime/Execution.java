package dev.poolcheck.explorer.runtime;

import dev.poolcheck.explorer.runtime.ExecutionListener.Event;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** One run of a program under one schedule. */
public final class Execution {
  /** Why an execution was aborted. */
  public enum Failure {
    DEADLOCK,
    /** It exceeded a limit on steps, threads or timeouts. */
    LIMIT_EXCEEDED,
    /** A thread stopped calling the scheduler. */
    STALLED
  }

  /** The main thread's code. */
  public interface Program {
    void run(Execution execution) throws Exception;

    /** Called when {@link #run} has ended or never will, before any thread is unwound. */
    void onProgramEnd(Execution execution);

    /**
     * Called after {@link #onProgramEnd}, once the other threads have had time to end by
     * themselves.
     */
    void inspectRemainingThreads(Execution execution);
  }

  /** Above the id of any real thread. */
  private static final long FIRST_THREAD_ID = 1L << 30;

  final ExplorerSession session;

  final long hashSeed;

  /** Whether plain accesses, unlocks and signals are scheduling points too. */
  final boolean isFineGrained;

  /** Data randomness: separate, so that the program's draws do not change the schedule. */
  final SplittableRandom dataRandom;

  final VirtualClock clock;
  final Scheduler scheduler;
  final MonitorTracker monitors = new MonitorTracker(this);
  final HappensBeforeTracker happensBefore = new HappensBeforeTracker();
  @Nullable ExecutionListener listener;

  private final Program program;
  private final Thread caller = Thread.currentThread();
  private final ArrayList<ManagedThread> managedThreads = new ArrayList<>();
  private long threadIdCount;
  private boolean hasProgramEnded;
  private boolean hasLostPersistentThread;
  private @Nullable Throwable thrown;
  private volatile boolean isOver;
  private volatile boolean hasEnded;
  private volatile @Nullable Failure failure;
  private volatile String failureReason = "";
  private volatile @Nullable String uncontrolledReason;

  Execution(
      ExplorerSession session,
      long seed,
      DecisionSource decisions,
      VirtualClock clock,
      Program program,
      @Nullable ExecutionListener listener) {
    this.session = session;
    this.clock = clock;
    var scheduleRandom = new SplittableRandom(seed);
    this.dataRandom = scheduleRandom.split();
    this.hashSeed = scheduleRandom.nextLong();
    decisions.beginExecution(scheduleRandom);
    this.isFineGrained = decisions.selectFineGrained();
    this.scheduler = new Scheduler(this, decisions);
    this.program = program;
    this.listener = listener;
  }

  // For the thread that runs executions.

  ManagedThread createMainThread() {
    Thread thread = new Thread("main");
    JdkFields.setId(thread, nextThreadId());
    ManagedThread mainThread = addThread(thread, false);
    scheduler.runningThread = mainThread;
    return mainThread;
  }

  /** Waits up to {@code timeoutNanos} of real time. Returns true if every thread has ended. */
  public boolean awaitEnd(long timeoutNanos) {
    long deadline = System.nanoTime() + timeoutNanos;
    boolean interrupted = false;
    for (long remainingNanos = timeoutNanos;
        !hasEnded && remainingNanos > 0;
        remainingNanos = deadline - System.nanoTime()) {
      UnsafeAccess.park(false, remainingNanos);
      interrupted |= Thread.interrupted();
    }
    if (interrupted) {
      caller.interrupt();
    }
    return hasEnded;
  }

  /** Ends an execution whose running thread has stopped calling the scheduler. */
  public void abandon() {
    ManagedThread stuck = scheduler.runningThread;
    if (stuck != null && stuck.carrier != null) {
      fail(
          Failure.STALLED,
          "Thread "
              + stuck.thread.getName()
              + " blocks or loops outside the scheduler"
              + describeStack(stuck.carrier));
      stuck.carrier.interrupt();
    }
  }

  private static String describeStack(CarrierThread carrier) {
    StringBuilder description = new StringBuilder();
    StackTraceElement[] frames = carrier.getStackTrace();
    for (int i = 0; i < frames.length; i++) {
      boolean isJdkFrame = frames[i].getModuleName() != null;
      boolean isRuntimeFrame =
          frames[i].getClassName().startsWith(Execution.class.getPackageName());
      if (i == 0 || !(isJdkFrame || isRuntimeFrame)) {
        description.append(i == 0 ? ", in " : ", called from ").append(frames[i]);
        if (!isJdkFrame) {
          break;
        }
      }
    }
    return description.toString();
  }

  public @Nullable Failure getFailure() {
    return failure;
  }

  public String getFailureReason() {
    return failureReason;
  }

  /** How some of the execution's work came to run outside the scheduler, if it did. */
  public @Nullable String getUncontrolledReason() {
    return uncontrolledReason;
  }

  public @Nullable Throwable getThrown() {
    return thrown;
  }

  /** False if the clock is near overflow, or a persistent thread was aborted. */
  public boolean leavesJvmUsable() {
    return !clock.isNearOverflow() && !hasLostPersistentThread;
  }

  public long getStepCount() {
    return scheduler.stepCount;
  }

  public long getSwitchCount() {
    return scheduler.switchCount;
  }

  public long getFingerprint() {
    return scheduler.fingerprint;
  }

  // For the program.

  /** Every thread so far, the main thread first. */
  public List<ManagedThread> getThreads() {
    return managedThreads;
  }

  /**
   * Blocks the main thread until quiescence. Time advances only if {@code progress} is not null.
   */
  public void awaitQuiescence(@Nullable LongSupplier progress) {
    scheduler.awaitQuiescence(requireMainThread(), progress);
  }

  /** See {@code Stage.runWithPunctualTimeouts}. */
  public boolean runWithPunctualTimeouts(long minNanos, Runnable waits) {
    requireMainThread();
    return scheduler.runWithPunctualTimeouts(minNanos, waits);
  }

  private ManagedThread requireMainThread() {
    ManagedThread currentThread = CarrierThread.getScheduledThread();
    if (currentThread == null || currentThread != managedThreads.get(0)) {
      throw new IllegalStateException(
          "Only the main thread may await quiescence: thread="
              + JdkMethodReplacements.currentThread().getName());
    }
    return currentThread;
  }

  public long getSkippedTimeoutCount() {
    return clock.getSkippedTimeoutCount();
  }

  public void limitThreadReplacement(int maxEndCount) {
    scheduler.maxReplacementCount = maxEndCount;
  }

  public void insertSchedulingPoint() {
    ManagedThread currentThread = findCallingThread();
    if (currentThread != null && !currentThread.inIgnoredSection) {
      currentThread.spinDetector.countTask();
      scheduler.reachSchedulingPoint(
          currentThread, this, CodeLocation.ANY_FIELD, true, CodeLocation.NONE);
    }
  }

  /** Returns a new order token, or -1 if the caller is not managed. */
  public int createOrderToken() {
    ManagedThread currentThread = findCallingThread();
    return currentThread == null ? -1 : happensBefore.createToken(currentThread);
  }

  public boolean isOrderedAfter(int token) {
    ManagedThread currentThread = findCallingThread();
    return currentThread == null || token < 0 || currentThread.acquiredTokens.get(token);
  }

  /** Returns the calling managed thread. For any other, marks the execution uncontrolled. */
  public @Nullable ManagedThread findCallingThread() {
    ManagedThread currentThread = CarrierThread.getManagedThread();
    if (currentThread != null && currentThread.execution == this) {
      return currentThread;
    }
    markCurrentThreadUncontrolled();
    return null;
  }

  public void removeListener() {
    listener = null;
  }

  /** Runs {@code code} in an ignored section. */
  public static void runIgnored(Runnable code) {
    ManagedThread currentThread = Hooks.getScheduledThread();
    Hooks.enterIgnoredSection(currentThread);
    try {
      code.run();
    } finally {
      Hooks.leaveIgnoredSection(currentThread);
    }
  }

  public void markUncontrolled(String reason) {
    if (uncontrolledReason == null) {
      uncontrolledReason = reason;
    }
  }

  // For the hooks.

  void markCurrentThreadUncontrolled() {
    markUncontrolled(
        "Thread " + Thread.currentThread().getName() + " took part from outside the scheduler");
  }

  boolean isOver() {
    return isOver;
  }

  void fail(Failure kind, String reason) {
    if (failure == null) {
      failureReason = reason;
      failure = kind;
    }
    if (kind != Failure.STALLED) {
      endProgram();
    }
    isOver = true;
  }

  long nextThreadId() {
    return FIRST_THREAD_ID + threadIdCount++;
  }

  ManagedThread addThread(Thread thread, boolean persistent) {
    ManagedThread managedThread =
        new ManagedThread(this, thread, managedThreads.size(), persistent);
    managedThreads.add(managedThread);
    scheduler.addThread(managedThread);
    return managedThread;
  }

  void adoptPersistentThreads(Execution previous) {
    for (ManagedThread persistent : previous.scheduler.listPersistentThreads()) {
      persistent.moveToExecution(this, managedThreads.size());
      managedThreads.add(persistent);
      scheduler.addThread(persistent);
    }
    monitors.adoptMonitorsInUse(previous.monitors);
  }

  /** Other threads may call this too: the list only grows, and at worst they miss its newest. */
  @SuppressWarnings("ReferenceEquality")
  @Nullable ManagedThread findThread(@Nullable Object thread) {
    for (int i = 0; i < managedThreads.size(); i++) {
      ManagedThread managedThread = managedThreads.get(i);
      if (managedThread != null && managedThread.thread == thread) {
        return managedThread;
      }
    }
    return null;
  }

  /** A scheduling point, followed by a synchronizing access. */
  void scheduleAccess(
      ManagedThread currentThread, Object target, int field, boolean writes, int locationId) {
    scheduler.reachSchedulingPoint(currentThread, target, field, writes, locationId);
    currentThread.execution.recordAccess(currentThread, target, field, writes, locationId);
  }

  /** A synchronizing access that belongs to the preceding step. */
  void recordAccess(
      ManagedThread currentThread, Object target, int field, boolean writes, int locationId) {
    happensBefore.recordSynchronization(currentThread, target, writes);
    reportAccess(currentThread, target, field, writes, locationId);
  }

  void schedulePlainAccess(
      ManagedThread currentThread, Object target, int field, boolean writes, int locationId) {
    if (isFineGrained) {
      scheduler.reachSchedulingPoint(currentThread, target, field, writes, locationId);
    }
    if (writes) {
      happensBefore.publishTokens(currentThread, target);
    }
    reportAccess(currentThread, target, field, writes, locationId);
  }

  void reportAccess(
      ManagedThread currentThread, Object target, int field, boolean writes, int locationId) {
    if (listener != null && TraceFilter.acceptsAccess(currentThread)) {
      Hooks.enterIgnoredSection(currentThread);
      try {
        listener.onAccess(currentThread, target, field, writes, CodeLocation.getById(locationId));
      } finally {
        Hooks.leaveIgnoredSection(currentThread);
      }
    }
  }

  void reportValue(ManagedThread currentThread, int locationId, @Nullable Object value) {
    if (listener != null) {
      Hooks.enterIgnoredSection(currentThread);
      try {
        listener.onValue(currentThread, CodeLocation.getById(locationId), value);
      } finally {
        Hooks.leaveIgnoredSection(currentThread);
      }
    }
  }

  void reportEvent(ManagedThread currentThread, Event event, @Nullable Object subject) {
    if (listener != null && TraceFilter.acceptsEvent(currentThread, event)) {
      Hooks.enterIgnoredSection(currentThread);
      try {
        listener.onEvent(currentThread, event, subject);
      } finally {
        Hooks.leaveIgnoredSection(currentThread);
      }
    }
  }

  // For the carriers.

  /** Returns the next thread to run, or null if the execution has ended. */
  @Nullable ManagedThread runThreadToCompletion(ManagedThread currentThread) {
    if (currentThread.index > 0) {
      ThreadOperations.runThread(currentThread);
      currentThread.execution.hasLostPersistentThread |=
          currentThread.persistent && currentThread.execution.isOver;
      return currentThread.execution.scheduler.retireThread(currentThread);
    }
    try {
      program.run(this);
    } catch (Throwable e) {
      thrown = isOver ? null : e;
    }
    Hooks.leaveIgnoredSection(currentThread);
    endProgram();
    awaitOtherThreads(currentThread);
    Hooks.enterIgnoredSection(currentThread);
    try {
      program.inspectRemainingThreads(this);
    } finally {
      Hooks.leaveIgnoredSection(currentThread);
    }
    isOver = true;
    scheduler.unwindOtherThreads(currentThread);
    return null;
  }

  private void endProgram() {
    if (!hasProgramEnded) {
      hasProgramEnded = true;
      program.onProgramEnd(this);
    }
  }

  /** Normal termination leaves a library's static state consistent for the next execution. */
  private void awaitOtherThreads(ManagedThread mainThread) {
    try {
      if (!isOver && scheduler.liveThreads.size() > 1 + scheduler.listPersistentThreads().size()) {
        scheduler.awaitQuiescence(mainThread, () -> 0);
      }
    } catch (ExecutionAbortedError aborted) {
      // The execution has already recorded its failure.
    }
  }

  void signalEnd() {
    session.clearActiveExecution();
    hasEnded = true;
    UnsafeAccess.unpark(caller);
  }
}
