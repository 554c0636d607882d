package dev.poolcheck.pool;

/**
 * The rejection policy of a running pool that has reached its max size and whose queue is full. A
 * pool that is shut down always throws {@code RejectedExecutionException}.
 */
public enum WhenFull {
  /** Throws {@code RejectedExecutionException}. */
  THROW,
  /** Runs the task on the submitting thread, without the hooks. */
  CALLER_RUNS,
  /** Discards the task, and cancels it if it is a {@code Future}. */
  DISCARD,
  /** Discards the task at the head of the queue as {@link #DISCARD} does, and retries. */
  DISCARD_OLDEST,
  /**
   * Blocks until the task can be accepted. Throws {@code RejectedExecutionException} on shutdown,
   * on an interrupt (restoring the interrupt status), and immediately on one of the pool's worker
   * threads, where blocking could deadlock.
   */
  BLOCK
}
