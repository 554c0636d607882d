package dev.poolcheck.pool;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** A worker thread and its idle flag, which is true only while an interrupt cannot reach a task. */
final class Worker {
  final Thread thread;
  private final Lock lock = new ReentrantLock();
  private @Nullable Runnable firstTask; // Confined to the thread after it starts.

  @GuardedBy("lock")
  private boolean idle;

  Worker(Thread thread, @Nullable Runnable firstTask) {
    this.thread = thread;
    this.firstTask = firstTask;
  }

  @Nullable Runnable takeFirstTask() {
    Runnable task = firstTask;
    firstTask = null;
    return task;
  }

  void setIdle(boolean idle) {
    lock.lock();
    try {
      this.idle = idle;
    } finally {
      lock.unlock();
    }
  }

  /** Holds the lock so that the interrupt is delivered before the worker can start a task. */
  void interruptIfIdle() {
    lock.lock();
    try {
      if (idle) {
        thread.interrupt();
      }
    } finally {
      lock.unlock();
    }
  }
}
