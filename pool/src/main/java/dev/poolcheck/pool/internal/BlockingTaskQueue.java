package dev.poolcheck.pool.internal;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Adapts a {@link BlockingQueue} to {@link TaskQueue}. */
public final class BlockingTaskQueue implements TaskQueue {
  private final BlockingQueue<Runnable> tasks;

  public BlockingTaskQueue(BlockingQueue<Runnable> tasks) {
    this.tasks = tasks;
  }

  @Override
  public boolean offer(Runnable task) {
    return tasks.offer(task);
  }

  @Override
  public @Nullable Runnable poll() {
    return tasks.poll();
  }

  @Override
  public @Nullable Runnable awaitTask(long timeoutNanos) throws InterruptedException {
    return timeoutNanos == Timeouts.INFINITE
        ? tasks.take()
        : tasks.poll(timeoutNanos, TimeUnit.NANOSECONDS);
  }

  @Override
  public boolean remove(Runnable task) {
    Object probe = new IdentityMatcher(task);
    return tasks.remove(probe);
  }

  @Override
  public boolean isEmpty() {
    return tasks.isEmpty();
  }

  @Override
  public int size() {
    return tasks.size();
  }

  /**
   * {@code BlockingQueue.remove} calls its argument's {@code equals}, so this matches by identity.
   */
  private record IdentityMatcher(Object target) {
    @Override
    public boolean equals(@Nullable Object other) {
      return other == target;
    }

    @Override
    public int hashCode() {
      return target.hashCode();
    }
  }
}
