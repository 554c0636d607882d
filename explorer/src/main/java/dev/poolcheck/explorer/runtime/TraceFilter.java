package dev.poolcheck.explorer.runtime;

import dev.poolcheck.explorer.runtime.ExecutionListener.Event;

/** Drops the events of polling loops and periodic timers from a trace. It affects no schedule. */
final class TraceFilter {
  private static final int MAX_TRACED_READ_ONLY_ITERATIONS = 32;

  private TraceFilter() {}

  static boolean acceptsAccess(ManagedThread thread) {
    return !thread.inIgnoredSection && !isPolling(thread) && !isPeriodicTimer(thread);
  }

  static boolean acceptsEvent(ManagedThread thread, Event event) {
    boolean isMonitorEvent = event == Event.MONITOR_ENTER || event == Event.MONITOR_EXIT;
    return !thread.inIgnoredSection
        && (event == Event.THREAD_START
            || event == Event.THREAD_END
            || (!isPeriodicTimer(thread) && !(isMonitorEvent && isPolling(thread))));
  }

  private static boolean isPolling(ManagedThread thread) {
    SpinDetector detector = thread.spinDetector;
    return detector.isSuspect()
        || detector.isSkippingRead()
        || detector.getReadOnlyIterationCount() > MAX_TRACED_READ_ONLY_ITERATIONS;
  }

  private static boolean isPeriodicTimer(ManagedThread thread) {
    return thread.execution.clock.isRepeatingTimeout(thread);
  }
}
