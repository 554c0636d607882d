package dev.poolcheck.pool.pill;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** The queued tasks, followed after shutdown by the poison pill. */
final class PillQueue {
  /** Stops the worker that dequeues it. Compared by identity, and never run. */
  static final Runnable PILL = new Pill();

  /** A class, not a lambda, so that a debugger or a trace shows it by name. */
  private static final class Pill implements Runnable {
    @Override
    public void run() {}
  }

  private final BlockingQueue<Runnable> queue;
  private final Lock queueLock = new ReentrantLock();

  /** The pill's offer failed on a full queue; the next thread that frees capacity retries it. */
  @GuardedBy("queueLock")
  private boolean pillPending;

  PillQueue(BlockingQueue<Runnable> queue) {
    if (queue instanceof PriorityBlockingQueue) {
      throw new IllegalArgumentException(
          "queue must be FIFO, so that the pill is dequeued last: queue="
              + queue.getClass().getName());
    }
    if (!queue.isEmpty() || queue.remainingCapacity() == 0) {
      throw new IllegalArgumentException("queue must be empty and have capacity for the pill");
    }
    this.queue = queue;
  }

  /** Enqueues the pill after the queued tasks. */
  void enqueuePill() {
    queueLock.lock();
    try {
      pillPending = !queue.offer(PILL);
    } finally {
      queueLock.unlock();
    }
  }

  private void onCapacityFreed() {
    queueLock.lock();
    try {
      if (pillPending) {
        enqueuePill();
      }
    } finally {
      queueLock.unlock();
    }
  }

  /** Dequeues a task or the pill. If {@code timed}, returns null after {@code timeoutNanos}. */
  @Nullable Runnable take(boolean timed, long timeoutNanos) throws InterruptedException {
    Runnable task = timed ? queue.poll(timeoutNanos, TimeUnit.NANOSECONDS) : queue.take();
    if (task != null) {
      onCapacityFreed();
    }
    return task;
  }

  boolean offer(Runnable task) {
    return queue.offer(task);
  }

  @Nullable Runnable poll() {
    return queue.poll();
  }

  /** Drains the queue, and returns the tasks without the pill. */
  List<Runnable> drainTasks() {
    List<Runnable> tasks = new ArrayList<>();
    queue.drainTo(tasks);
    onCapacityFreed();
    tasks.removeIf(task -> task == PILL);
    return tasks;
  }

  boolean isEmpty() {
    return queue.isEmpty();
  }

  int countTasks() {
    return (int) queue.stream().filter(task -> task != PILL).count();
  }
}
