package dev.poolcheck.pool.counting;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/** Counts the tasks that are being submitted, are queued or are running. */
final class PendingTasks {
  private static final int CLOSED = Integer.MIN_VALUE;

  /** The count, with {@link #CLOSED} in the sign bit. */
  private final AtomicInteger state = new AtomicInteger();

  private final Lock idleLock = new ReentrantLock();
  private final Condition idle = idleLock.newCondition();

  /** Increments the count and returns true, unless it is closed. */
  boolean tryIncrement() {
    // Atomic, so that a closed count of 0 can never increase.
    return !isClosed(state.getAndUpdate(current -> isClosed(current) ? current : current + 1));
  }

  /** Subtracts {@code taskCount} tasks that completed, were rejected or were drained. */
  void decrementBy(int taskCount) {
    if (decodeCount(state.addAndGet(-taskCount)) == 0) {
      idleLock.lock();
      try {
        idle.signalAll();
      } finally {
        idleLock.unlock();
      }
    }
  }

  void awaitZero() throws InterruptedException {
    idleLock.lock();
    try {
      while (decodeCount(state.get()) > 0) {
        idle.await();
      }
    } finally {
      idleLock.unlock();
    }
  }

  void close() {
    state.updateAndGet(current -> current | CLOSED);
  }

  /** Returns true if the count is closed and 0. */
  boolean isDrained() {
    return state.get() == CLOSED;
  }

  boolean isClosed() {
    return isClosed(state.get());
  }

  private static boolean isClosed(int state) {
    return (state & CLOSED) != 0;
  }

  private static int decodeCount(int state) {
    return state & ~CLOSED;
  }
}
