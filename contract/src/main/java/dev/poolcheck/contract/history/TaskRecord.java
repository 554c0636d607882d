package dev.poolcheck.contract.history;

import dev.poolcheck.contract.operation.TaskKind;
import dev.poolcheck.contract.operation.TestTask;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/** The events of one task. The task returns this object as its result. */
public final class TaskRecord {
  final int number;
  final TaskKind kind;
  final CallRecord submission;
  final TestTask testTask;
  final List<TaskRunRecord> runs = new ArrayList<>(1);
  boolean isLatchClosed;
  @Nullable Future<?> future;
  @Nullable FutureState futureState;

  TaskRecord(int number, TaskKind kind, CallRecord submission, TestTask testTask) {
    this.number = number;
    this.kind = kind;
    this.submission = submission;
    this.testTask = testTask;
    this.isLatchClosed = kind.waitsOnLatch();
  }

  public TaskKind getKind() {
    return kind;
  }

  /** Returns the call that submitted this task. */
  public CallRecord getSubmission() {
    return submission;
  }

  public List<TaskRunRecord> getRuns() {
    return Collections.unmodifiableList(runs);
  }

  /** Returns the start time of the first run. */
  public long getStartTime() {
    return runs.isEmpty() ? History.NEVER : runs.get(0).startTime;
  }

  public long getEndTime() {
    return runs.isEmpty() ? History.NEVER : runs.get(0).endTime;
  }

  public boolean isRejected() {
    return submission.thrown instanceof RejectedExecutionException && submission.tasks.size() == 1;
  }

  /** Returns true if the task never ran and its future failed with a rejection. */
  public boolean isRejectedThroughFuture() {
    return runs.isEmpty()
        && futureState instanceof FutureState.Failed failed
        && failed.thrown().getCause() instanceof RejectedExecutionException;
  }

  /**
   * Returns true if {@code element}, which {@code shutdownNow} returned, is this task or its
   * future.
   */
  @SuppressWarnings("ReferenceEquality") // A subject's equals must not run here.
  public boolean isListedAs(@Nullable Object element) {
    return element != null && (element == testTask || element == future);
  }

  public Optional<Future<?>> getFuture() {
    return Optional.ofNullable(future);
  }

  /** Returns the state of the future at the final query. */
  public Optional<FutureState> getFutureState() {
    return Optional.ofNullable(futureState);
  }

  @Override
  public String toString() {
    return "task-" + number;
  }
}
