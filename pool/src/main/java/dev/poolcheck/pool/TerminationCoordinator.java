package dev.poolcheck.pool;

import dev.poolcheck.pool.internal.TaskQueue;

/** Advances a shut-down pool to TERMINATED once it has no workers and no tasks to run. */
final class TerminationCoordinator {
  private final ControlWord control;
  private final TaskQueue queue;
  private final Runnable hook;
  private final EventCount terminatedEvent = new EventCount();

  TerminationCoordinator(ControlWord control, TaskQueue queue, Runnable hook) {
    this.control = control;
    this.queue = queue;
    this.hook = hook;
  }

  /**
   * Terminates the pool if it is eligible. Must follow each action that can make it eligible: a
   * shutdown, a decrement of the worker count, or the removal of a queued task.
   */
  void tryTerminate() {
    RunState state = control.getRunState();
    boolean drained = state == RunState.STOP || (state == RunState.SHUTDOWN && queue.isEmpty());
    if (drained && control.tryBeginTidying(state)) {
      UncaughtExceptions.runAndReport(hook);
      control.advanceRunState(RunState.TERMINATED);
      terminatedEvent.signalAll();
    }
  }

  boolean isTerminated() {
    return control.getRunState() == RunState.TERMINATED;
  }

  boolean awaitTermination(long timeoutNanos) throws InterruptedException {
    return terminatedEvent.await(this::isTerminated, timeoutNanos);
  }
}
