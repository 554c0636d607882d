package dev.poolcheck.pool.pill;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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
 * A thread pool that shuts down by enqueueing a poison pill. The worker that dequeues the pill
 * exits, and enqueues it again for the next worker.
 *
 * <p>A task starts a new core worker, else is queued, else starts a new temporary worker, else goes
 * to the rejection policy. Core workers run until shutdown; temporary workers exit after the
 * keep-alive time without a task. A task's exception goes to the thread's uncaught-exception
 * handler and the worker continues, so workers are never replaced.
 *
 * <p>The state only advances: RUNNING, SHUT_DOWN, STOPPED. The pool is terminated once it is not
 * RUNNING and has no worker. Two invariants hold under {@code stateLock}: tasks are enqueued only
 * in RUNNING, so none is behind the pill; and if a task is queued, there is a worker. Lock order:
 * {@code stateLock}, then the lock of the {@link PillQueue}.
 */
public final class PillPool extends AbstractExecutorService {
  private enum State {
    RUNNING,
    SHUT_DOWN,
    STOPPED
  }

  private static final ThreadFactory DEFAULT_THREAD_FACTORY = new NumberedThreadFactory();

  private final int core;
  private final int max;
  private final long keepAliveNanos;
  private final PillQueue queue;
  private final ThreadFactory threadFactory;
  private final RejectionPolicy rejectionPolicy;
  private final CountDownLatch terminated = new CountDownLatch(1);
  private final Lock stateLock = new ReentrantLock();

  @GuardedBy("stateLock")
  private final Map<Worker, Thread> workers = new LinkedHashMap<>();

  /** Written under {@code stateLock}, and read with or without it. */
  private volatile State state = State.RUNNING;

  /** Creates a pool with a {@link NumberedThreadFactory} and {@link RejectionPolicy#THROW}. */
  public PillPool(int core, int max, Duration keepAlive, BlockingQueue<Runnable> queue) {
    this(core, max, keepAlive, queue, DEFAULT_THREAD_FACTORY, RejectionPolicy.THROW);
  }

  /** Creates a pool with {@link RejectionPolicy#THROW}. */
  public PillPool(
      int core,
      int max,
      Duration keepAlive,
      BlockingQueue<Runnable> queue,
      ThreadFactory threadFactory) {
    this(core, max, keepAlive, queue, threadFactory, RejectionPolicy.THROW);
  }

  /** Creates a pool with a {@link NumberedThreadFactory}. */
  public PillPool(
      int core,
      int max,
      Duration keepAlive,
      BlockingQueue<Runnable> queue,
      RejectionPolicy rejectionPolicy) {
    this(core, max, keepAlive, queue, DEFAULT_THREAD_FACTORY, rejectionPolicy);
  }

  /**
   * Creates a pool. It starts no thread before the first task.
   *
   * @param queue an empty FIFO queue with a capacity of at least 1, used only by this pool
   * @throws IllegalArgumentException if {@code core}, {@code max}, {@code keepAlive} or {@code
   *     queue} is invalid
   */
  public PillPool(
      int core,
      int max,
      Duration keepAlive,
      BlockingQueue<Runnable> queue,
      ThreadFactory threadFactory,
      RejectionPolicy rejectionPolicy) {
    if (core < 0 || max < 1 || core > max) {
      throw new IllegalArgumentException(
          "core must be between 0 and max, and max at least 1: core=" + core + ", max=" + max);
    }
    if (keepAlive.isNegative()) {
      throw new IllegalArgumentException("keepAlive must not be negative: keepAlive=" + keepAlive);
    }
    this.core = core;
    this.max = max;
    this.keepAliveNanos = TimeUnit.NANOSECONDS.convert(keepAlive);
    this.queue = new PillQueue(queue);
    this.threadFactory = Objects.requireNonNull(threadFactory, "threads");
    this.rejectionPolicy = Objects.requireNonNull(rejectionPolicy, "rejection");
  }

