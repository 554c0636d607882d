package dev.poolcheck.explorer.trace;

import dev.poolcheck.explorer.trace.RowContent.Phase;
import dev.poolcheck.explorer.trace.TraceEvent.Access;
import dev.poolcheck.explorer.trace.TraceEvent.Kind;
import dev.poolcheck.explorer.trace.TracedOperation.Result;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;

/** The events of one row: a single event, or adjacent events of one operation. */
record EventGroup(List<TraceEvent> events, RowContent content) {
  private static final MathContext TIMEOUT_PRECISION = new MathContext(3);

  /** Omits harness events, and operations of which nothing is known. */
  static List<EventGroup> groupEvents(List<TraceEvent> events) {
    List<List<TraceEvent>> runs = new ArrayList<>();
    TracedOperation previous = null;
    for (TraceEvent event : events) {
      if (event.kind == Kind.HARNESS) {
        continue;
      }
      if (event.operation == null || event.operation != previous) {
        runs.add(new ArrayList<>());
      }
      runs.get(runs.size() - 1).add(event);
      previous = event.operation;
    }
    return runs.stream().map(EventGroup::of).filter(group -> !group.isEmpty()).toList();
  }

  private static EventGroup of(List<TraceEvent> events) {
    TraceEvent first = events.get(0);
    RowContent.Detail detail =
        first.operation == null
            ? new RowContent.SingleEvent(first.kind, first.label, first.value)
            : describeOperation(first.operation, events);
    return new EventGroup(
        events, new RowContent(first.thread, first.stackLocation.toText(), detail));
  }

  private static RowContent.Operation describeOperation(
      TracedOperation operation, List<TraceEvent> events) {
    long timeoutNanos = 0;
    List<String> interruptedThreads = new ArrayList<>();
    for (TraceEvent event : events) {
      if (event.expiredTimeoutNanos > 0) {
        timeoutNanos = new BigDecimal(event.expiredTimeoutNanos, TIMEOUT_PRECISION).longValue();
      }
      if (event.interruptedThread != null) {
        interruptedThreads.add(event.interruptedThread);
      }
    }
    TraceEvent last = events.get(events.size() - 1);
    Phase phase;
    if (last.isBlocking()) {
      phase = Phase.BLOCKED;
    } else if (!interruptedThreads.isEmpty()) {
      phase = Phase.INTERRUPTED_OTHERS;
    } else if (last == operation.last) {
      phase = Phase.COMPLETED;
    } else if (timeoutNanos > 0) {
      phase = Phase.TIMED_OUT;
    } else {
      phase = events.get(0) == operation.first ? Phase.STARTED : Phase.CONTINUED;
    }
    return new RowContent.Operation(
        operation.name,
        phase,
        timeoutNanos,
        last.blockingReason,
        interruptedThreads,
        phase == Phase.COMPLETED ? operation.result : Result.NONE);
  }

  private boolean isEmpty() {
    return content.detail() instanceof RowContent.Operation operation
        && operation.name().isEmpty()
        && isCompletedWithoutResult();
  }

  private boolean isCompletedWithoutResult() {
    return content.detail() instanceof RowContent.Operation operation
        && operation.phase() == Phase.COMPLETED
        && operation.timeoutNanos() == 0
        && operation.result().equals(Result.NONE);
  }

  TraceEvent getFirst() {
    return events.get(0);
  }

  TraceEvent getLast() {
    return events.get(events.size() - 1);
  }

  /** Returns the accesses other than those of a thread's permit, interrupt status and lifecycle. */
  List<Access> getSharedAccesses() {
    return events.stream()
        .flatMap(event -> event.accesses.stream())
        .filter(access -> !(access.target() instanceof Thread && access.field() < 0))
        .toList();
  }

  /** Whether it changes the subject's state. A query that only takes a lock does not. */
  boolean isWrite() {
    TracedOperation operation = getLast().operation;
    return operation != null
        && !operation.isQuery()
        && getSharedAccesses().stream().anyMatch(Access::writes);
  }

  boolean hasWait() {
    return events.stream().anyMatch(TraceEvent::isBlocking);
  }

  boolean isLocking() {
    TraceEvent last = getLast();
    return last.kind == Kind.MONITOR_ENTER
        || last.kind == Kind.MONITOR_EXIT
        || (last.operation != null
            && (last.operation.isLockOrUnlock() || last.operation.name.isEmpty()));
  }

  boolean isUnlocking() {
    TraceEvent last = getLast();
    return last.kind == Kind.MONITOR_EXIT
        || (last.operation != null && last.operation.isUnlock() && isCompletedWithoutResult());
  }
}
