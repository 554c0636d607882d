package dev.poolcheck.pool;

/**
 * A pool's lifecycle states. The state only advances, and may skip {@link #SHUTDOWN} or {@link
 * #STOP}.
 */
public enum RunState {
  /** Accepts tasks and runs them. */
  RUNNING,
  /** After {@code shutdown}: rejects new tasks and completes accepted tasks. */
  SHUTDOWN,
  /** After {@code shutdownNow}: rejects new tasks, starts no queued task and interrupts workers. */
  STOP,
  /** The worker count is 0 and the termination hook is running. */
  TIDYING,
  /** The termination hook has returned. */
  TERMINATED;

  boolean isAfter(RunState other) {
    return compareTo(other) > 0;
  }
}