  /**
   * Accepts {@code task}, or passes it to the rejection policy. An exception from the thread
   * factory or {@code Thread.start} propagates, and leaves the pool unchanged.
   *
   * @throws RejectedExecutionException if the policy throws it, or if the task needs a new thread
   *     and the factory returns null
   */
  @Override
  public void execute(Runnable task) {
    Objects.requireNonNull(task, "task");
    if (!trySubmit(task)) {
      rejectionPolicy.reject(task, this);
    }
  }

  private boolean trySubmit(Runnable task) {
    stateLock.lock();
    try {
      if (state != State.RUNNING) {
        return false;
      }
      int size = getPoolSize();
      if (size >= Math.max(core, 1) && queue.offer(task)) {
        return true;
      }
      if (size == max) {
        return false;
      }
      startWorker(new Worker(this, /* temporary= */ size >= core, task));
      return true;
    } finally {
      stateLock.unlock();
    }
  }

  @GuardedBy("stateLock")
  private void startWorker(Worker worker) {
    Thread thread = threadFactory.newThread(worker);
    if (thread == null) {
      throw new RejectedExecutionException("The thread factory returned null");
    }
    // A failed start needs no rollback, and the worker cannot deregister while stateLock is held.
    thread.start();
    workers.put(worker, thread);
  }

  /** Rejects new tasks. The workers exit after running the queued tasks. */
  @Override
  public void shutdown() {
    stateLock.lock();
    try {
      if (state != State.RUNNING) {
        return;
      }
      state = State.SHUT_DOWN;
      tryTerminate();
    } finally {
      stateLock.unlock();
    }
    enqueuePill();
  }

  /** Rejects new tasks, interrupts the workers and returns the queued tasks. */
  @Override
  public List<Runnable> shutdownNow() {
    List<Runnable> drainedTasks;
    stateLock.lock();
    try {
      state = State.STOPPED;
      drainedTasks = queue.drainTasks();
      workers.values().forEach(Thread::interrupt);
      tryTerminate();
    } finally {
      stateLock.unlock();
    }
    enqueuePill();
    return drainedTasks;
  }

  @Override
  public boolean isShutdown() {
    return state != State.RUNNING;
  }

  @Override
  public boolean isTerminated() {
    return terminated.getCount() == 0;
  }

  @Override
  public boolean awaitTermination(long timeout, TimeUnit unit) throws InterruptedException {
    return terminated.await(timeout, unit);
  }

  /** Returns the number of workers. */
  public int getPoolSize() {
    stateLock.lock();
    try {
      return workers.size();
    } finally {
      stateLock.unlock();
    }
  }

  /** Returns the number of queued tasks, excluding the pill. Takes linear time. */
  public int getQueueSize() {
    return queue.countTasks();
  }

  /**
   * Removes and returns the oldest queued task, or null if there is none or the pool is shut down.
   */
  public @Nullable Runnable discardOldest() {
    // After shutdown the head of the queue may be the pill.
    stateLock.lock();
    try {
      return state == State.RUNNING ? queue.poll() : null;
    } finally {
      stateLock.unlock();
    }
  }

  boolean isStopped() {
    return state == State.STOPPED;
  }

  @Nullable Runnable takeTask(boolean timed) throws InterruptedException {
    return queue.take(timed, keepAliveNanos);
  }

  void enqueuePill() {
    if (getPoolSize() > 0) {
      queue.enqueuePill();
    }
  }

  /** Removes a timed-out {@code worker} and returns true, unless the queue is non-empty. */
  boolean tryRetire(Worker worker) {
    stateLock.lock();
    try {
      if (!queue.isEmpty()) {
        return false;
      }
      removeWorker(worker);
      return true;
    } finally {
      stateLock.unlock();
    }
  }

  /** Deregisters {@code worker} and tries to terminate the pool. Idempotent. */
  void removeWorker(Worker worker) {
    stateLock.lock();
    try {
      workers.remove(worker);
      tryTerminate();
    } finally {
      stateLock.unlock();
    }
  }

  @GuardedBy("stateLock")
  private void tryTerminate() {
    if (state != State.RUNNING && workers.isEmpty()) {
      terminated.countDown();
    }
  }
}
