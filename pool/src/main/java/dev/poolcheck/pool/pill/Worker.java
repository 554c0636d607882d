package dev.poolcheck.pool.pill;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Runs tasks until it dequeues the pill or, if {@code temporary}, until its keep-alive expires. */
final class Worker implements Runnable {
  private final PillPool pool;
  private final boolean temporary;
  private @Nullable Runnable firstTask;

  Worker(PillPool pool, boolean temporary, Runnable firstTask) {
    this.pool = pool;
    this.temporary = temporary;
    this.firstTask = firstTask;
  }

  @Override
  public void run() {
    try {
      runTask(takeFirstTask());
      for (Runnable task = getNextTask(); task != null; task = getNextTask()) {
        if (task == PillQueue.PILL) {
          pool.removeWorker(this);
          pool.enqueuePill();
          return;
        }
        runTask(task);
      }
    } finally {
      pool.removeWorker(this);
    }
  }

  /** Returns and clears {@code firstTask}, so that the task can be garbage collected. */
  private Runnable takeFirstTask() {
    Runnable task = Objects.requireNonNull(firstTask);
    firstTask = null;
    return task;
  }

  /** Returns a task or the pill, or null if this worker must exit. */
  private @Nullable Runnable getNextTask() {
    while (true) {
      try {
        Runnable task = pool.takeTask(temporary);
        if (task != null || pool.tryRetire(this)) {
          return task;
        }
      } catch (InterruptedException e) {
        // The interrupt targeted a task. Only the pill or the keep-alive timeout stops a worker.
      }
    }
  }

  private void runTask(Runnable task) {
    // Clear, then check the state: the reverse order could lose the interrupt from shutdownNow.
    Thread.interrupted();
    if (pool.isStopped()) {
      Thread.currentThread().interrupt();
    }
    try {
      task.run();
    } catch (Throwable failure) {
      reportUncaught(failure);
    }
  }

  private static void reportUncaught(Throwable failure) {
    Thread thread = Thread.currentThread();
    try {
      thread.getUncaughtExceptionHandler().uncaughtException(thread, failure);
    } catch (Throwable ignored) {
      // The JVM also ignores exceptions thrown by the handler.
    }
  }
}
