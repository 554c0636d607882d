package dev.poolcheck.explorer.runtime;

import org.jspecify.annotations.Nullable;

/** Receives an execution's events on the acting thread, in an ignored section. */
public interface ExecutionListener {
  /** An event other than a memory access. */
  enum Event {
    THREAD_START,
    INTERRUPT,
    MONITOR_ENTER,
    MONITOR_EXIT,
    /** The thread is about to wait as {@link ManagedThread#getState} says, unless it is enabled. */
    WAIT,
    TIMEOUT,
    /** The thread is livelocked and has exhausted its step quota. */
    SPIN,
    CATCH,
    /** The thread is about to call the JDK; {@code subject} is the {@link CodeLocation}. */
    CALL,
    THREAD_END
  }

  void onAccess(
      ManagedThread managedThread, Object target, int field, boolean writes, CodeLocation location);

  /** The instruction at {@code location} has read, written or returned {@code value}. */
  void onValue(ManagedThread managedThread, CodeLocation location, @Nullable Object value);

  void onEvent(ManagedThread managedThread, Event event, @Nullable Object subject);

  void onTimeAdvance(long nanos);
}
