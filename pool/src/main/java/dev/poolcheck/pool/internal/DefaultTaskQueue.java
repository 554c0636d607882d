package dev.poolcheck.pool.internal;

import org.jspecify.annotations.Nullable;

/**
 * The default task queue: a {@link SegmentedQueue} with a wait protocol that minimizes unparks.
 *
 * <p>An idle worker is either <em>searching</em> (polling in a bounded spin, included in {@code
 * searcherCount}) or <em>parked</em> (on the {@link IdleWorkerStack}). A submitter unparks a worker
 * only if none is searching.
 *
 * <p>The state to avoid is a non-empty queue with a parked worker and no searcher. Three actions
 * can produce it: enqueueing a task, pushing a worker on the stack and decrementing {@code
 * searcherCount}. Each is followed by {@link #wakeSearcherIfNeeded}, so the last of them observes
 * the other two and unparks a worker. The waking thread increments {@code searcherCount} on behalf
 * of that worker, which decrements it after its search.
 */
public final class DefaultTaskQueue implements TaskQueue {
  /** With a limit of 1, each task found would cost an unpark to replace the searcher. */
  private static final int MAX_SEARCHERS = 2;

  /** Yields that follow the spins, because the next submitter may need this processor. */
  private static final int MAX_YIELDS = 64;

  /**
   * Spins before polling during a burst, to avoid contending for cache lines that the submitter is
   * writing.
   */
  private static final int BURST_DELAY_SPINS = 64;

  private final SegmentedQueue tasks;
  private final ArrivalRateEstimator arrivalRate = new ArrivalRateEstimator();
  private final IdleWorkerStack idleWorkers = new IdleWorkerStack(arrivalRate);

  /** Includes a worker that has been signalled to search but has not yet resumed. */
  private final PaddedLong searcherCount = new PaddedLong();

  public DefaultTaskQueue(int capacity) {
    tasks = new SegmentedQueue(capacity);
  }

  @Override
  public boolean offer(Runnable task) {
    if (!tasks.offer(task)) {
      return false;
    }
    wakeSearcherIfNeeded();
    return true;
  }

  @Override
  public @Nullable Runnable poll() {
    return tasks.poll();
  }

  @Override
  public @Nullable Runnable awaitTask(long timeoutNanos) throws InterruptedException {
    long startNanos = timeoutNanos == Timeouts.INFINITE ? 0 : System.nanoTime();
    long otherSearcherCount = searcherCount.get();
    boolean searching =
        otherSearcherCount < MAX_SEARCHERS
            && searcherCount.compareAndSet(otherSearcherCount, otherSearcherCount + 1);
    do {
      if (searching) {
        Runnable task = spinForTask();
        searcherCount.add(-1);
        wakeSearcherIfNeeded();
        if (task != null) {
          return task;
        }
      }
      IdleWorkerStack.WaitNode node = idleWorkers.pushCurrentThread();
      wakeSearcherIfNeeded();
      searching = idleWorkers.awaitSignal(node, timeoutNanos, startNanos);
    } while (searching);
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
    return null;
  }

  @Override
  public boolean remove(Runnable task) {
    return tasks.remove(task);
  }

  @Override
  public boolean isEmpty() {
    return tasks.isEmpty();
  }

  @Override
  public int size() {
    return tasks.size();
  }

  /** Polls once, then spins and yields only while the arrival rate is high. */
  @SuppressWarnings("ThreadPriorityCheck") // See MAX_YIELDS.
  private @Nullable Runnable spinForTask() {
    if (arrivalRate.isBurstInProgress()) {
      SpinWait.spinFor(BURST_DELAY_SPINS);
    }
    Runnable task = tasks.poll();
    for (int attempt = 0;
        task == null && attempt < SpinWait.MAX_SPINS + MAX_YIELDS && arrivalRate.isRateHigh();
        attempt++) {
      if (attempt < SpinWait.MAX_SPINS) {
        Thread.onSpinWait();
      } else {
        long yieldStartNanos = System.nanoTime();
        Thread.yield();
        arrivalRate.recordYield(yieldStartNanos);
      }
      task = tasks.poll();
    }
    arrivalRate.recordSearch(task != null && arrivalRate.isRateHigh() && !tasks.isEmpty());
    return task;
  }

  private void wakeSearcherIfNeeded() {
    while (idleWorkers.hasWaiters()
        && searcherCount.get() == 0
        && !tasks.isEmpty()
        && searcherCount.compareAndSet(0, 1)) {
      if (idleWorkers.signalNewestWaiter()) {
        return;
      }
      searcherCount.add(-1);
    }
  }
}
