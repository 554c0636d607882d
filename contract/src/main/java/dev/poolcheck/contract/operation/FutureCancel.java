package dev.poolcheck.contract.operation;

import java.util.List;
import java.util.Set;
import java.util.concurrent.Future;

/** {@code Future.cancel}. */
public enum FutureCancel implements FutureOperation {
  WITHOUT_INTERRUPT,
  WITH_INTERRUPT;

  @Override
  public String toText() {
    return this == WITH_INTERRUPT ? "cancel-interrupting" : "cancel";
  }

  @Override
  public Object performOnFuture(Future<?> future, OperationContext context) {
    return future.cancel(this == WITH_INTERRUPT);
  }

  @Override
  public int getWeight() {
    return this == WITH_INTERRUPT ? 400 : 200;
  }

  @Override
  public List<Operation> getSimplerOperations() {
    return this == WITH_INTERRUPT ? List.of(WITHOUT_INTERRUPT) : List.of();
  }

  @Override
  public Set<String> getSignatureFeatures() {
    return Set.of("cancel");
  }
}
