package dev.poolcheck.contract.operation;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** An operation on the future of an earlier submission; a no-op if there is none yet. */
public interface FutureOperation extends Operation {
  @Nullable Object performOnFuture(Future<?> future, OperationContext context) throws Exception;

  @Override
  default @Nullable Object perform(OperationContext context) throws Exception {
    Optional<Future<?>> future = context.selectTargetFuture();
    return future.isPresent() ? performOnFuture(future.get(), context) : null;
  }

  @Override
  default boolean isUsefulAfter(List<Operation> earlierOperations) {
    return earlierOperations.stream()
        .anyMatch(
            operation ->
                operation instanceof SubmissionOperation submission && submission.returnsFuture());
  }
}
