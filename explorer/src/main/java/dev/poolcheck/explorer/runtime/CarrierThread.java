package dev.poolcheck.explorer.runtime;

import java.util.ArrayDeque;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A native thread that runs managed threads, one after another. Carriers are pooled, because
 * starting a native thread costs more than the rest of a typical execution.
 */
final class CarrierThread extends Thread {

  private static final ThreadGroup GROUP = new ThreadGroup("poolcheck-explorer");

  @Nullable ManagedThread managedThread;
  private volatile boolean isResumed;

  private CarrierThread() {
    super(GROUP, null, "poolcheck-carrier", 0, false);
    setDaemon(true);
  }

  /** Returns the managed thread on the calling carrier, or null if the caller is no carrier. */
  static @Nullable ManagedThread getManagedThread() {
    return Thread.currentThread() instanceof CarrierThread carrier ? carrier.managedThread : null;
  }

  /** As {@link #getManagedThread}, but returns null in an ignored section. */
  static @Nullable ManagedThread getScheduledThread() {
    ManagedThread managedThread = getManagedThread();
    return managedThread == null || managedThread.inIgnoredSection ? null : managedThread;
  }

  /** Transfers control to {@code managedThread}. The caller must then access no execution state. */
  static void resumeThread(ManagedThread managedThread) {
    CarrierThread carrier = managedThread.carrier;
    if (carrier == null) {
      ArrayDeque<CarrierThread> idleCarriers = managedThread.execution.session.idleCarriers;
      carrier = idleCarriers.isEmpty() ? startCarrier() : idleCarriers.pop();
      carrier.mountThread(managedThread);
    }
    carrier.isResumed = true;
    UnsafeAccess.unpark(carrier);
  }

  private static CarrierThread startCarrier() {
    ManagedThread starter = Hooks.getScheduledThread();
    Hooks.enterIgnoredSection(starter);
    try {
      CarrierThread carrier = new CarrierThread();
      carrier.start();
      return carrier;
    } finally {
      Hooks.leaveIgnoredSection(starter);
    }
  }

  private void mountThread(ManagedThread next) {
    managedThread = next;
    next.carrier = this;
    setContextClassLoader(next.thread.getContextClassLoader());
  }

  void awaitResume() {
    while (!isResumed) {
      UnsafeAccess.park(false, 0);
      if (JdkFields.isInterrupted(this)) {
        // Only the watchdog sets a carrier's own interrupt status.
        JdkFields.setInterrupted(this, false);
      }
    }
    isResumed = false;
  }

  @Override
  public void run() {
    while (true) {
      awaitResume();
      if (managedThread != null) {
        runThreads(managedThread);
      }
    }
  }

  private void runThreads(ManagedThread first) {
    ManagedThread next = first.execution.runThreadToCompletion(first);
    // A thread that has not run yet reuses this carrier, which saves a native context switch.
    while (next != null && next.carrier == null) {
      mountThread(next);
      next = next.execution.runThreadToCompletion(next);
    }
    managedThread = null;
    ExplorerSession session = first.execution.session;
    session.idleCarriers.push(this);
    if (next == null) {
      Objects.requireNonNull(session.getActiveExecution()).signalEnd();
    } else {
      resumeThread(next);
    }
  }
}
