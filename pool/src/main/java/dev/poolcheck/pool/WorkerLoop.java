package dev.poolcheck.pool;

import dev.poolcheck.pool.internal.TaskQueue;
import dev.poolcheck.pool.internal.Timeouts;
import org.jspecify.annotations.Nullable;

/** The body of a worker's loop: dequeues and runs tasks, and decides when the worker exits. */
record WorkerLoop(
    ControlWord control,
    TaskQueue queue,
    WorkerRegistry registry,
    SizingPolicy sizing,
    TaskCounters counters,
    EventCount capacityEvent,
    TaskRunner runner) {

  /**
   * Runs one task, or returns false if {@code worker} must exit. One task per call, so that no
   * stack frame retains a completed task while the worker is idle.
   */
  boolean runNextTask(Worker worker) {
    Runnable task = worker.takeFirstTask();
    if (task == null) {
      task = getNextTask(worker);
      if (task == null) {
        return false;
      }
      capacityEvent.signalAll();
    }
    // Clear an interrupt left by the previous task or by interruptIdleWorkers.
    Thread.interrupted();
    // Restore an interrupt from shutdownNow, which the line above may have cleared.
    if (control.getRunState().isAfter(RunState.SHUTDOWN)) {
      Thread.currentThread().interrupt();
    }
    runner.run(task);
    counters.recordCompletion();
    return true;
  }

  private @Nullable Runnable getNextTask(Worker worker) {
    boolean timedOut = false;
    while (true) {
      RunState state = control.getRunState();
      if (state.isAfter(RunState.SHUTDOWN) || retireIfAbove(sizing.getMaxSize(), worker)) {
        return null;
      }
      Runnable task = queue.poll();
      // In SHUTDOWN no more tasks are accepted, so do not block on an empty queue.
      if (task != null || state == RunState.SHUTDOWN) {
        return task;
      }
      if (timedOut && retireIfAbove(sizing.getMinIdleSize(), worker)) {
        return null;
      }
      try {
        task = awaitTask(worker);
        if (task != null) {
          return task;
        }
        timedOut = true;
      } catch (InterruptedException interrupt) {
        timedOut = false;
      }
    }
  }

  private @Nullable Runnable awaitTask(Worker worker) throws InterruptedException {
    worker.setIdle(true);
    try {
      // Read after setIdle: a shutdown or resize is visible here, or it interrupts this worker.
      if (!control.isRunning() || isPoolSizeAbove(sizing.getMaxSize())) {
        return null;
      }
      return queue.awaitTask(
          isPoolSizeAbove(sizing.getMinIdleSize())
              ? sizing.getKeepAliveNanos()
              : Timeouts.INFINITE);
    } finally {
      worker.setIdle(false);
    }
  }

  /** Checks the worker count first: it needs no lock, but includes reservations that may fail. */
  private boolean isPoolSizeAbove(int size) {
    return control.getWorkerCount() > size && registry.size() > size;
  }

  private boolean retireIfAbove(int size, Worker worker) {
    return control.getWorkerCount() > size && registry.removeIfAbove(size, worker);
  }
}
