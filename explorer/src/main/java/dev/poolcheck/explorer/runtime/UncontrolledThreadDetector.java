package dev.poolcheck.explorer.runtime;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Detects native threads outside the scheduler that take part in an execution. Any thread may call
 * it.
 */
final class UncontrolledThreadDetector {
  /** Native threads that the JDK started for an execution, and the threads that they started. */
  @GuardedBy("this")
  private final List<Thread> startedThreads = new ArrayList<>();

  /** The started threads that sleep or yield, and so may take work without a wake-up. */
  @GuardedBy("this")
  private final List<Thread> pollingThreads = new ArrayList<>();

  /** The monitors on which threads outside any execution are waiting, in instrumented code. */
  @GuardedBy("this")
  private final List<Object> awaitedMonitors = new ArrayList<>();

  private volatile boolean hasStartedThreads;

  /** Set by a class initializer, whose result outlives the execution in which it ran. */
  @GuardedBy("this")
  private @Nullable String permanentBypass;

  /** The calling thread has created an object through which calls avoid the hooks. */
  synchronized void reportBypass(String reason) {
    ManagedThread currentThread = CarrierThread.getManagedThread();
    if (currentThread != null) {
      currentThread.execution.markUncontrolled(reason);
      permanentBypass = currentThread.inIgnoredSection ? reason : permanentBypass;
    }
  }

  /** A native or virtual thread is about to start. */
  synchronized void onNativeStart(Thread thread) {
    ManagedThread currentThread = CarrierThread.getManagedThread();
    if (currentThread != null) {
      currentThread.execution.markUncontrolled(
          "Thread " + thread.getName() + " was started outside the scheduler");
    }
    if (currentThread != null || indexOf(startedThreads, Thread.currentThread()) >= 0) {
      startedThreads.add(thread);
      hasStartedThreads = true;
    }
  }

  void onPoll() {
    if (hasStartedThreads) {
      synchronized (this) {
        Thread currentThread = Thread.currentThread();
        if (indexOf(startedThreads, currentThread) >= 0
            && indexOf(pollingThreads, currentThread) < 0) {
          pollingThreads.add(currentThread);
        }
      }
    }
  }

  synchronized void checkForPollers(Execution execution) {
    if (permanentBypass != null) {
      execution.markUncontrolled(permanentBypass);
    }
    removeTerminated(startedThreads);
    removeTerminated(pollingThreads);
    for (Thread thread : pollingThreads) {
      if (thread.isAlive()) {
        execution.markUncontrolled("Thread " + thread.getName() + " polls outside the scheduler");
      }
    }
  }

  void waitOnRealMonitor(Object monitor, long millis, int nanos) throws InterruptedException {
    synchronized (this) {
      awaitedMonitors.add(monitor);
    }
    try {
      waitOnce(monitor, millis, nanos);
    } finally {
      synchronized (this) {
        awaitedMonitors.remove(indexOf(awaitedMonitors, monitor));
      }
    }
  }

  @SuppressWarnings("WaitNotInLoop") // The instrumented caller has the loop.
  private static void waitOnce(Object monitor, long millis, int nanos) throws InterruptedException {
    monitor.wait(millis, nanos);
  }

  synchronized void onNotify(ManagedThread currentThread, Object monitor) {
    if (indexOf(awaitedMonitors, monitor) >= 0) {
      currentThread.execution.markUncontrolled(
          "The execution notified a thread that runs outside the scheduler");
    }
  }

  /**
   * Marks the execution uncontrolled if exactly one of the caller and {@code thread} is managed.
   */
  void onWakeUp(@Nullable ManagedThread currentThread, Thread thread) {
    Execution execution = ExplorerSession.getInstance().getActiveExecution();
    if (execution == null) {
      return;
    }
    boolean isManaged = execution.findThread(thread) != null;
    if (currentThread == null && isManaged) {
      execution.markCurrentThreadUncontrolled();
    } else if (currentThread != null
        && !currentThread.inIgnoredSection
        && !isManaged
        && wasStarted(currentThread, thread)) {
      execution.markUncontrolled(
          "The execution woke thread " + thread.getName() + ", outside the scheduler");
    }
  }

  /** Whether {@code thread}, which is not managed, was started as a native thread. */
  static boolean wasStarted(ManagedThread currentThread, Thread thread) {
    Hooks.enterIgnoredSection(currentThread);
    try {
      return thread.getState() != Thread.State.NEW;
    } finally {
      Hooks.leaveIgnoredSection(currentThread);
    }
  }

  private static void removeTerminated(List<Thread> threads) {
    for (int i = threads.size() - 1; i >= 0; i--) {
      if (threads.get(i).getState() == Thread.State.TERMINATED) {
        threads.remove(i);
      }
    }
  }

  private static int indexOf(List<?> list, Object expected) {
    for (int i = 0; i < list.size(); i++) {
      if (list.get(i) == expected) {
        return i;
      }
    }
    return -1;
  }
}
