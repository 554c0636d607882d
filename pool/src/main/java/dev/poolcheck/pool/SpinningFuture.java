package dev.poolcheck.pool;

import dev.poolcheck.pool.internal.SpinWait;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/**
 * A future whose {@code get} spins before parking, because a short task completes in less time than
 * a park takes.
 */
final class SpinningFuture<T> extends FutureTask<T> {
  SpinningFuture(Callable<T> task) {
    super(task);
  }

  SpinningFuture(Runnable task, T result) {
    super(task, result);
  }

  @Override
  public T get() throws InterruptedException, ExecutionException {
    for (int spin = 0; spin < SpinWait.MAX_SPINS && !isDone(); spin++) {
      Thread.onSpinWait();
    }
    return super.get();
  }
}
