package dev.poolcheck.explorer.runtime;

import dev.poolcheck.explorer.runtime.ExecutionListener.Event;
import dev.poolcheck.explorer.runtime.ManagedThread.State;
import org.jspecify.annotations.Nullable;

/** Models thread start, park, sleep, interrupt and termination. */
final class ThreadOperations {
  // Field ids for the parts of a thread's state on which steps can conflict.
  private static final int LIFECYCLE = -3;
  private static final int PERMIT = -4;
  private static final int INTERRUPT = -5;

  private static final int MAX_THREAD_COUNT = 2_000;

  private ThreadOperations() {}

  /** Identifies a step on {@code field} of {@code target} that has no instrumented instruction. */
  static String getOperationId(@Nullable Object target, int field) {
    if (!(target instanceof Thread)) {
      return "yield";
    }
    return switch (field) {
      case LIFECYCLE -> "thread-lifecycle";
      case PERMIT -> "unpark";
      case INTERRUPT -> "interrupt-status";
      default -> "park";
    };
  }

  static void startThread(ManagedThread currentThread, Thread thread) {
    currentThread.execution.scheduleAccess(
        currentThread, thread, LIFECYCLE, true, CodeLocation.NONE);
    if (currentThread.execution.findThread(thread) != null
        || UncontrolledThreadDetector.wasStarted(currentThread, thread)) {
      throw new IllegalThreadStateException();
    }
    currentThread.execution.scheduler.enforceReplacementLimit(currentThread);
    if (currentThread.execution.getThreads().size() > MAX_THREAD_COUNT) {
      currentThread.execution.fail(
          Execution.Failure.LIMIT_EXCEEDED,
          "Execution exceeded the thread limit: maxThreadCount=" + MAX_THREAD_COUNT);
      throw new ExecutionAbortedError();
    }
    if (currentThread.execution.isOver()) {
      throw new ExecutionAbortedError(); // A static pool must not record a worker that never runs.
    }
    ManagedThread child = currentThread.execution.addThread(thread, false);
    child.acquiredTokens.or(currentThread.acquiredTokens);
    currentThread.execution.reportEvent(currentThread, Event.THREAD_START, child);
  }

  /** Starts a thread from an ignored section, without a step. */
  static void startPersistentThread(ManagedThread currentThread, Thread thread) {
    if (thread.getState() != Thread.State.NEW) {
      throw new IllegalThreadStateException();
    }
    currentThread.hasStartedPersistentThread = true;
    currentThread.execution.addThread(thread, true);
  }

  /** Runs the thread's code and its handler, as the JVM would. */
  @SuppressWarnings("DoNotCall") // The carrier stands in for the native thread.
  static void runThread(ManagedThread currentThread) {
    try {
      currentThread.execution.reportAccess(
          currentThread, currentThread.thread, LIFECYCLE, false, CodeLocation.NONE);
      currentThread.thread.run();
    } catch (Throwable crash) {
      Hooks.leaveIgnoredSection(currentThread);
      if (!currentThread.execution.isOver()) {
        currentThread.crash = crash;
        dispatchUncaught(currentThread, crash);
      }
    }
    try {
      endThread(currentThread);
    } catch (ExecutionAbortedError aborted) {
      // The execution is over, so no thread can observe the termination.
    }
  }

  private static void dispatchUncaught(ManagedThread currentThread, Throwable crash) {
    try {
      currentThread
          .thread
          .getUncaughtExceptionHandler()
          .uncaughtException(currentThread.thread, crash);
    } catch (Throwable handlerFailure) {
      Hooks.leaveIgnoredSection(currentThread);
      if (!currentThread.execution.isOver()) {
        currentThread.unhandledThrowables.add(handlerFailure);
      }
    }
  }

