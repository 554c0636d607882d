package dev.poolcheck.pool.internal;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.locks.LockSupport;

/**
 * A LIFO stack of parked workers. The most recently parked is woken first: its caches are warm, and
 * the others can reach their keep-alive timeout.
 *
 * <p>A worker calls {@link #pushCurrentThread}, rechecks the queue, and calls {@link #awaitSignal}.
 * Each node is removed exactly once, under this object's monitor: by a signaller, or by its own
 * thread on a timeout or interrupt. A thread that finds its node already removed counts as
 * signalled, so no signal is lost.
 *
 * <p>{@code nonEmpty} is written under the monitor and read without it. The monitor is never held
 * during a park or an unpark, and is acquired only next to one, which costs far more.
 */
final class IdleWorkerStack {
  /** One wait of one thread. */
  static final class WaitNode {
    private final Thread thread = Thread.currentThread();
    private final long idleSinceNanos = System.nanoTime();
    private volatile boolean signalled;
  }

  private final ArrivalRateEstimator arrivalRate;

  @GuardedBy("this")
  private final Deque<WaitNode> stack = new ArrayDeque<>();

  private volatile boolean nonEmpty;

  IdleWorkerStack(ArrivalRateEstimator arrivalRate) {
    this.arrivalRate = arrivalRate;
  }

  boolean hasWaiters() {
    return nonEmpty;
  }

  /** Pushes a node for the current thread, which must then call {@link #awaitSignal}. */
  synchronized WaitNode pushCurrentThread() {
    WaitNode node = new WaitNode();
    stack.push(node);
    nonEmpty = true;
    return node;
  }

  /**
   * Parks until {@code node} is signalled, and returns true. On a timeout or an interrupt, removes
   * {@code node} and returns false.
   */
  boolean awaitSignal(WaitNode node, long timeoutNanos, long startNanos) {
    while (!node.signalled) {
      long remainingNanos = Timeouts.getRemainingNanos(timeoutNanos, startNanos);
      if (remainingNanos <= 0 || node.thread.isInterrupted()) {
        return !removeNode(node);
      } else if (remainingNanos == Timeouts.INFINITE) {
        LockSupport.park(this);
      } else {
        LockSupport.parkNanos(this, remainingNanos);
      }
    }
    return true;
  }

  /** Pops and unparks the most recently parked worker. Returns false if the stack is empty. */
  boolean signalNewestWaiter() {
    WaitNode node;
    synchronized (this) {
      node = stack.poll();
      nonEmpty = !stack.isEmpty();
    }
    if (node == null) {
      return false;
    }
    arrivalRate.recordWakeUp(node.idleSinceNanos);
    node.signalled = true;
    LockSupport.unpark(node.thread);
    return true;
  }

  private synchronized boolean removeNode(WaitNode node) {
    boolean removed = stack.removeLastOccurrence(node);
    nonEmpty = !stack.isEmpty();
    return removed;
  }
}
