package dev.poolcheck.contract.operation;

/** The condition that a blocking call waits for. It may block until the condition holds. */
public enum WaitCondition {
  /** The target future is done. */
  FUTURE,
  TERMINATION,
  /** No task is queued or running. */
  IDLENESS
}
