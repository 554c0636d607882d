package dev.poolcheck.flaws.published.pill;

import java.util.concurrent.RejectedExecutionException;

/** Handles a task submitted to a saturated or shut-down pool. */
@FunctionalInterface
public interface RejectionPolicy {
  /** Throws {@link RejectedExecutionException}. */
  RejectionPolicy THROW =
      (task, pool) -> {
        throw new RejectedExecutionException("The pool is full or shut down");
      };

  /** Runs the task on the submitting thread; drops it if the pool is shut down. */
  RejectionPolicy CALLER_RUNS =
      (task, pool) -> {
        if (!pool.isShutdown()) {
          task.run();
        }
      };

  /** Discards the task. */
  RejectionPolicy DISCARD = (task, pool) -> {};

  /** Discards the head of the queue and, unless the pool is shut down, resubmits the task. */
  RejectionPolicy DISCARD_OLDEST =
      (task, pool) -> {
        pool.discardOldest();
        if (!pool.isShutdown()) {
          pool.execute(task);
        }
      };

  /** Called on the submitting thread, with no lock held. */
  void reject(Runnable task, PublishedPillPool pool);
}
