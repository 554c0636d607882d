package dev.poolcheck.contract.operation;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes the thread factory's next call slow or fail. */
public enum ThreadFactoryFault implements Operation {
  SLOW("factory-slow"),
  THROWS("factory-throws"),
  RETURNS_NULL("factory-null"),
  START_FAILS("start-fails");

  private final String text;

  ThreadFactoryFault(String text) {
    this.text = text;
  }

  @Override
  public String toText() {
    return text;
  }

  @Override
  public @Nullable Object perform(OperationContext context) {
    context.setNextFactoryFault(this);
    return null;
  }

  @Override
  public boolean callsPool() {
    return false;
  }

  @Override
  public int getWeight() {
    return 80;
  }

  @Override
  public List<Operation> getSimplerOperations() {
    return this == SLOW || this == THROWS ? List.of() : List.of(THROWS);
  }

  @Override
  public Set<String> getSignatureFeatures() {
    // A slow factory only widens an existing race window.
    return this == SLOW ? Set.of() : Set.of("thread-failure");
  }
}
