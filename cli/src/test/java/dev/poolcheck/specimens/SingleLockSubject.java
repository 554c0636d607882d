package dev.poolcheck.specimens;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.poolcheck.Settings;
import dev.poolcheck.Subject;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.AbstractExecutorService;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;

/** A minimal pool that satisfies every rule. One monitor guards all of its state. */
public final class SingleLockSubject implements Subject {
  @Override
  public Executor create(Settings settings) {
    return new Pool(settings.max(), settings.threads());
  }

  static class Pool extends AbstractExecutorService {
    private final int max;
    private final ThreadFactory factory;

    @GuardedBy("this")
    private final Queue<Runnable> queue = new ArrayDeque<>();

    @GuardedBy("this")
    private final List<Thread> workers = new ArrayList<>();

    @GuardedBy("this")
    private boolean isShutdown;

    Pool(int max, ThreadFactory factory) {
      this.max = max;
      this.factory = factory;
    }

    @Override
    public synchronized void execute(Runnable task) {
      if (isShutdown) {
        throw new RejectedExecutionException("shut down");
      }
      if (workers.size() < max) {
        Thread worker = factory.newThread(this::runWorker);
        if (worker == null) {
          throw new RejectedExecutionException("no thread");
        }
        worker.start();
        workers.add(worker);
      }
      queue.add(task);
      notifyAll();
    }

    private void runWorker() {
      for (Runnable task = takeTask(); task != null; task = takeTask()) {
        try {
          task.run();
        } catch (Throwable failure) {
          Thread.currentThread()
              .getUncaughtExceptionHandler()
              .uncaughtException(Thread.currentThread(), failure);
        }
      }
    }

    private synchronized Runnable takeTask() {
      while (queue.isEmpty() && !isShutdown) {
        try {
          wait();
        } catch (InterruptedException e) {
          // Only isShutdown ends a worker, and the loop rechecks it.
        }
      }
      // shutdownNow empties the queue under this monitor, so its interrupt is never lost here.
      Thread.interrupted();
      if (queue.isEmpty()) {
        workers.remove(Thread.currentThread());
        notifyAll();
      }
      return queue.poll();
    }

    @Override
    public synchronized void shutdown() {
      isShutdown = true;
      notifyAll();
    }

    @Override
    public synchronized List<Runnable> shutdownNow() {
      shutdown();
      List<Runnable> queuedTasks = new ArrayList<>(queue);
      queue.clear();
      workers.forEach(Thread::interrupt);
      return queuedTasks;
    }

    @Override
    public synchronized boolean isShutdown() {
      return isShutdown;
    }

    @Override
    public synchronized boolean isTerminated() {
      return isShutdown && workers.isEmpty();
    }

    @Override
    public synchronized boolean awaitTermination(long timeout, TimeUnit unit)
        throws InterruptedException {
      long deadlineNanos = System.nanoTime() + unit.toNanos(timeout);
      while (!isTerminated() && deadlineNanos - System.nanoTime() > 0) {
        TimeUnit.NANOSECONDS.timedWait(this, deadlineNanos - System.nanoTime());
      }
      return isTerminated();
    }
  }
}
