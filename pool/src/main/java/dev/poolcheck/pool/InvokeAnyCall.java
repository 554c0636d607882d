package dev.poolcheck.pool;

import dev.poolcheck.pool.internal.Timeouts;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;

/**
 * One call of {@code invokeAny}. The inherited implementation submits a wrapper around each future,
 * so discarding a task would cancel the wrapper and leave the caller blocked on the inner future.
 */
final class InvokeAnyCall<T> {
  private final Queue<Future<T>> completedFutures = new ConcurrentLinkedQueue<>();
  private final EventCount completionEvent = new EventCount();
  private final List<QueueingFuture> futures = new ArrayList<>();

  InvokeAnyCall(Collection<? extends Callable<T>> tasks) {
    for (Callable<T> task : tasks) {
      futures.add(new QueueingFuture(task));
    }
    if (futures.isEmpty()) {
      throw new IllegalArgumentException("tasks must not be empty");
    }
  }

  T awaitFirstResult(Executor pool, long timeoutNanos)
      throws InterruptedException, ExecutionException, TimeoutException {
    long startNanos = System.nanoTime();
    int submittedCount = 0;
    int failedCount = 0;
    try {
      while (true) {
        Future<T> next = completedFutures.poll();
        if (next != null) {
          try {
            return getResult(next);
          } catch (ExecutionException failure) {
            if (++failedCount == futures.size()) {
              throw failure;
            }
          }
        } else if (submittedCount < futures.size()) {
          pool.execute(futures.get(submittedCount++));
        } else if (!completionEvent.await(
            () -> !completedFutures.isEmpty(),
            Timeouts.getRemainingNanos(timeoutNanos, startNanos))) {
          throw new TimeoutException(
              "No task succeeded before the timeout: timeoutNanos=" + timeoutNanos);
        }
      }
    } finally {
      futures.forEach(future -> future.cancel(true));
    }
  }

  private T getResult(Future<T> future) throws InterruptedException, ExecutionException {
    try {
      return future.get();
    } catch (CancellationException cancellation) {
      throw new ExecutionException(cancellation);
    }
  }

  private final class QueueingFuture extends FutureTask<T> {
    QueueingFuture(Callable<T> task) {
      super(task);
    }

    @Override
    protected void done() {
      completedFutures.add(this);
      completionEvent.signalAll();
    }
  }
}
