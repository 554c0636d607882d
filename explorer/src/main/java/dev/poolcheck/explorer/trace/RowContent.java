package dev.poolcheck.explorer.trace;

import dev.poolcheck.explorer.runtime.OperationName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Everything that one trace row states, as data. Two rows repeat each other if these are equal.
 *
 * @param location {@code File.java:line}, or empty
 */
record RowContent(String thread, String location, Detail detail) {
  sealed interface Detail {}

  /** Where an operation stands at the end of the row. */
  enum Phase {
    BLOCKED,
    INTERRUPTED_OTHERS,
    COMPLETED,
    TIMED_OUT,
    STARTED,
    CONTINUED
  }

  /**
   * @param timeoutNanos the expired timeout to three significant digits, or 0
   * @param result set only in phase {@code COMPLETED}
   */
  record Operation(
      OperationName name,
      Phase phase,
      long timeoutNanos,
      @Nullable BlockingReason blockingReason,
      List<String> interruptedThreads,
      TracedOperation.Result result)
      implements Detail {}

  /** An event that is not part of an operation. See the fields of {@link TraceEvent}. */
  record SingleEvent(TraceEvent.Kind kind, String label, TracedValue value) implements Detail {}
}
