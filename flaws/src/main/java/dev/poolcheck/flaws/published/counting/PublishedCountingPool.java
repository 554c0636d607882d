package dev.poolcheck.flaws.published.counting;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.AbstractExecutorService;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * The counting pool with its published order of steps and locks. Each flaw is marked with its id.
 * CNT-02 is absent: it is what happens without {@link #takeLock}.
 *
 * <p>The thread factory and the read-only accessors are additions, for the harness to observe it.
 */
public final class PublishedCountingPool extends AbstractExecutorService {
  private final int core;
  private final int max;
  private final long keepAliveNanos;
  private final BlockingQueue<Runnable> queue;
  private final ThreadFactory threadFactory;
  private final @Nullable Runnable onIdle;

  private final Set<Worker> workers = new PublishedWorkerSet<>();
  private final AtomicInteger pendingCount = new AtomicInteger();
  private final ReentrantLock takeLock = new ReentrantLock();
  private final Object idle = new Object();
  private volatile boolean shutDown;

  /** Creates a pool with no completion callback. */
  public PublishedCountingPool(
      int core,
      int max,
      Duration keepAlive,
      BlockingQueue<Runnable> queue,
      ThreadFactory threadFactory) {
    this(core, max, keepAlive, queue, threadFactory, null);
  }

  /** Creates a pool whose {@link #awaitIdle} runs {@code onIdle}. */
  public PublishedCountingPool(
      int core,
      int max,
      Duration keepAlive,
      BlockingQueue<Runnable> queue,
      ThreadFactory threadFactory,
      @Nullable Runnable onIdle) {
    this.core = core;
    this.max = max;
    this.keepAliveNanos = NANOSECONDS.convert(keepAlive);
    this.queue = queue;
    this.threadFactory = threadFactory;
    this.onIdle = onIdle;
  }

  @Override
  public void execute(Runnable task) {
    requireNonNull(task, "task");
    if (shutDown) {
      return; // CNT-07
    }
    pendingCount.incrementAndGet(); // CNT-08
    if (workers.size() < core) {
      addWorker(task); // CNT-05
      return;
    }
    if (queue.offer(task)) {
      return; // CNT-09
    }
    if (workers.size() < max) {
      addWorker(task); // CNT-05
      return;
    }
    try {
      queue.put(task); // CNT-11
    } catch (InterruptedException e) {
      // CNT-10
    }
  }

  private void addWorker(@Nullable Runnable firstTask) {
    Worker worker = new Worker(firstTask);
    worker.thread.start(); // CNT-06
    workers.add(worker);
  }

  private @Nullable Runnable getTask() {
    if (isDrained()) { // CNT-13
      return null;
    }
    takeLock.lock(); // CNT-04
    try {
      return workers.size() > core ? queue.poll(keepAliveNanos, NANOSECONDS) : queue.take();
    } catch (InterruptedException e) {
      return null; // CNT-15
    } finally {
      takeLock.unlock();
    }
  }

  private void recordTaskCompletion() {
    if (pendingCount.decrementAndGet() == 0) {
      synchronized (idle) {
        idle.notify(); // CNT-16
      }
    }
  }

  /** Waits until no task is pending, and runs the completion callback at each wake-up. */
  public void awaitIdle() throws InterruptedException {
    synchronized (idle) {
      while (pendingCount.get() > 0) {
        idle.wait();
        if (onIdle != null) {
          onIdle.run();
        }
      }
    }
  }

  @Override
  public void shutdown() {
    shutDown = true;
    interruptWorkersIfDrained();
  }

  @Override
  public List<Runnable> shutdownNow() {
    shutDown = true;
    interruptWorkers();
    return List.of(); // CNT-12
  }

  private void interruptWorkersIfDrained() {
    if (isDrained()) {
      interruptWorkers();
    }
  }

  private void interruptWorkers() {
    for (Worker worker : workers) {
      worker.thread.interrupt();
    }
  }

  private boolean isDrained() {
    return shutDown && pendingCount.get() == 0;
  }

  @Override
  public boolean isShutdown() {
    return shutDown;
  }

  @Override
  public boolean isTerminated() {
    return isDrained() && workers.isEmpty();
  }

  /** Unsupported by the published pool, which has only {@link #awaitIdle}. */
  @Override
  public boolean awaitTermination(long timeout, TimeUnit unit) {
    throw new UnsupportedOperationException("awaitTermination");
  }

  /** Returns the size of the worker set. */
  public int getPoolSize() {
    return workers.size();
  }

  /** Returns the number of tasks in the queue. */
  public int getQueueSize() {
    return queue.size();
  }

  private final class Worker implements Runnable {
    private final @Nullable Runnable firstTask;
    private final Thread thread;

    Worker(@Nullable Runnable firstTask) {
      this.firstTask = firstTask;
      this.thread = threadFactory.newThread(this);
    }

    @Override
    public void run() {
      boolean needsReplacement = false;
      try {
        for (Runnable task = firstTask != null ? firstTask : getTask();
            task != null;
            task = getTask()) {
          try {
            task.run();
          } catch (Exception failure) { // CNT-14
            needsReplacement = true;
            throw failure;
          } finally {
            recordTaskCompletion();
          }
        }
      } finally {
        workers.remove(this); // CNT-03
        if (needsReplacement) {
          addWorker(null);
        }
        interruptWorkersIfDrained();
      }
    }
  }
}
