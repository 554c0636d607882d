package dev.poolcheck.pool.counting;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.AbstractExecutorService;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * A pool that counts its pending tasks, and blocks the submitter when it is saturated.
 *
 * <p>A task starts a new worker if the pool size is below {@code core}. Otherwise it is queued; if
 * the queue is full, it starts a new worker up to {@code max}; otherwise the submitter blocks. If
 * the task needs a thread and none can be started, {@code execute} throws and the task does not
 * run.
 *
 * <p>The state only advances:
 *
 * <ul>
 *   <li><i>Running.</i>
 *   <li><i>Shut down:</i> the pending count is closed. When it reaches 0, the workers are stopped.
 *   <li><i>Stopped</i>, after {@link #shutdownNow} only: no worker may be added.
 *   <li><i>Terminated:</i> the pending count is closed and 0, and the last worker has exited.
 * </ul>
 *
 * <p>A worker is added only for a task that is included in the pending count, so the pool cannot
 * terminate while a worker is being added.
 */
public final class CountingPool extends AbstractExecutorService {
  private final int core;
  private final int max;
  private final long keepAliveNanos;
  private final BlockingQueue<Runnable> queue;
  private final ThreadFactory threadFactory;
  private final Runnable onIdle;

  private final PendingTasks pending = new PendingTasks();
  private final WorkerSet<Worker> workers = new WorkerSet<>();
  private final CountDownLatch terminated = new CountDownLatch(1);

  /** Creates a pool size check atomic with its update. Never held while a task runs. */
  private final Lock sizeLock = new ReentrantLock();

  @GuardedBy("sizeLock")
  private boolean stopped;

  /** Creates a pool with no completion callback. */
  public CountingPool(
      int core,
      int max,
      Duration keepAlive,
      BlockingQueue<Runnable> queue,
      ThreadFactory threadFactory) {
    this(core, max, keepAlive, queue, threadFactory, null);
  }

  /**
   * Creates a pool. It starts no thread before the first task.
   *
   * @param queue an empty queue with a capacity of at least 1, used only by this pool
   * @param onIdle the completion callback, which {@link #awaitIdle} runs
   */
  public CountingPool(
      int core,
      int max,
      Duration keepAlive,
      BlockingQueue<Runnable> queue,
      ThreadFactory threadFactory,
      @Nullable Runnable onIdle) {
    if (core < 0 || max < 1 || core > max) {
      throw new IllegalArgumentException(
          "core must be between 0 and max, and max at least 1: core=" + core + ", max=" + max);
    }
    if (keepAlive.isNegative()) {
      throw new IllegalArgumentException("keepAlive must not be negative: keepAlive=" + keepAlive);
    }
    // shutdownNow unblocks submitters by freeing capacity, which a SynchronousQueue lacks.
    if (!queue.isEmpty() || queue.remainingCapacity() == 0) {
      throw new IllegalArgumentException("queue must be empty and have a capacity of at least 1");
    }
    this.core = core;
    this.max = max;
    this.keepAliveNanos = NANOSECONDS.convert(keepAlive);
    this.queue = queue;
    this.threadFactory = requireNonNull(threadFactory, "threads");
    this.onIdle = onIdle == null ? () -> {} : onIdle;
  }

  /**
   * Accepts a task, blocking while the pool is saturated.
   *
   * @throws RejectedExecutionException if the pool is shut down, the thread factory returns null,
   *     the caller is interrupted while it waits, or a worker thread of this pool would block
   */
  @Override
  public void execute(Runnable task) {
    requireNonNull(task, "task");
    if (!pending.tryIncrement()) {
      throw createShutdownException();
    }
    try {
      dispatchTask(task);
    } catch (Throwable dispatchFailure) {
      releaseTasks(1);
      throw dispatchFailure;
    }
  }

  private void dispatchTask(Runnable task) {
    if (workers.size() < core && addWorker(task, core)) {
      return;
    }
    if (!queue.offer(task)) {
      if (workers.size() < max && addWorker(task, max)) {
        return;
      }
      putBlocking(task);
    }
    sizeLock.lock();
    try {
      if (stopped) {
        // Removing the task also frees capacity for the next blocked submitter.
        if (queue.remove(task)) {
          throw createShutdownException();
        }
        return;
      }
      // With core=0 there may be no worker to dequeue the task.
      if (workers.isEmpty() && queue.remove(task)) {
        new Worker(task).start();
      }
    } finally {
      sizeLock.unlock();
    }
  }

  private void putBlocking(Runnable task) {
    if (isWorkerThread()) {
      throw new RejectedExecutionException(
          "the pool is full, and a worker thread must not block on its own pool");
    }
    try {
      queue.put(task);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new RejectedExecutionException("interrupted while waiting for queue capacity", e);
    }
  }

  private boolean addWorker(Runnable firstTask, int maxWorkerCount) {
    sizeLock.lock();
    try {
      if (stopped) {
        throw createShutdownException();
      }
      // Recheck: another submitter may have added a worker since the caller's check.
      if (workers.size() >= maxWorkerCount) {
        return false;
      }
      new Worker(firstTask).start();
      return true;
    } finally {
      sizeLock.unlock();
    }
  }

  /** Rejects new tasks. Pending tasks still run, including those of blocked submitters. */
  @Override
  public void shutdown() {
    pending.close();
    stopWorkersIfDrained();
  }

  @Override
  public List<Runnable> shutdownNow() {
    pending.close();
    sizeLock.lock();
    try {
      stopped = true;
    } finally {
      sizeLock.unlock();
    }
    workers.forEach(Worker::requestStop);
    List<Runnable> drainedTasks = new ArrayList<>();
    queue.drainTo(drainedTasks);
    releaseTasks(drainedTasks.size());
    return drainedTasks;
  }

  @Override
  public boolean isShutdown() {
    return pending.isClosed();
  }

  @Override
  public boolean isTerminated() {
    return terminated.getCount() == 0;
  }

  @Override
  public boolean awaitTermination(long timeout, TimeUnit unit) throws InterruptedException {
    return terminated.await(timeout, unit);
  }

  /**
   * Waits until no task is pending, then runs the completion callback once, on the calling thread.
   *
   * @throws IllegalStateException if called on one of the pool's worker threads, which would
   *     deadlock
   */
  public void awaitIdle() throws InterruptedException {
    if (isWorkerThread()) {
      throw new IllegalStateException(
          "awaitIdle must not be called on a worker thread of this pool");
    }
    pending.awaitZero();
    onIdle.run();
  }

  /** Returns the number of workers, active or idle. */
  public int getPoolSize() {
    return workers.size();
  }

  /** Returns the number of tasks in the queue. */
  public int getQueueSize() {
    return queue.size();
  }

  private void releaseTasks(int taskCount) {
    pending.decrementBy(taskCount);
    stopWorkersIfDrained();
  }

  private void stopWorkersIfDrained() {
    if (pending.isDrained()) {
      workers.forEach(Worker::requestStop);
      tryTerminate();
    }
  }

  private void tryTerminate() {
    if (pending.isDrained() && workers.isEmpty()) {
      terminated.countDown();
    }
  }

  private boolean isWorkerThread() {
    for (Worker worker : workers) {
      if (worker.thread == Thread.currentThread()) {
        return true;
      }
    }
    return false;
  }

  private static RejectedExecutionException createShutdownException() {
    return new RejectedExecutionException("the pool is shut down");
  }

  private final class Worker implements Runnable {
    private final Thread thread;
    private @Nullable Runnable firstTask;

    /** The stop request. An interrupt only wakes the worker, because a task can clear it. */
    private volatile boolean stopRequested;

    Worker(@Nullable Runnable firstTask) {
      this.firstTask = firstTask;
      Thread newThread = threadFactory.newThread(this);
      if (newThread == null) {
        throw new RejectedExecutionException("the thread factory returned null");
      }
      this.thread = newThread;
    }

    /** The caller must hold {@link #sizeLock}. */
    void start() {
      // Register before starting, so that a shutdown cannot miss a running thread.
      workers.add(this);
      try {
        thread.start();
      } catch (Throwable startFailure) {
        workers.remove(this);
        throw startFailure;
      }
    }

    void requestStop() {
      stopRequested = true;
      thread.interrupt();
    }

    @Override
    public void run() {
      try {
        runFirstTask();
        runQueuedTasks();
      } finally {
        workers.remove(this);
        tryTerminate();
      }
    }

    private void runFirstTask() {
      if (firstTask != null) {
        Runnable task = firstTask;
        firstTask = null;
        runTask(task);
      }
    }

    private void runQueuedTasks() {
      while (!stopRequested) {
        try {
          Runnable task = getTask();
          if (task != null) {
            runTask(task);
          } else if (tryRetire()) {
            return;
          }
        } catch (InterruptedException e) {
          // Only a wake-up: stopRequested determines whether the worker exits.
        }
      }
    }

    /** Returns null if the pool size was above {@code core} and the keep-alive time elapsed. */
    private @Nullable Runnable getTask() throws InterruptedException {
      return workers.size() > core ? queue.poll(keepAliveNanos, NANOSECONDS) : queue.take();
    }

    /** Rechecks the size and deregisters atomically: the size that getTask read is stale. */
    private boolean tryRetire() {
      sizeLock.lock();
      try {
        return workers.size() > core && queue.isEmpty() && workers.remove(this);
      } finally {
        sizeLock.unlock();
      }
    }

    private void runTask(Runnable task) {
      try {
        task.run();
      } catch (Throwable failure) {
        if (tryStartReplacement()) {
          throw failure;
        }
        reportUncaught(failure);
      } finally {
        Thread.interrupted(); // Do not leak the interrupt status to the next task.
        releaseTasks(1);
      }
    }

    /**
     * Replaces this worker. Returns false if the replacement fails to start, so this worker must
     * continue.
     */
    private boolean tryStartReplacement() {
      sizeLock.lock();
      try {
        if (stopped) {
          return true;
        }
        workers.remove(this);
        try {
          new Worker(null).start();
          return true;
        } catch (Throwable startFailure) {
          workers.add(this);
          return false;
        }
      } finally {
        sizeLock.unlock();
      }
    }

    private void reportUncaught(Throwable failure) {
      try {
        thread.getUncaughtExceptionHandler().uncaughtException(thread, failure);
      } catch (Throwable ignored) {
        // The JVM also ignores exceptions thrown by the handler.
      }
    }
  }
}
