package dev.poolcheck.contract.operation;

import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import org.jspecify.annotations.Nullable;

/** {@code ExecutorService.invokeAny} of the task and a plain one, or of two that throw an Error. */
public record InvokeAny(TaskKind task) implements SubmissionOperation {
  @Override
  public String getVerb() {
    return "invoke-any";
  }

  @Override
  public @Nullable Object perform(OperationContext context)
      throws InterruptedException, ExecutionException {
    TaskKind secondKind = task == TaskKind.ERROR ? task : TaskKind.PLAIN;
    return context
        .getPoolAs(ExecutorService.class)
        .invokeAny(List.of(context.createTask(task), context.createTask(secondKind)));
  }

  @Override
  public boolean waitsForTasks() {
    return true;
  }

  @Override
  public SubmissionOperation withTask(TaskKind taskKind) {
    return new InvokeAny(taskKind);
  }

  @Override
  public boolean mayThrow(Throwable thrown) {
    return thrown instanceof ExecutionException
        || thrown instanceof CancellationException
        || SubmissionOperation.super.mayThrow(thrown);
  }

  @Override
  public int getWeight() {
    return task.getWeight();
  }
}
