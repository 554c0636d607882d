package dev.poolcheck;

/** A deliberate difference from {@code ThreadPoolExecutor}, declared so that it is not reported. */
public enum Trait {
  /** Tasks may run on the submitting thread. */
  RUNS_IN_CALLER,
  /** A full pool blocks the submitter. */
  BLOCKS_WHEN_FULL,
  /** A full or shut-down pool drops a task and throws nothing. */
  DISCARDS_WHEN_FULL,
  /** The pool grows to max before it queues. */
  GROWS_BEFORE_QUEUEING,
  /** The threads belong to a delegate, which decides when they start and end. */
  SHARES_THREADS,
  /** Orderly shutdown may drop waiting tasks and interrupt running ones. */
  SHUTDOWN_DISCARDS_QUEUE,
  /** {@code shutdownNow} does not return the tasks that it stops. */
  SHUTDOWN_NOW_RETURNS_NOTHING,
  /** {@code shutdownNow} does not interrupt running tasks. */
  SHUTDOWN_NOW_DOES_NOT_INTERRUPT,
  /** Shutdown takes effect some time after the call returns. */
  ACCEPTS_AFTER_SHUTDOWN,
  /** Each keep-alive retires one idle worker, not all of them. */
  RETIRES_ONE_AT_A_TIME,
  /** Keep-alive retires core workers too. */
  CORE_TIMES_OUT
}
