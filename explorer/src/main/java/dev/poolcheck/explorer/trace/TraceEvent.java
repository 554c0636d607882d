package dev.poolcheck.explorer.trace;

import dev.poolcheck.explorer.runtime.CodeLocation;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Consecutive accesses of one thread with no context switch between them: at most one trace row.
 */
final class TraceEvent {
  enum Kind {
    /** Inside the harness. It has no row, but constrains the order of other events. */
    HARNESS,
    /** All or part of a {@link TracedOperation}. */
    OPERATION,
    MONITOR_ENTER,
    MONITOR_EXIT,
    THREAD_START,
    THREAD_END,
    THREAD_CRASH,
    SPIN,
    /** Added by the body. Its text is opaque: no selection may depend on it. */
    NOTE;

    boolean isThreadLifecycle() {
      return this == THREAD_START || this == THREAD_END || this == THREAD_CRASH || this == SPIN;
    }
  }

  record Access(Object target, int field, boolean writes) {
    boolean conflictsWith(Access other) {
      return target == other.target
          && (writes || other.writes)
          && (field == other.field
              || field == CodeLocation.ANY_FIELD
              || other.field == CodeLocation.ANY_FIELD);
    }

    /** Unlike a record's own, these run none of the target's code. */
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Access that
          && target == that.target
          && field == that.field
          && writes == that.writes;
    }

    @Override
    public int hashCode() {
      return field;
    }
  }

  final String thread;
  final StackLocation stackLocation;

  /** Increases at each time advance and each time that the main thread observes quiescence. */
  final int epoch;

  final List<Access> accesses = new ArrayList<>();
  Kind kind;
  @Nullable TracedOperation operation;

  /** The text of a note, or the source name of an entered monitor. */
  String label = "";

  /** The started thread, or the throwable of a crash. */
  TracedValue value = TracedValue.NONE;

  /** Set if the thread blocks at the end of this event. */
  @Nullable BlockingReason blockingReason;

  /** The duration of the timed wait that expired before this event, or 0. */
  long expiredTimeoutNanos;

  /** The display name of the thread that this event interrupts. */
  @Nullable String interruptedThread;

  /** Whether the main thread ran this event before any other thread had run. */
  boolean isSetup;

  TraceEvent(String thread, StackLocation stackLocation, int epoch, Kind kind) {
    this.thread = thread;
    this.stackLocation = stackLocation;
    this.epoch = epoch;
    this.kind = kind;
  }

  void addAccess(Access access) {
    if (!accesses.contains(access)) {
      accesses.add(access);
    }
  }

  boolean isBlocking() {
    return blockingReason != null;
  }

  /** Whether the two must keep their order. Notes do, because rules read the order of calls. */
  boolean dependsOn(TraceEvent other) {
    if (kind == Kind.NOTE && other.kind == Kind.NOTE) {
      return true;
    }
    for (Access mine : accesses) {
      for (Access otherEvent : other.accesses) {
        if (mine.conflictsWith(otherEvent)) {
          return true;
        }
      }
    }
    return false;
  }
}
