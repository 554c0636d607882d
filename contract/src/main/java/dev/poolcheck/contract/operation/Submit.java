package dev.poolcheck.contract.operation;

import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import org.jspecify.annotations.Nullable;

/** {@code ExecutorService.submit} of a {@code Callable}. */
public record Submit(TaskKind task) implements SubmissionOperation {
  @Override
  public String getVerb() {
    return "submit";
  }

  @Override
  public @Nullable Object perform(OperationContext context) {
    ExecutorService pool = context.getPoolAs(ExecutorService.class);
    TestTask testTask = context.createTask(task);
    testTask.recordFuture(pool.submit((Callable<?>) testTask));
    return null;
  }

  @Override
  public boolean returnsFuture() {
    return true;
  }

  @Override
  public SubmissionOperation withTask(TaskKind taskKind) {
    return new Submit(taskKind);
  }

  @Override
  public int getWeight() {
    return 8 * task.getWeight();
  }
}
