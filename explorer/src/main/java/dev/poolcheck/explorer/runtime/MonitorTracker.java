package dev.poolcheck.explorer.runtime;

import dev.poolcheck.explorer.runtime.ExecutionListener.Event;
import dev.poolcheck.explorer.runtime.ManagedThread.State;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/** Models {@code synchronized}, {@code wait} and {@code notify} without locking real monitors. */
final class MonitorTracker {
  /** The field id of an object's monitor, which conflicts with none of its real fields. */
  private static final int MONITOR_FIELD = -2;

  private final Execution execution;
  private final IdentityHashMap<Object, MonitorState> monitors = new IdentityHashMap<>();

  MonitorTracker(Execution execution) {
    this.execution = execution;
  }

  /** Only persistent threads can still hold or await a monitor of the previous execution. */
  void adoptMonitorsInUse(MonitorTracker previous) {
    for (ManagedThread persistent : execution.scheduler.listPersistentThreads()) {
      for (MonitorState monitor : previous.monitors.values()) {
        if (monitor.owner == persistent || monitor == persistent.monitor) {
          monitors.put(monitor.object, monitor);
        }
      }
    }
  }

  void enterMonitor(ManagedThread currentThread, Object object, int locationId) {
    boolean isUnscheduled =
        CodeLocation.getById(locationId).kind() == CodeLocation.Kind.UNSCHEDULED;
    MonitorState monitor = getOrCreateMonitor(currentThread, object, isUnscheduled);
    if (monitor.owner == currentThread) {
      monitor.holdCount++;
      return;
    }
    if (monitor.owner != null || (!isUnscheduled && currentThread.synchronizerDepth == 0)) {
      currentThread.spinDetector.countBlockingStep(locationId);
      if (monitor.owner != null) {
        // Orders the wait, in a trace, between the owner's entry and exit.
        currentThread.execution.reportAccess(
            currentThread, object, MONITOR_FIELD, false, CodeLocation.NONE);
      }
      blockOnMonitor(currentThread, monitor, State.LOCKING, VirtualClock.NEVER, locationId);
    }
    monitor.owner = currentThread;
    monitor.holdCount = 1;
    if (!isUnscheduled) {
      currentThread.execution.recordAccess(
          currentThread, object, MONITOR_FIELD, true, CodeLocation.NONE);
      currentThread.execution.reportEvent(
          currentThread, Event.MONITOR_ENTER, CodeLocation.getById(locationId));
    }
  }

  private MonitorState getOrCreateMonitor(
      ManagedThread currentThread, Object object, boolean isUnscheduled) {
    // Ignored, so that the JDK's caches, which only a cold JVM fills, consume no seeded hash.
    ManagedThread ignoredThread = isUnscheduled ? currentThread : null;
    Hooks.enterIgnoredSection(ignoredThread);
    try {
      MonitorState monitor = monitors.get(object);
      if (monitor == null) {
        monitor = new MonitorState(object);
        monitors.put(object, monitor);
      }
      return monitor;
    } finally {
      Hooks.leaveIgnoredSection(ignoredThread);
    }
  }

  void exitMonitor(ManagedThread currentThread, Object object, int locationId) {
    MonitorState monitor = findHeldMonitor(currentThread, object);
    if (monitor != null && --monitor.holdCount == 0) {
      monitor.owner = null;
      if (CodeLocation.getById(locationId).kind() != CodeLocation.Kind.UNSCHEDULED) {
        currentThread.execution.recordAccess(
            currentThread, object, MONITOR_FIELD, true, CodeLocation.NONE);
        currentThread.execution.reportEvent(currentThread, Event.MONITOR_EXIT, null);
      }
    }
  }

  @Nullable MonitorState findHeldMonitor(ManagedThread currentThread, Object object) {
    MonitorState monitor = monitors.get(object);
    return monitor != null && monitor.owner == currentThread ? monitor : null;
  }

  boolean isKnown(Object object) {
    return monitors.containsKey(object);
  }

  /** Waits for at most {@code nanos}. A waiter both notified and interrupted returns normally. */
  void waitOnMonitor(ManagedThread currentThread, MonitorState monitor, long nanos)
      throws InterruptedException {
    currentThread.spinDetector.countBlockingStep(CodeLocation.NONE);
    ThreadOperations.throwIfInterrupted(currentThread);
    int holdCount = monitor.holdCount;
    currentThread.execution.recordAccess(
        currentThread, monitor.object, MONITOR_FIELD, true, CodeLocation.NONE);
    monitor.owner = null;
    monitor.waiters.add(currentThread);
    boolean notified;
    try {
      blockOnMonitor(currentThread, monitor, State.WAITING, nanos, CodeLocation.NONE);
    } finally {
      notified = !monitor.waiters.remove(currentThread);
    }
    monitor.owner = currentThread;
    monitor.holdCount = holdCount;
    currentThread.execution.recordAccess(
        currentThread, monitor.object, MONITOR_FIELD, true, CodeLocation.NONE);
    if (!notified) {
      ThreadOperations.throwIfInterrupted(currentThread);
    }
  }

  /** Wakes every waiter if {@code all} is true, and otherwise any one of them. */
  void notifyWaiters(ManagedThread currentThread, Object object, boolean all) {
    MonitorState monitor = monitors.get(object);
    if (monitor == null) {
      return;
    }
    var waiters = monitor.waiters;
    if (all) {
      waiters.clear();
    } else if (!waiters.isEmpty()) {
      waiters.remove(currentThread.execution.scheduler.selectWaiter(waiters));
    }
    currentThread.execution.recordAccess(
        currentThread, object, MONITOR_FIELD, true, CodeLocation.NONE);
  }

  private void blockOnMonitor(
      ManagedThread currentThread, MonitorState monitor, State state, long nanos, int locationId) {
    currentThread.monitor = monitor;
    currentThread.setPendingAccess(monitor.object, MONITOR_FIELD, true, locationId);
    currentThread.execution.scheduler.blockThread(currentThread, state, nanos);
    currentThread.monitor = null;
  }
}
