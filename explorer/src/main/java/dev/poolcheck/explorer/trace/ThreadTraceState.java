package dev.poolcheck.explorer.trace;

import dev.poolcheck.explorer.runtime.CodeLocation;
import dev.poolcheck.explorer.runtime.OperationName;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The collector's state for one thread. */
final class ThreadTraceState {
  final String name;

  /** Its calls into the JDK that have not returned, the innermost last. */
  final List<TracedOperation> openCalls = new ArrayList<>();

  /** Its latest access of a field, until the value is known. */
  @Nullable TracedOperation pendingAccess;

  @Nullable TraceEvent latestEvent;

  // Where it last blocked or was seen to spin.
  StackLocation waitLocation = StackLocation.NONE;
  OperationName waitCallName = OperationName.NONE;
  long waitStartNanos;

  /** True if the subject started it. The end of any other thread gets no row. */
  boolean isWorker;

  boolean isSpinning;

  /** True for the main thread while it awaits quiescence. */
  boolean isAwaitingQuiescence;

  ThreadTraceState(String name) {
    this.name = name;
  }

  void recordWait(StackLocation stackLocation, long now) {
    waitLocation = stackLocation;
    waitCallName =
        stackLocation.inHarness() ? stackLocation.callee() : findCallAt(stackLocation).name;
    waitStartNanos = now;
  }

  /** The call that the thread is in, at a position in the subject. */
  TracedOperation findCallAt(StackLocation stackLocation) {
    for (int i = openCalls.size() - 1; i >= 0; i--) {
      CodeLocation location = openCalls.get(i).location;
      if (location != null
          && location.line() == stackLocation.line()
          && location.file().equals(stackLocation.file())) {
        return openCalls.get(i);
      }
    }
    TracedOperation previous = latestEvent == null ? null : latestEvent.operation;
    boolean continues =
        previous != null
            && latestEvent != null
            && previous.location == null
            && previous.name.equals(stackLocation.callee())
            && latestEvent.stackLocation.equals(stackLocation);
    return previous != null && continues
        ? previous
        : new TracedOperation(stackLocation.callee(), null);
  }

  /** Ends the access or call that {@code location} began, and any calls within it that threw. */
  @SuppressWarnings("ReferenceEquality")
  @Nullable TracedOperation finishOperation(CodeLocation location) {
    if (location.kind() == CodeLocation.Kind.FIELD) {
      TracedOperation finished =
          pendingAccess != null && pendingAccess.location == location ? pendingAccess : null;
      pendingAccess = null;
      return finished;
    }
    for (int i = openCalls.size() - 1; i >= 0; i--) {
      TracedOperation call = openCalls.get(i);
      if (call.location == location) {
        openCalls.subList(i, openCalls.size()).clear();
        return call;
      }
    }
    return null;
  }
}
