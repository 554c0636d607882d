package dev.poolcheck.pool;

import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs a task between its hooks. Reports their exceptions instead of propagating them, so the
 * worker survives.
 */
record TaskRunner(
    Consumer<Runnable> beforeHook, BiConsumer<Runnable, @Nullable Throwable> afterHook) {
  void run(Runnable task) {
    try {
      beforeHook.accept(task);
    } catch (Throwable failure) {
      // Skip the task: it may depend on state that beforeHook failed to initialize.
      UncaughtExceptions.reportToHandler(failure);
      UncaughtExceptions.cancelIfFuture(task);
      return;
    }
    Throwable thrown = null;
    try {
      task.run();
    } catch (Throwable failure) {
      thrown = failure;
      UncaughtExceptions.reportToHandler(failure);
    }
    try {
      afterHook.accept(task, thrown);
    } catch (Throwable failure) {
      UncaughtExceptions.reportToHandler(failure);
    }
  }
}
