package dev.poolcheck.contract.operation;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;

/** {@code ExecutorService.awaitTermination}, effectively untimed or for one keep-alive. */
public enum AwaitTermination implements Operation {
  UNTIMED,
  TIMED;

  /** Longer than an engine ever advances time, and too short to overflow a pool's deadline. */
  private static final Duration UNTIMED_TIMEOUT = Duration.ofDays(1000);

  public Duration getTimeout(Duration keepAlive) {
    return this == TIMED ? keepAlive : UNTIMED_TIMEOUT;
  }

  @Override
  public String toText() {
    return this == TIMED ? "await-timed" : "await";
  }

  @Override
  public Object perform(OperationContext context) throws InterruptedException {
    return context
        .getPoolAs(ExecutorService.class)
        .awaitTermination(getTimeout(context.getKeepAlive()).toMillis(), TimeUnit.MILLISECONDS);
  }

  @Override
  public Optional<WaitCondition> getWaitCondition() {
    return Optional.of(WaitCondition.TERMINATION);
  }

  @Override
  public int getWeight() {
    return this == TIMED ? 100 : 200;
  }
}
