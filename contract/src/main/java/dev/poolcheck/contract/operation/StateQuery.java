package dev.poolcheck.contract.operation;

import java.util.concurrent.ExecutorService;

/** A query of the pool's state or size. A trial ends by calling each, in this order. */
public enum StateQuery implements Operation {
  POOL_SIZE("pool-size"),
  QUEUED("queued"),
  IS_TERMINATED("is-terminated"),
  IS_SHUTDOWN("is-shutdown");

  private final String text;

  StateQuery(String text) {
    this.text = text;
  }

  @Override
  public String toText() {
    return text;
  }

  @Override
  public Object perform(OperationContext context) throws Exception {
    return switch (this) {
      case IS_SHUTDOWN -> context.getPoolAs(ExecutorService.class).isShutdown();
      case IS_TERMINATED -> context.getPoolAs(ExecutorService.class).isTerminated();
      case POOL_SIZE -> context.getSubject().poolSize(context.getPool());
      case QUEUED -> context.getSubject().queued(context.getPool());
    };
  }

  @Override
  public boolean isReadOnly() {
    return true;
  }

  @Override
  public int getWeight() {
    return this == IS_TERMINATED ? 200 : 120;
  }
}
