package dev.poolcheck.pool;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.poolcheck.pool.internal.Timeouts;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;

/**
 * An event count: lets threads wait for a condition that no lock guards.
 *
 * <p>A waiter increments {@code waiterCount}, reads {@code signalCount}, evaluates the condition,
 * and blocks only while {@code signalCount} is unchanged. A thread that may have made the condition
 * true then calls {@link #signalAll}. Either the waiter observes the change or the signaller
 * observes the waiter, so no wake-up is lost. With no waiters, a signal costs one volatile read.
 */
final class EventCount {
  private final AtomicInteger waiterCount = new AtomicInteger();
  private final Lock lock = new ReentrantLock();
  private final Condition signalled = lock.newCondition();

  @GuardedBy("lock")
  private long signalCount;

  void await(BooleanSupplier condition) throws InterruptedException {
    await(condition, Timeouts.INFINITE);
  }

  /**
   * Waits until {@code condition} first returns true; it is evaluated with no lock held. Returns
   * false if {@code timeoutNanos} elapses first.
   */
  boolean await(BooleanSupplier condition, long timeoutNanos) throws InterruptedException {
    long startNanos = System.nanoTime();
    waiterCount.incrementAndGet();
    try {
      while (true) {
        long observedCount = getSignalCount();
        if (condition.getAsBoolean()) {
          return true;
        }
        if (!awaitSignalAfter(observedCount, startNanos, timeoutNanos)) {
          return false;
        }
      }
    } finally {
      waiterCount.decrementAndGet();
    }
  }

  boolean hasWaiters() {
    return waiterCount.get() > 0;
  }

  void signalAll() {
    if (hasWaiters()) {
      lock.lock();
      try {
        signalCount++;
        signalled.signalAll();
      } finally {
        lock.unlock();
      }
    }
  }

  private long getSignalCount() {
    lock.lock();
    try {
      return signalCount;
    } finally {
      lock.unlock();
    }
  }

  private boolean awaitSignalAfter(long observedCount, long startNanos, long timeoutNanos)
      throws InterruptedException {
    lock.lock();
    try {
      while (signalCount == observedCount) {
        long remainingNanos = Timeouts.getRemainingNanos(timeoutNanos, startNanos);
        if (remainingNanos == Timeouts.INFINITE) {
          signalled.await();
        } else if (remainingNanos > 0) {
          signalled.awaitNanos(remainingNanos);
        } else {
          return false;
        }
      }
      return true;
    } finally {
      lock.unlock();
    }
  }
}
