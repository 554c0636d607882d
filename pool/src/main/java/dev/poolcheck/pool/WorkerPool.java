package dev.poolcheck.pool;

import static java.util.Objects.requireNonNull;

import dev.poolcheck.pool.internal.TaskQueue;
import dev.poolcheck.pool.internal.Timeouts;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.AbstractExecutorService;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.RunnableFuture;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/**
 * A general-purpose thread pool.
 *
 * <pre>{@code
 * ExecutorService pool = WorkerPool.builder().coreSize(4).maxSize(4).build();
 * }</pre>
 *
 * <p>A submitted task starts a new worker if the pool is below its core size. Otherwise it is
 * queued; if the queue is full, it starts a new worker up to the max size; otherwise the {@link
 * WhenFull} policy applies. The pool advances through the {@link RunState}s in order.
 *
 * <p>No lock covers both the queue and the {@code ControlWord}. Instead, a thread that writes one
 * then reads the other, so at least one of two racing threads observes both writes:
 *
 * <ul>
 *   <li>A submitter enqueues its task, then rechecks the run state and the worker count.
 *   <li>A thread that decrements the worker count or shuts the pool down then checks for queued
 *       tasks that have no worker, and tries to terminate the pool.
 * </ul>
 */
public final class WorkerPool extends AbstractExecutorService {
  private final ControlWord control = new ControlWord();
  private final WorkerRegistry registry = new WorkerRegistry(control);
  private final EventCount capacityEvent = new EventCount();
  private final AtomicLong rejectedCount = new AtomicLong();
  private final Lock drainLock = new ReentrantLock();
  private final TaskQueue queue;
  private final SizingPolicy sizing;
  private final TaskCounters counters;
  private final TerminationCoordinator termination;
  private final WorkerLauncher launcher;
  private final TaskDispatcher dispatcher;
  private final RejectionHandler rejectionHandler;

  WorkerPool(
      TaskQueue queue,
      SizingPolicy sizing,
      ThreadFactory threadFactory,
      WhenFull whenFull,
      TaskRunner runner,
      TaskCounters counters,
      Runnable onTermination) {
    this.queue = queue;
    this.sizing = sizing;
    this.counters = counters;
    termination = new TerminationCoordinator(control, queue, onTermination);
    WorkerLoop workerLoop =
        new WorkerLoop(control, queue, registry, sizing, counters, capacityEvent, runner);
    launcher =
        new WorkerLauncher(
            control, queue, registry, sizing, counters, termination, workerLoop, threadFactory);
    dispatcher =
        new TaskDispatcher(control, queue, sizing, counters, launcher, termination, capacityEvent);
    rejectionHandler = new RejectionHandler(whenFull, dispatcher, registry, capacityEvent);
  }

  public static WorkerPoolBuilder builder() {
    return new WorkerPoolBuilder();
  }

  @Override
  public void execute(Runnable task) {
    requireNonNull(task, "task");
    try {
      if (!dispatcher.trySubmit(task)) {
        rejectionHandler.applyPolicy(task);
      }
    } catch (RejectedExecutionException rejection) {
      rejectedCount.incrementAndGet();
      throw rejection;
    }
  }

  @Override
  protected <T> RunnableFuture<T> newTaskFor(Callable<T> task) {
    return new SpinningFuture<>(task);
  }

  @Override
  protected <T> RunnableFuture<T> newTaskFor(Runnable task, T result) {
    return new SpinningFuture<>(task, result);
  }

  @Override
  public <T> T invokeAny(Collection<? extends Callable<T>> tasks)
      throws InterruptedException, ExecutionException {
    try {
      return new InvokeAnyCall<T>(tasks).awaitFirstResult(this, Timeouts.INFINITE);
    } catch (TimeoutException impossible) {
      throw new AssertionError(impossible);
    }
  }

  @Override
  public <T> T invokeAny(Collection<? extends Callable<T>> tasks, long timeout, TimeUnit unit)
      throws InterruptedException, ExecutionException, TimeoutException {
    return new InvokeAnyCall<T>(tasks).awaitFirstResult(this, unit.toNanos(timeout));
  }

  @Override
  public void shutdown() {
    control.advanceRunState(RunState.SHUTDOWN);
    propagateStateChange();
    termination.tryTerminate();
  }

  /** Returns the queued tasks in queue order. Their futures stay incomplete: run or cancel them. */
  @Override
  public List<Runnable> shutdownNow() {
    List<Runnable> drainedTasks = new ArrayList<>();
    // The lock makes one of two concurrent calls return all the tasks.
    drainLock.lock();
    try {
      control.advanceRunState(RunState.STOP);
      registry.interruptAllWorkers();
      for (Runnable task = queue.poll(); task != null; task = queue.poll()) {
        drainedTasks.add(task);
      }
    } finally {
      drainLock.unlock();
    }
    capacityEvent.signalAll();
    counters.recordRemovals(drainedTasks.size());
    termination.tryTerminate();
    return drainedTasks;
  }

  @Override
  public boolean isShutdown() {
    return !control.isRunning();
  }

  @Override
  public boolean isTerminated() {
    return termination.isTerminated();
  }

  @Override
  public boolean awaitTermination(long timeout, TimeUnit unit) throws InterruptedException {
    return termination.awaitTermination(unit.toNanos(timeout));
  }

  /**
   * Waits until no accepted task is queued or running.
   *
   * @throws IllegalStateException if called on one of the pool's worker threads, which would
   *     deadlock
   */
  public void awaitIdle() throws InterruptedException {
    awaitIdle(Timeouts.INFINITE, TimeUnit.NANOSECONDS);
  }

  /** Like {@link #awaitIdle()}, but returns false if {@code timeout} elapses first. */
  public boolean awaitIdle(long timeout, TimeUnit unit) throws InterruptedException {
    if (registry.findCurrentWorker() != null) {
      throw new IllegalStateException(
          "awaitIdle must not be called on a worker thread of this pool");
    }
    return counters.awaitIdle(unit.toNanos(timeout));
  }

  /** Starts workers up to the core size, and returns the number started. */
  public int prestart() {
    int startedCount = 0;
    while (startedCount < sizing.getCoreSize() && launcher.addWorker(null, sizing.getCoreSize())) {
      startedCount++;
    }
    return startedCount;
  }

  /**
   * Sets {@code coreSize} and {@code maxSize} atomically, and starts workers for queued tasks.
   * Workers above {@code maxSize} exit after their current task; those above {@code coreSize} exit
   * after the keep-alive time.
   *
   * @throws IllegalArgumentException for sizes that the builder would reject
   */
  public void resize(int coreSize, int maxSize) {
    sizing.resize(coreSize, maxSize);
    propagateStateChange();
  }

  public PoolStats stats() {
    int poolSize = registry.size();
    int queuedCount = queue.size();
    return new PoolStats(
        control.getRunState(),
        sizing.getCoreSize(),
        sizing.getMaxSize(),
        poolSize,
        registry.getLargestSize(),
        (int) Math.max(0, Math.min(poolSize, counters.getPendingCount() - queuedCount)),
        queuedCount,
        counters.getCompletedCount(),
        rejectedCount.get(),
        rejectionHandler.getDiscardedCount());
  }

  @Override
  public String toString() {
    return "WorkerPool " + stats();
  }

  /**
   * After a shutdown or resize: wakes idle workers and blocked submitters, and starts workers for
   * queued tasks.
   */
  private void propagateStateChange() {
    registry.interruptIdleWorkers();
    capacityEvent.signalAll();
    launcher.ensureWorkersForQueue();
  }
}
