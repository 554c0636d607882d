package dev.poolcheck.contract.operation;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** {@code Subject.awaitIdle}. */
public record AwaitIdle() implements Operation {
  @Override
  public String toText() {
    return "await-idle";
  }

  @Override
  public @Nullable Object perform(OperationContext context) throws Exception {
    context.getSubject().awaitIdle(context.getPool());
    return null;
  }

  @Override
  public Optional<WaitCondition> getWaitCondition() {
    return Optional.of(WaitCondition.IDLENESS);
  }

  @Override
  public int getWeight() {
    return 400;
  }
}
