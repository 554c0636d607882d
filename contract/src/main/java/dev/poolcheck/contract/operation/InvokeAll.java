package dev.poolcheck.contract.operation;

import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** {@code ExecutorService.invokeAll} of the task and a plain one. */
public record InvokeAll(TaskKind task) implements SubmissionOperation {
  @Override
  public String getVerb() {
    return "invoke-all";
  }

  @Override
  public @Nullable Object perform(OperationContext context) throws InterruptedException {
    ExecutorService pool = context.getPoolAs(ExecutorService.class);
    List<TestTask> testTasks =
        List.of(context.createTask(task), context.createTask(TaskKind.PLAIN));
    List<Future<Object>> futures = pool.invokeAll(testTasks);
    int doneCount = 0;
    for (int i = 0; i < Math.min(testTasks.size(), futures.size()); i++) {
      testTasks.get(i).recordFuture(futures.get(i));
      doneCount += futures.get(i).isDone() ? 1 : 0;
    }
    return doneCount;
  }

  @Override
  public boolean waitsForTasks() {
    return true;
  }

  @Override
  public SubmissionOperation withTask(TaskKind taskKind) {
    return new InvokeAll(taskKind);
  }

  @Override
  public int getWeight() {
    return 2 * task.getWeight();
  }
}
