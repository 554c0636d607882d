package dev.poolcheck.explorer.runtime;

/** Unwinds the threads that are still live when an execution ends. */
final class ExecutionAbortedError extends Error {
  private static final long serialVersionUID = 1;

  ExecutionAbortedError() {
    super("The execution has ended", null, false, false);
  }
}
