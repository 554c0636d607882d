package dev.poolcheck.explorer.trace;

import dev.poolcheck.explorer.instrumentation.InstrumentationPolicy;
import dev.poolcheck.explorer.runtime.CodeLocation;
import dev.poolcheck.explorer.runtime.ExecutionListener;
import dev.poolcheck.explorer.runtime.ManagedThread;
import dev.poolcheck.explorer.trace.TraceEvent.Kind;
import dev.poolcheck.explorer.trace.TracedOperation.Result;
import dev.poolcheck.explorer.trace.TracedOperation.ResultKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Records an execution as {@link TraceEvent}s, attributing JDK internals to the calling line. */
public final class TraceCollector implements ExecutionListener {
  /** Bounds the memory of a trace. */
  private static final int MAX_EVENT_COUNT = 20_000;

  private final InstrumentationPolicy policy;
  private final ThreadNameMapper names = new ThreadNameMapper();
  private final Map<ManagedThread, ThreadTraceState> stateByThread = new HashMap<>();
  private final List<TraceEvent> events = new ArrayList<>();
  private final List<FormattedRow> endState = new ArrayList<>();
  private int epoch;
  private long elapsedNanos;
  private boolean othersHaveRun;

  public TraceCollector(InstrumentationPolicy policy) {
    this.policy = policy;
  }

  public List<FormattedRow> getInterleaving() {
    return TraceRowFormatter.formatSummary(TraceSummarizer.summarizeEvents(events));
  }

  /** Returns the innermost subject method of each event. */
  public Set<SubjectMethod> getSubjectMethods() {
    return events.stream()
        .map(event -> event.stackLocation)
        .filter(stackLocation -> !stackLocation.className().isEmpty())
        .map(stackLocation -> new SubjectMethod(stackLocation.className(), stackLocation.method()))
        .collect(Collectors.toUnmodifiableSet());
  }

  public List<FormattedRow> getEndState() {
    return endState;
  }

  public Map<String, String> getThreadNames() {
    return names.getDisplayNames();
  }

  public List<FormattedRow> getFullTrace() {
    return TraceRowFormatter.formatFullTrace(EventGroup.groupEvents(events), isFull());
  }

  public void addNote(ManagedThread managedThread, String text) {
    addEvent(getThreadState(managedThread), StackLocation.NONE, Kind.NOTE).label = text;
  }

  public void recordEndState(List<ManagedThread> managedThreads) {
    for (ManagedThread managedThread : managedThreads) {
      ThreadTraceState threadState = getThreadState(managedThread);
      BlockingReason reason = BlockingReason.of(managedThread, names);
      if (isStopped(managedThread)
          && (!managedThread.isPersistent() || reason.isLockContention())) {
        endState.add(
            new FormattedRow(
                threadState.name,
                threadState.waitLocation.toText(),
                TraceRowFormatter.formatEndState(managedThread, threadState, reason)));
      }
    }
  }

  @Override
  public void onAccess(
      ManagedThread managedThread,
      Object target,
      int field,
      boolean writes,
      CodeLocation location) {
    if (isFull()) {
      return;
    }
    ThreadTraceState threadState = getThreadState(managedThread);
    StackLocation stackLocation = StackLocation.captureCurrent(policy);
    TraceEvent event;
    if (location.kind() == CodeLocation.Kind.FIELD
        && !stackLocation.inHarness()
        && stackLocation.callee().isEmpty()) {
      threadState.pendingAccess = new TracedOperation(location.name(), location);
      event = getEventOfOperation(threadState.pendingAccess, threadState, stackLocation);
    } else {
      event = getEventAt(threadState, stackLocation);
    }
    event.addAccess(new TraceEvent.Access(target, field, writes));
  }

  @Override
  public void onValue(ManagedThread managedThread, CodeLocation location, @Nullable Object value) {
    TracedOperation operation = getThreadState(managedThread).finishOperation(location);
    if (operation != null && operation.first != null) {
      TracedValue snapshot = TracedValue.of(location.type(), value, location.name(), names);
      boolean isAssignment = location.kind() == CodeLocation.Kind.FIELD && location.writes();
      operation.result =
          snapshot.equals(TracedValue.NONE)
              ? Result.NONE
              : new Result(isAssignment ? ResultKind.WRITTEN : ResultKind.RETURNED, snapshot);
    }
  }

  @Override
  public void onTimeAdvance(long nanos) {
    epoch++;
    elapsedNanos += nanos;
  }

