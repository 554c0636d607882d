package dev.poolcheck.contract.operation;

import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** {@code Future.get}, untimed or for one keep-alive. */
public enum FutureGet implements FutureOperation {
  UNTIMED,
  TIMED;

  @Override
  public String toText() {
    return this == TIMED ? "get-timed" : "get";
  }

  @Override
  public @Nullable Object performOnFuture(Future<?> future, OperationContext context)
      throws Exception {
    return this == TIMED
        ? future.get(context.getKeepAlive().toNanos(), TimeUnit.NANOSECONDS)
        : future.get();
  }

  @Override
  public Optional<WaitCondition> getWaitCondition() {
    return Optional.of(WaitCondition.FUTURE);
  }

  @Override
  public boolean mayThrow(Throwable thrown) {
    return thrown instanceof ExecutionException
        || thrown instanceof CancellationException
        || (thrown instanceof TimeoutException && this == TIMED);
  }

  @Override
  public int getWeight() {
    return this == TIMED ? 150 : 500;
  }
}
