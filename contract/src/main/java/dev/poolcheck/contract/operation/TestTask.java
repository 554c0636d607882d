package dev.poolcheck.contract.operation;

import java.util.concurrent.Callable;
import java.util.concurrent.Future;

/** A task that the harness submits to the pool. */
public interface TestTask extends Runnable, Callable<Object> {
  /** Records the future that the pool returned for this task. */
  void recordFuture(Future<?> future);

  void releaseLatch();
}
