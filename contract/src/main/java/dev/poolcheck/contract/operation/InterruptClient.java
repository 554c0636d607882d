package dev.poolcheck.contract.operation;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Interrupts a client, which may be the caller itself. */
public record InterruptClient(ClientId target) implements Operation {
  @Override
  public String toText() {
    return "interrupt " + target;
  }

  @Override
  public @Nullable Object perform(OperationContext context) {
    context.interruptClient(target);
    return null;
  }

  @Override
  public boolean callsPool() {
    return false;
  }

  @Override
  public int getWeight() {
    return target == ClientId.A ? 300 : target == ClientId.B ? 100 : 10;
  }

  @Override
  public Set<String> getSignatureFeatures() {
    return Set.of("interrupted-caller");
  }
}
