package dev.poolcheck;

/** What a full pool does with one more task. */
public enum Rejection {
  /** Throws {@code RejectedExecutionException}. */
  THROW,
  /** Runs the task on the submitting thread. */
  CALLER_RUNS,
  /** Drops the new task. */
  DISCARD,
  /** Drops the oldest queued task, and retries. */
  DISCARD_OLDEST,
  /** Blocks the submitter until the pool has remaining capacity. */
  BLOCK
}
