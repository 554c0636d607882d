package dev.poolcheck.benchmarks.lincheck;

import dev.poolcheck.contract.stage.ThreadState;
import dev.poolcheck.contract.stage.ThreadState.Status;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jetbrains.kotlinx.lincheck.strategy.BlockingReason;
import org.jetbrains.kotlinx.lincheck.strategy.ThreadScheduler;
import org.jetbrains.kotlinx.lincheck.strategy.managed.ManagedStrategy;

/** Accesses Lincheck's running {@code ManagedStrategy}, which is not public API. */
final class LincheckInternals {
  private static final int MAIN_THREAD_ID = 0;

  private LincheckInternals() {}

  /** Waits for quiescence: Lincheck resumes a livelocked thread only if no other is enabled. */
  static void runOtherThreads() {
    do {
      invokeStrategyMethod("onSwitchPoint", List.of(int.class), MAIN_THREAD_ID);
      invokeStrategyMethod(
          "switchCurrentThread",
          List.of(int.class, BlockingReason.class),
          MAIN_THREAD_ID,
          BlockingReason.LiveLocked.INSTANCE);
    } while (getOtherThreadIds().anyMatch(getScheduler()::isSchedulable));
  }

  static List<ThreadState> getOtherThreadStates(Map<Thread, Throwable> uncaughtExceptions) {
    ThreadScheduler scheduler = getScheduler();
    return getOtherThreadIds()
        .mapToObj(
            id -> {
              Thread thread = scheduler.getThread(id);
              Status status = scheduler.isLiveLocked(id) ? Status.SPINNING : Status.BLOCKED;
              if (scheduler.isFinished(id)) {
                status = Status.ENDED;
                awaitExceptionHandler(thread);
              }
              return new ThreadState(thread, status, uncaughtExceptions.get(thread), null);
            })
        .toList();
  }

  /** Lincheck would report the threads that a flawed pool leaks as a hang. */
  static void abortOtherThreads() {
    getScheduler().abortOtherThreads();
  }

  /** Lincheck counts a thread as finished before its uncaught-exception handler has run. */
  private static void awaitExceptionHandler(Thread thread) {
    try {
      thread.join();
    } catch (InterruptedException e) {
      throw new IllegalStateException("the main thread was interrupted", e);
    }
  }

  private static IntStream getOtherThreadIds() {
    return IntStream.range(MAIN_THREAD_ID + 1, getScheduler().getRegisteredThreads().size());
  }

  private static ThreadScheduler getScheduler() {
    return (ThreadScheduler) invokeStrategyMethod("getThreadScheduler", List.of());
  }

  private static Object invokeStrategyMethod(
      String methodName, List<Class<?>> parameterTypes, Object... arguments) {
    try {
      // Lincheck puts this class on the boot class path while it runs.
      Class<?> descriptor = Class.forName("sun.nio.ch.lincheck.ThreadDescriptor");
      Object thread = descriptor.getMethod("getCurrentThreadDescriptor").invoke(null);
      Method method =
          ManagedStrategy.class.getDeclaredMethod(
              methodName, parameterTypes.toArray(Class<?>[]::new));
      method.setAccessible(true);
      return method.invoke(descriptor.getMethod("getEventTracker").invoke(thread), arguments);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("cannot invoke ManagedStrategy." + methodName, e);
    }
  }
}
