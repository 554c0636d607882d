package dev.poolcheck.pool;

import dev.poolcheck.pool.internal.TaskQueue;
import java.util.concurrent.RejectedExecutionException;

/** Dispatches a submitted task to a new worker or to the queue. */
record TaskDispatcher(
    ControlWord control,
    TaskQueue queue,
    SizingPolicy sizing,
    TaskCounters counters,
    WorkerLauncher launcher,
    TerminationCoordinator termination,
    EventCount capacityEvent) {

  /**
   * Returns true if {@code task} was accepted, or false if the pool is saturated.
   *
   * @throws RejectedExecutionException if the pool is shut down, or has no worker and cannot start
   *     one
   */
  boolean trySubmit(Runnable task) {
    boolean accepted = false;
    counters.recordSubmission();
    try {
      accepted = dispatchTask(task);
    } finally {
      if (!accepted) {
        counters.recordRemovals(1);
      }
    }
    if (!accepted && !control.isRunning()) {
      throw new RejectedExecutionException("The pool is shut down");
    }
    return accepted;
  }

  /** Discards the task at the head of the queue. Returns false if the queue is empty. */
  boolean discardOldestTask() {
    Runnable oldest = queue.poll();
    if (oldest == null) {
      return false;
    }
    UncaughtExceptions.cancelIfFuture(oldest);
    counters.recordRemovals(1);
    termination.tryTerminate();
    return true;
  }

  private boolean dispatchTask(Runnable task) {
    if (launcher.addWorker(task, sizing.getTargetSizeOnSubmit(counters))) {
      return true;
    }
    // Reject before enqueueing: a task removed from behind a queued task that has no worker would
    // leave a tombstone, which consumes queue capacity.
    if (control.getWorkerCount() == 0 && control.isRunning() && !launcher.ensureWorkersForQueue()) {
      throw createNoWorkerException();
    }
    if (!control.isRunning() || !queue.offer(task)) {
      return launcher.addWorker(task, sizing.getMaxSize());
    }
    // Recheck: the pool may have shut down, and its workers exited, since the check above.
    if (!control.isRunning() && removeQueuedTask(task)) {
      return false;
    }
    // The worker count may be 0: the core size is 0, or the last worker has just retired.
    if (!launcher.ensureWorkersForQueue() && removeQueuedTask(task)) {
      throw createNoWorkerException();
    }
    return true;
  }

  private static RejectedExecutionException createNoWorkerException() {
    return new RejectedExecutionException("The pool has no worker and could not start one");
  }

  /** Rolls back the enqueue of {@code task}. Returns false if another thread dequeued it first. */
  private boolean removeQueuedTask(Runnable task) {
    if (!queue.remove(task)) {
      return false;
    }
    capacityEvent.signalAll();
    termination.tryTerminate();
    return true;
  }
}
