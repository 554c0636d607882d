package dev.poolcheck.contract.history;

import org.jspecify.annotations.Nullable;

/** One execution of a task. */
public final class TaskRunRecord {
  final TaskRecord task;
  final Thread thread;
  final boolean isInCaller;
  final boolean isOrderedAfterSubmission;
  final long startTime;
  boolean wasInterruptedAtStart;
  long interruptTime = History.NEVER;
  long endTime = History.NEVER;
  @Nullable Object endOrderToken;

  TaskRunRecord(
      TaskRecord task,
      Thread thread,
      boolean isInCaller,
      boolean isOrderedAfterSubmission,
      long startTime) {
    this.task = task;
    this.thread = thread;
    this.isInCaller = isInCaller;
    this.isOrderedAfterSubmission = isOrderedAfterSubmission;
    this.startTime = startTime;
  }

  public TaskRecord getTask() {
    return task;
  }

  public Thread getThread() {
    return thread;
  }

  /** Returns true if the task ran on a client thread, or inside another task. */
  public boolean isInCaller() {
    return isInCaller;
  }

  /** Returns false if the submission does not happen-before the start of this run. */
  public boolean isOrderedAfterSubmission() {
    return isOrderedAfterSubmission;
  }

  public long getStartTime() {
    return startTime;
  }

  public long getEndTime() {
    return endTime;
  }

  public boolean isRunningAt(long time) {
    return startTime <= time && time < endTime;
  }

  public boolean wasInterruptedAtStart() {
    return wasInterruptedAtStart;
  }

  /** Returns when the task first observed an interrupt that it did not raise itself. */
  public long getInterruptTime() {
    return interruptTime;
  }
}