  @Override
  public void onEvent(ManagedThread managedThread, Event event, @Nullable Object subject) {
    ThreadTraceState threadState = getThreadState(managedThread);
    switch (event) {
      case CALL -> {
        if (subject instanceof CodeLocation location) {
          threadState.openCalls.add(new TracedOperation(location.name(), location));
        }
      }
      case CATCH -> {
        TracedOperation operation =
            threadState.latestEvent == null ? null : threadState.latestEvent.operation;
        if (operation != null
            && operation.result.equals(Result.NONE)
            && threadState.openCalls.contains(operation)
            && subject != null) {
          operation.result = new Result(ResultKind.THROWN, TracedValue.ofObject(subject));
        }
      }
      case THREAD_START -> {
        if (subject instanceof ManagedThread child) {
          StackLocation stackLocation = StackLocation.captureCurrent(policy);
          getThreadState(child).isWorker = !stackLocation.file().isEmpty();
          if (stackLocation.inHarness() && getThreadState(child).isWorker) {
            // The harness's thread factory overrides start.
            addEvent(threadState, stackLocation, Kind.THREAD_START);
          }
          reclassifyLatestEvent(
              threadState, Kind.THREAD_START, "", TracedValue.ofThread(getThreadState(child).name));
        }
      }
      case INTERRUPT -> {
        if (subject instanceof Thread thread && threadState.latestEvent != null) {
          threadState.latestEvent.interruptedThread = names.getDisplayName(thread);
        }
      }
      case MONITOR_ENTER -> {
        if (subject instanceof CodeLocation location && isInSubject()) {
          reclassifyLatestEvent(
              threadState, Kind.MONITOR_ENTER, location.name().member(), TracedValue.NONE);
        }
      }
      case MONITOR_EXIT -> {
        if (isInSubject()) {
          reclassifyLatestEvent(threadState, Kind.MONITOR_EXIT, "", TracedValue.NONE);
        }
      }
      case WAIT -> recordWait(managedThread, threadState);
      case TIMEOUT -> {
        if (elapsedNanos > threadState.waitStartNanos) {
          getEventAt(threadState, threadState.waitLocation).expiredTimeoutNanos =
              elapsedNanos - threadState.waitStartNanos;
        }
      }
      case SPIN -> recordSpin(threadState);
      case THREAD_END -> {
        if (subject != null) {
          addEvent(threadState, StackLocation.NONE, Kind.THREAD_CRASH).value =
              TracedValue.ofObject(subject);
        } else if (threadState.isWorker) {
          addEvent(threadState, StackLocation.NONE, Kind.THREAD_END);
        }
      }
    }
  }

  private void recordWait(ManagedThread managedThread, ThreadTraceState threadState) {
    if (managedThread.getState() == ManagedThread.State.AWAITING_QUIESCENCE
        || managedThread.getState() == ManagedThread.State.ADVANCING_TIME) {
      threadState.isAwaitingQuiescence = true;
      return;
    }
    threadState.recordWait(StackLocation.captureCurrent(policy), elapsedNanos);
    if (!managedThread.isEnabled()) {
      TraceEvent event = getEventAt(threadState, threadState.waitLocation);
      event.blockingReason = BlockingReason.of(managedThread, names);
    }
  }

  private void recordSpin(ThreadTraceState threadState) {
    StackLocation stackLocation = StackLocation.captureCurrent(policy);
    threadState.recordWait(stackLocation, elapsedNanos);
    if (!threadState.isSpinning) {
      addEvent(threadState, stackLocation, Kind.SPIN);
      threadState.isSpinning = true;
    }
  }

  /** Whether the thread is spinning, suspended or blocked in the program. */
  private static boolean isStopped(ManagedThread thread) {
    return thread.isSpinning()
        || switch (thread.getState()) {
          case RUNNABLE, AWAITING_QUIESCENCE, ADVANCING_TIME, ENDED -> false;
          case SUSPENDED, PARKED, SLEEPING, LOCKING, WAITING -> !thread.isEnabled();
        };
  }

  private boolean isInSubject() {
    StackLocation stackLocation = StackLocation.captureCurrent(policy);
    return !stackLocation.inHarness() && stackLocation.callee().isEmpty();
  }

  /** Changes the kind of the event that holds the access just recorded. */
  private static void reclassifyLatestEvent(
      ThreadTraceState threadState, Kind kind, String label, TracedValue value) {
    TraceEvent event = threadState.latestEvent;
    if (event != null && event.kind != Kind.HARNESS) {
      event.kind = kind;
      event.operation = null;
      event.label = label;
      event.value = value;
    }
  }

  private TraceEvent getEventAt(ThreadTraceState threadState, StackLocation stackLocation) {
    if (!stackLocation.inHarness()) {
      return getEventOfOperation(threadState.findCallAt(stackLocation), threadState, stackLocation);
    }
    TraceEvent open = findOpenEvent(threadState);
    return open != null && open.kind == Kind.HARNESS
        ? open
        : addEvent(threadState, StackLocation.NONE, Kind.HARNESS);
  }

  private TraceEvent getEventOfOperation(
      TracedOperation operation, ThreadTraceState threadState, StackLocation stackLocation) {
    TraceEvent open = findOpenEvent(threadState);
    if (open != null && open.operation == operation) {
      return open;
    }
    TraceEvent event = addEvent(threadState, stackLocation, Kind.OPERATION);
    event.operation = operation;
    operation.first = operation.first == null ? event : operation.first;
    operation.last = event;
    return event;
  }

  /** Returns the thread's latest event if further accesses can be added to it. */
  private @Nullable TraceEvent findOpenEvent(ThreadTraceState threadState) {
    TraceEvent latest = threadState.latestEvent;
    boolean open =
        latest != null
            && !threadState.isAwaitingQuiescence
            && latest == events.get(events.size() - 1)
            && latest.epoch == epoch
            && !latest.isBlocking();
    return open ? latest : null;
  }

  private TraceEvent addEvent(
      ThreadTraceState threadState, StackLocation stackLocation, Kind kind) {
    if (threadState.isAwaitingQuiescence) {
      threadState.isAwaitingQuiescence = false;
      epoch++;
    }
    threadState.isSpinning &= kind != Kind.NOTE;
    TraceEvent event = new TraceEvent(threadState.name, stackLocation, epoch, kind);
    othersHaveRun |= !events.isEmpty() && !events.get(0).thread.equals(threadState.name);
    event.isSetup = !othersHaveRun;
    threadState.latestEvent = event;
    if (!isFull()) {
      events.add(event);
    }
    return event;
  }

  private boolean isFull() {
    return events.size() >= MAX_EVENT_COUNT;
  }

  private ThreadTraceState getThreadState(ManagedThread managedThread) {
    return stateByThread.computeIfAbsent(
        managedThread,
        unused -> new ThreadTraceState(names.getDisplayName(managedThread.getThread())));
  }
}
