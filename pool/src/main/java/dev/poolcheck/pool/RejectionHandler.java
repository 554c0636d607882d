package dev.poolcheck.pool;

import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicLong;

/** Applies the {@link WhenFull} policy to a task submitted to a saturated pool. */
final class RejectionHandler {
  private final WhenFull policy;
  private final TaskDispatcher dispatcher;
  private final WorkerRegistry registry;
  private final EventCount capacityEvent;
  private final AtomicLong discardedCount = new AtomicLong();

  RejectionHandler(
      WhenFull policy,
      TaskDispatcher dispatcher,
      WorkerRegistry registry,
      EventCount capacityEvent) {
    this.policy = policy;
    this.dispatcher = dispatcher;
    this.registry = registry;
    this.capacityEvent = capacityEvent;
  }

  void applyPolicy(Runnable task) {
    switch (policy) {
      case THROW -> throw new RejectedExecutionException("The pool is full");
      case CALLER_RUNS -> task.run();
      case DISCARD -> discardTask(task);
      case DISCARD_OLDEST -> discardOldestAndRetry(task);
      case BLOCK -> awaitCapacityAndSubmit(task);
    }
  }

  long getDiscardedCount() {
    return discardedCount.get();
  }

  private void discardTask(Runnable task) {
    discardedCount.incrementAndGet();
    UncaughtExceptions.cancelIfFuture(task);
  }

  private void discardOldestAndRetry(Runnable task) {
    do {
      if (dispatcher.discardOldestTask()) {
        discardedCount.incrementAndGet();
      }
    } while (!dispatcher.trySubmit(task));
  }

  private void awaitCapacityAndSubmit(Runnable task) {
    if (registry.findCurrentWorker() != null) {
      throw new RejectedExecutionException(
          "The pool is full, and a worker thread must not block on its own pool");
    }
    try {
      capacityEvent.await(() -> dispatcher.trySubmit(task));
    } catch (InterruptedException interrupt) {
      Thread.currentThread().interrupt();
      throw new RejectedExecutionException(
          "Interrupted while waiting for queue capacity", interrupt);
    }
  }
}
