package dev.poolcheck.contract.operation;

import java.util.List;
import java.util.Set;
import java.util.concurrent.RejectedExecutionException;
import java.util.stream.Stream;

/** An operation that submits a task. */
public interface SubmissionOperation extends Operation {
  TaskKind task();

  SubmissionOperation withTask(TaskKind task);

  @Override
  String getVerb();

  @Override
  default String toText() {
    return getVerb() + task().getTextSuffix();
  }

  /** Returns true if the call waits for its tasks, so its return does not imply acceptance. */
  default boolean waitsForTasks() {
    return false;
  }

  /** Returns true if the call returns a future for {@code get} and {@code cancel}. */
  default boolean returnsFuture() {
    return false;
  }

  @Override
  default boolean mayThrow(Throwable thrown) {
    return thrown instanceof RejectedExecutionException;
  }

  @Override
  default List<Operation> getSimplerOperations() {
    return Stream.<Operation>concat(
            Stream.of(new Execute(task()), new Submit(task()))
                .takeWhile(other -> !other.equals(this)),
            task().getSimplerKinds().stream().map(this::withTask))
        .toList();
  }

  @Override
  default Set<String> getSignatureFeatures() {
    return task().getSignatureFeatures();
  }
}
