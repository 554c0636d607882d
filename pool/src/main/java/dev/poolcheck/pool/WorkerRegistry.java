package dev.poolcheck.pool;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * The workers that have started and not yet exited. Each is included in the worker count of the
 * {@link ControlWord}. Lock order: this registry's lock, then a {@link Worker}'s lock.
 */
final class WorkerRegistry {
  private final Lock lock = new ReentrantLock();
  private final ControlWord control;

  @GuardedBy("lock")
  private final List<Worker> workers = new ArrayList<>();

  @GuardedBy("lock")
  private int largestSize;

  WorkerRegistry(ControlWord control) {
    this.control = control;
  }

  /**
   * Atomically starts and registers {@code worker}, unless the run state is after {@code maxState}.
   */
  boolean startAndRegister(Worker worker, RunState maxState) {
    lock.lock();
    try {
      if (control.getRunState().isAfter(maxState)) {
        return false;
      }
      worker.thread.start();
      workers.add(worker);
      largestSize = Math.max(largestSize, workers.size());
      return true;
    } finally {
      lock.unlock();
    }
  }

  /** Returns the worker whose thread is the current thread, or null. */
  @Nullable Worker findCurrentWorker() {
    lock.lock();
    try {
      for (Worker worker : workers) {
        if (worker.thread == Thread.currentThread()) {
          return worker;
        }
      }
      return null;
    } finally {
      lock.unlock();
    }
  }

  /** Removes {@code worker} and returns true if at least {@code minSize} workers would remain. */
  boolean removeIfAbove(int minSize, Worker worker) {
    lock.lock();
    try {
      if (workers.size() <= minSize) {
        return false;
      }
      remove(worker);
      return true;
    } finally {
      lock.unlock();
    }
  }

  /** Removes {@code worker} and decrements the worker count. Idempotent. */
  void remove(Worker worker) {
    lock.lock();
    try {
      if (workers.remove(worker)) {
        control.decrementWorkerCount();
      }
    } finally {
      lock.unlock();
    }
  }

  void interruptIdleWorkers() {
    lock.lock();
    try {
      for (Worker worker : workers) {
        worker.interruptIfIdle();
      }
    } finally {
      lock.unlock();
    }
  }

  void interruptAllWorkers() {
    lock.lock();
    try {
      for (Worker worker : workers) {
        worker.thread.interrupt();
      }
    } finally {
      lock.unlock();
    }
  }

  int size() {
    lock.lock();
    try {
      return workers.size();
    } finally {
      lock.unlock();
    }
  }

  int getLargestSize() {
    lock.lock();
    try {
      return largestSize;
    } finally {
      lock.unlock();
    }
  }
}
