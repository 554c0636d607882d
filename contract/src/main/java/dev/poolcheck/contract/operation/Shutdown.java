package dev.poolcheck.contract.operation;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import org.jspecify.annotations.Nullable;

/** The subject's orderly shutdown, or {@code shutdownNow} with its list as the result. */
public enum Shutdown implements Operation {
  ORDERLY,
  NOW;

  @Override
  public String toText() {
    return this == NOW ? "shutdown-now" : "shutdown";
  }

  @Override
  public @Nullable Object perform(OperationContext context) throws Exception {
    if (this == NOW) {
      return new ArrayList<>(context.getPoolAs(ExecutorService.class).shutdownNow());
    }
    context.getSubject().shutdown(context.getPool());
    return null;
  }

  @Override
  public int getWeight() {
    return this == NOW ? 500 : 1000;
  }

  @Override
  public boolean isUsefulAfter(List<Operation> earlierOperations) {
    return earlierOperations.stream().filter(operation -> operation instanceof Shutdown).count()
        < 2;
  }

  @Override
  public List<Operation> getSimplerOperations() {
    return this == NOW ? List.of(ORDERLY) : List.of();
  }

  @Override
  public Set<String> getSignatureFeatures() {
    return this == NOW ? Set.of("shutdown", "shutdown-now") : Set.of("shutdown");
  }
}