  /** {@code join} waits on the thread's monitor, so an ending thread takes and notifies that. */
  private static void endThread(ManagedThread currentThread) {
    currentThread.execution.scheduler.reachSchedulingPoint(
        currentThread, currentThread.thread, LIFECYCLE, true, CodeLocation.NONE);
    if (currentThread.execution.monitors.isKnown(currentThread.thread)) {
      currentThread.execution.monitors.enterMonitor(
          currentThread, currentThread.thread, CodeLocation.UNSCHEDULED_MONITOR);
      currentThread.execution.monitors.notifyWaiters(currentThread, currentThread.thread, true);
      currentThread.execution.monitors.exitMonitor(
          currentThread, currentThread.thread, CodeLocation.UNSCHEDULED_MONITOR);
    }
    currentThread.execution.recordAccess(
        currentThread, currentThread.thread, LIFECYCLE, true, CodeLocation.NONE);
    currentThread.execution.reportEvent(currentThread, Event.THREAD_END, currentThread.crash);
  }

  static void readLifecycle(ManagedThread currentThread, Thread thread) {
    currentThread.execution.scheduleAccess(
        currentThread, thread, LIFECYCLE, false, CodeLocation.NONE);
  }

  static Thread.State getThreadState(ManagedThread managedThread) {
    if (managedThread.state == State.ENDED) {
      return Thread.State.TERMINATED;
    } else if (managedThread.isEnabled() || managedThread.state == State.RUNNABLE) {
      return Thread.State.RUNNABLE;
    } else if (managedThread.state != State.PARKED && managedThread.findLockOwner() != null) {
      return Thread.State.BLOCKED;
    }
    return managedThread.timeoutNanos == VirtualClock.NEVER
        ? Thread.State.WAITING
        : Thread.State.TIMED_WAITING;
  }

  static void park(ManagedThread currentThread, long nanos) {
    if (currentThread.synchronizerDepth == 0) {
      currentThread.execution.scheduler.reachSchedulingPoint(
          currentThread, currentThread.thread, CodeLocation.ANY_FIELD, true, CodeLocation.NONE);
      currentThread.setPendingAccess(
          currentThread.thread, CodeLocation.ANY_FIELD, true, CodeLocation.NONE);
    }
    if (!currentThread.hasPermit && !JdkFields.isInterrupted(currentThread.thread) && nanos > 0) {
      currentThread.execution.recordAccess(
          currentThread, currentThread.thread, PERMIT, false, CodeLocation.NONE);
      currentThread.execution.scheduler.blockThread(currentThread, State.PARKED, nanos);
    }
    currentThread.hasPermit = false;
    currentThread.execution.recordAccess(
        currentThread, currentThread.thread, PERMIT, true, CodeLocation.NONE);
    currentThread.execution.recordAccess(
        currentThread, currentThread.thread, INTERRUPT, false, CodeLocation.NONE);
    if (currentThread.synchronizer != null) {
      currentThread.execution.recordAccess(
          currentThread,
          currentThread.synchronizer,
          CodeLocation.ANY_FIELD,
          true,
          CodeLocation.NONE);
    }
  }

  static void unpark(ManagedThread currentThread, Thread thread) {
    if (!currentThread.inIgnoredSection) {
      currentThread.execution.scheduleAccess(
          currentThread, thread, PERMIT, true, CodeLocation.NONE);
    }
    ManagedThread target = currentThread.execution.findThread(thread);
    if (target != null) {
      target.hasPermit = true;
    }
  }

  static void sleep(ManagedThread currentThread, long nanos) throws InterruptedException {
    currentThread.spinDetector.countBlockingStep(CodeLocation.NONE);
    currentThread.setPendingAccess(currentThread.thread, INTERRUPT, true, CodeLocation.NONE);
    currentThread.execution.scheduler.blockThread(currentThread, State.SLEEPING, nanos);
    throwIfInterrupted(currentThread);
  }

  /** The scheduling point before {@link Thread} reads or writes the interrupt status. */
  static void accessInterrupt(ManagedThread currentThread, Thread thread, boolean writes) {
    currentThread.execution.scheduleAccess(
        currentThread, thread, INTERRUPT, writes, CodeLocation.NONE);
  }

  static void throwIfInterrupted(ManagedThread currentThread) throws InterruptedException {
    boolean interrupted = JdkFields.isInterrupted(currentThread.thread);
    currentThread.execution.recordAccess(
        currentThread, currentThread.thread, INTERRUPT, interrupted, CodeLocation.NONE);
    if (interrupted) {
      JdkFields.setInterrupted(currentThread.thread, false);
      throw new InterruptedException();
    }
  }
}
