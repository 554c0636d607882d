package dev.poolcheck.contract.history;

import dev.poolcheck.contract.operation.Operation;
import dev.poolcheck.contract.operation.WaitCondition;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One recorded call of an operation. Times are logical; see {@link HistoryRecorder}. */
public final class CallRecord {
  final String callerName;
  final Thread thread;
  final Operation operation;
  final boolean isFromTask;
  final long startTime;
  final long startNanos;
  final boolean wasInterruptedAtStart;
  final List<TaskRecord> tasks = new ArrayList<>(0);
  long endTime = History.NEVER;
  long endNanos;
  boolean wasInterruptedAtEnd;
  boolean isOrderedAfterTask = true;
  @Nullable TaskRecord targetTask;
  @Nullable Object result;
  @Nullable Throwable thrown;

  CallRecord(
      String callerName,
      Thread thread,
      Operation operation,
      boolean isFromTask,
      long startTime,
      long startNanos,
      boolean wasInterruptedAtStart) {
    this.callerName = callerName;
    this.thread = thread;
    this.operation = operation;
    this.isFromTask = isFromTask;
    this.startTime = startTime;
    this.startNanos = startNanos;
    this.wasInterruptedAtStart = wasInterruptedAtStart;
  }

  /** Returns the name of the client, or of the task that made this call. */
  public String getCallerName() {
    return callerName;
  }

  public Thread getThread() {
    return thread;
  }

  public Operation getOperation() {
    return operation;
  }

  public boolean waitsFor(WaitCondition condition) {
    return operation.getWaitCondition().equals(Optional.of(condition));
  }

  public boolean isOperation(Operation other) {
    return operation.equals(other);
  }

  public boolean isFromTask() {
    return isFromTask;
  }

  public long getStartTime() {
    return startTime;
  }

  public long getEndTime() {
    return endTime;
  }

  public boolean isPendingAt(long time) {
    return startTime < time && time < endTime;
  }

  public boolean overlapsInterval(long from, long to) {
    return startTime < to && from < endTime;
  }

  /** Returns true if the call ended without throwing. */
  public boolean hasReturnedNormally() {
    return endTime != History.NEVER && thrown == null;
  }

  public boolean hasReturnedValue(boolean expected) {
    return result instanceof Boolean actual && actual == expected;
  }

  public Duration getDuration() {
    return Duration.ofNanos(endNanos - startNanos);
  }

  /** Returns true if the client's interrupt status was set when the call began. */
  public boolean wasInterruptedAtStart() {
    return wasInterruptedAtStart;
  }

  public boolean wasInterruptedAtEnd() {
    return wasInterruptedAtEnd;
  }

  /**
   * Returns false if the call returned a task's result and the task's end does not happen-before
   * it.
   */
  public boolean isOrderedAfterTask() {
    return isOrderedAfterTask;
  }

  /** Returns the tasks that this call submitted. */
  public List<TaskRecord> getTasks() {
    return Collections.unmodifiableList(tasks);
  }

  /** Returns the task whose future this call operated on. */
  public Optional<TaskRecord> getTargetTask() {
    return Optional.ofNullable(targetTask);
  }

  public @Nullable Object getResult() {
    return result;
  }

  public @Nullable Throwable getThrown() {
    return thrown;
  }

  @Override
  public String toString() {
    return callerName + "'s " + operation.getVerb();
  }
}
