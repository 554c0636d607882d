package dev.poolcheck.flaws.published.pill;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** The blocking queue operations: workers wait for tasks, and shutdown waits for capacity. */
final class PillQueue {
  static final Runnable PILL = new Pill();

  /** A class, not a lambda, so that a debugger or a trace shows it by name. */
  private static final class Pill implements Runnable {
    @Override
    public void run() {}
  }

  private final BlockingQueue<Runnable> queue;
  private final Lock queueLock = new ReentrantLock();
  private final Condition notFull = queueLock.newCondition();

  PillQueue(BlockingQueue<Runnable> queue) {
    this.queue = queue;
  }

  void enqueuePill() {
    while (!queue.offer(PILL)) {
      queueLock.lock();
      try {
        notFull.await(); // PILL-06, PILL-20
      } catch (InterruptedException ignored) {
        // PILL-18
      } finally {
        queueLock.unlock();
      }
    }
  }

  /** Dequeues a task or the pill. If {@code timed}, returns null after {@code timeoutNanos}. */
  @Nullable Runnable take(boolean timed, long timeoutNanos) throws InterruptedException {
    queueLock.lock(); // PILL-05
    try {
      Runnable task = timed ? queue.poll(timeoutNanos, TimeUnit.NANOSECONDS) : queue.take();
      if (task != null) {
        notFull.signalAll();
      }
      return task;
    } finally {
      queueLock.unlock();
    }
  }
}
