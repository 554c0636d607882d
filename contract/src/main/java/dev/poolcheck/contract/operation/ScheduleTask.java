package dev.poolcheck.contract.operation;

import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** {@code ScheduledExecutorService.schedule}, with a delay of 0 or one keep-alive. */
public record ScheduleTask(TaskKind task, boolean isDelayed) implements SubmissionOperation {
  @Override
  public String getVerb() {
    return isDelayed ? "schedule-later" : "schedule";
  }

  @Override
  public @Nullable Object perform(OperationContext context) {
    ScheduledExecutorService pool = context.getPoolAs(ScheduledExecutorService.class);
    TestTask testTask = context.createTask(task);
    long delayNanos = isDelayed ? context.getKeepAlive().toNanos() : 0;
    testTask.recordFuture(pool.schedule((Callable<?>) testTask, delayNanos, TimeUnit.NANOSECONDS));
    return null;
  }

  @Override
  public boolean returnsFuture() {
    return true;
  }

  @Override
  public SubmissionOperation withTask(TaskKind taskKind) {
    return new ScheduleTask(taskKind, isDelayed);
  }

  @Override
  public Set<String> getSignatureFeatures() {
    Set<String> features = new HashSet<>(task.getSignatureFeatures());
    features.add("schedule");
    return features;
  }

  @Override
  public int getWeight() {
    return 3 * task.getWeight();
  }
}
