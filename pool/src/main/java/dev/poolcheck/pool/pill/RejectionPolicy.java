package dev.poolcheck.pool.pill;

import java.util.concurrent.RejectedExecutionException;

/**
 * Handles a task submitted to a saturated or shut-down pool. After shutdown, all four predefined
 * policies throw. The future of a discarded task never completes.
 */
@FunctionalInterface
public interface RejectionPolicy {
  /** Throws {@link RejectedExecutionException}. */
  RejectionPolicy THROW =
      (task, pool) -> {
        requireRunning(pool);
        throw new RejectedExecutionException("The pool is full");
      };

  /** Runs the task on the submitting thread. */
  RejectionPolicy CALLER_RUNS =
      (task, pool) -> {
        requireRunning(pool);
        task.run();
      };

  /** Discards the task. */
  RejectionPolicy DISCARD = (task, pool) -> requireRunning(pool);

  /** Discards the oldest queued task, and resubmits the new task. */
  RejectionPolicy DISCARD_OLDEST =
      (task, pool) -> {
        pool.discardOldest();
        requireRunning(pool);
        pool.execute(task);
      };

  /** Called on the submitting thread, with no lock held. */
  void reject(Runnable task, PillPool pool);

  private static void requireRunning(PillPool pool) {
    if (pool.isShutdown()) {
      throw new RejectedExecutionException("The pool is shut down");
    }
  }
}
