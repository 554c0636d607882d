package dev.poolcheck.contract.operation;

import dev.poolcheck.Subject;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;

/** The pool and the harness controls that are available to a running operation. */
public interface OperationContext {
  Subject getSubject();

  Executor getPool();

  Duration getKeepAlive();

  /** Creates a task for this call to submit. */
  TestTask createTask(TaskKind kind);

  /** Selects as this call's target the caller's latest future, or else any client's latest. */
  Optional<Future<?>> selectTargetFuture();

  void interruptClient(ClientId client);

  /** Releases up to {@code maxCount} closed latches, oldest first. */
  void releaseLatches(int maxCount);

  void setNextFactoryFault(ThreadFactoryFault fault);

  /** Returns the pool as {@code type}, or throws {@link UnsupportedOperationException}. */
  default <T> T getPoolAs(Class<T> type) {
    if (!type.isInstance(getPool())) {
      throw new UnsupportedOperationException(
          "the pool does not implement " + type.getSimpleName());
    }
    return type.cast(getPool());
  }
}
