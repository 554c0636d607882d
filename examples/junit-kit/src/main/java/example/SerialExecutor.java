package example;

import java.util.ArrayDeque;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadFactory;

/** Runs tasks in order, on a worker thread that exits when the queue is empty. */
public final class SerialExecutor implements Executor {
  private final ThreadFactory threadFactory;
  private final Queue<Runnable> tasks = new ArrayDeque<>();
  private boolean isDraining;

  public SerialExecutor(ThreadFactory threadFactory) {
    this.threadFactory = threadFactory;
  }

  @Override
  public synchronized void execute(Runnable task) {
    Objects.requireNonNull(task);
    if (!isDraining) {
      Thread worker = threadFactory.newThread(this::drainTasks);
      if (worker == null) {
        throw new RejectedExecutionException("threadFactory returned null");
      }
      worker.start();
      isDraining = true;
    }
    tasks.add(task);
  }

  private void drainTasks() {
    for (Runnable task = pollTask(); task != null; task = pollTask()) {
      Thread.interrupted(); // Clears an interrupt status left by the previous task.
      try {
        task.run();
      } catch (Throwable failure) {
        Thread worker = Thread.currentThread();
        worker.getUncaughtExceptionHandler().uncaughtException(worker, failure);
      }
    }
  }

  private synchronized Runnable pollTask() {
    Runnable task = tasks.poll();
    // Must be atomic with the poll, or a task submitted between the two would never run.
    isDraining = task != null;
    return task;
  }
}
