package dev.poolcheck.contract.operation;

import org.jspecify.annotations.Nullable;

/** {@code Executor.execute}. */
public record Execute(TaskKind task) implements SubmissionOperation {
  @Override
  public String getVerb() {
    return "execute";
  }

  @Override
  public @Nullable Object perform(OperationContext context) {
    context.getPool().execute(context.createTask(task));
    return null;
  }

  @Override
  public SubmissionOperation withTask(TaskKind taskKind) {
    return new Execute(taskKind);
  }

  @Override
  public int getWeight() {
    return 24 * task.getWeight();
  }
}
