package dev.poolcheck;

import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;

/**
 * An executor under audit. Only {@link #create} is required. A method that always throws {@link
 * UnsupportedOperationException} is left out of scenarios, and the rules that need it are skipped.
 */
public interface Subject {
  /**
   * Creates a new pool for one trial. A setting that this never reads is not varied. Throw {@link
   * IllegalArgumentException} for a combination of settings that the pool does not support.
   */
  Executor create(Settings settings) throws Exception;

  /** The pool's deliberate differences from {@code ThreadPoolExecutor}. */
  default Set<Trait> traits() {
    return Set.of();
  }

  /** Begins an orderly shutdown. */
  default void shutdown(Executor pool) throws Exception {
    if (!(pool instanceof ExecutorService service)) {
      throw new UnsupportedOperationException("shutdown");
    }
    service.shutdown();
  }

  /** Releases the resources of {@link #create}. It runs after the trial's history is recorded. */
  default void dispose(Executor pool) throws Exception {
    if (pool instanceof ExecutorService service) {
      service.shutdownNow();
    } else {
      shutdown(pool);
    }
  }

  /** Returns the worker count that {@code pool} reports. */
  default int poolSize(Executor pool) throws Exception {
    throw new UnsupportedOperationException("poolSize");
  }

  /** Returns the queued task count that {@code pool} reports. */
  default int queued(Executor pool) throws Exception {
    throw new UnsupportedOperationException("queued");
  }

  /** Blocks until no accepted task is waiting or running. */
  default void awaitIdle(Executor pool) throws Exception {
    throw new UnsupportedOperationException("awaitIdle");
  }
}
