package dev.poolcheck.pool;

import java.util.concurrent.Future;

/** Handles exceptions from tasks, hooks and futures so that they do not terminate a worker. */
final class UncaughtExceptions {
  private UncaughtExceptions() {}

  /** Runs {@code action} and passes anything that it throws to {@link #reportToHandler}. */
  static void runAndReport(Runnable action) {
    try {
      action.run();
    } catch (Throwable failure) {
      reportToHandler(failure);
    }
  }

  /** Passes {@code failure} to the current thread's uncaught-exception handler. */
  static void reportToHandler(Throwable failure) {
    Thread currentThread = Thread.currentThread();
    try {
      currentThread.getUncaughtExceptionHandler().uncaughtException(currentThread, failure);
    } catch (Throwable ignored) {
      // The JVM also ignores exceptions thrown by the handler.
    }
  }

  /** Cancels a discarded {@code task} if it is a future, to unblock callers of {@code get}. */
  static void cancelIfFuture(Runnable task) {
    if (task instanceof Future<?> future) {
      runAndReport(() -> future.cancel(false));
    }
  }
}
