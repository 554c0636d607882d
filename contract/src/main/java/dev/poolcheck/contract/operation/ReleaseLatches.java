package dev.poolcheck.contract.operation;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Releases the latches of all submitted tasks, or the oldest closed latch. */
public enum ReleaseLatches implements Operation {
  ALL,
  FIRST;

  @Override
  public String toText() {
    return this == ALL ? "open" : "open-first";
  }

  @Override
  public @Nullable Object perform(OperationContext context) {
    context.releaseLatches(this == ALL ? Integer.MAX_VALUE : 1);
    return null;
  }

  @Override
  public boolean callsPool() {
    return false;
  }

  @Override
  public int getWeight() {
    return this == ALL ? 700 : 200;
  }

  @Override
  public boolean isUsefulAfter(List<Operation> earlierOperations) {
    return earlierOperations.stream()
        .anyMatch(
            operation ->
                operation instanceof SubmissionOperation submission
                    && submission.task().waitsOnLatch());
  }
}
