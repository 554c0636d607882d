package dev.poolcheck.flaws.published.pill;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.AbstractExecutorService;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * The poison-pill pool as published; a comment marks each flaw with its id. The design cannot await
 * termination, and {@link #isShutdown} and {@link #isTerminated} only read its fields.
 */
public final class PublishedPillPool extends AbstractExecutorService {
  private static final ThreadFactory DEFAULT_THREAD_FACTORY = new NumberedThreadFactory();

  private final int core;
  private final int max;
  private final long keepAliveNanos;
  private final BlockingQueue<Runnable> queue;
  private final PillQueue pillQueue;
  private final ThreadFactory threadFactory;
  private final RejectionPolicy rejectionPolicy;
  private final AtomicBoolean shutDown = new AtomicBoolean();
  private final Object monitor = new Object();

  @GuardedBy("monitor")
  private final Map<Worker, Thread> workers = new LinkedHashMap<>();

  @GuardedBy("monitor")
  private int workerCount;

  /** Creates a pool with a {@link NumberedThreadFactory} and {@link RejectionPolicy#THROW}. */
  public PublishedPillPool(int core, int max, Duration keepAlive, BlockingQueue<Runnable> queue) {
    this(core, max, keepAlive, queue, DEFAULT_THREAD_FACTORY, RejectionPolicy.THROW);
  }

  /** Creates a pool with {@link RejectionPolicy#THROW}. */
  public PublishedPillPool(
      int core,
      int max,
      Duration keepAlive,
      BlockingQueue<Runnable> queue,
      ThreadFactory threadFactory) {
    this(core, max, keepAlive, queue, threadFactory, RejectionPolicy.THROW);
  }

  /** Creates a pool with a {@link NumberedThreadFactory}. */
  public PublishedPillPool(
      int core,
      int max,
      Duration keepAlive,
      BlockingQueue<Runnable> queue,
      RejectionPolicy rejectionPolicy) {
    this(core, max, keepAlive, queue, DEFAULT_THREAD_FACTORY, rejectionPolicy);
  }

  /** Creates a pool. It starts no thread before the first task. */
  public PublishedPillPool(
      int core,
      int max,
      Duration keepAlive,
      BlockingQueue<Runnable> queue,
      ThreadFactory threadFactory,
      RejectionPolicy rejectionPolicy) {
    this.core = core;
    this.max = max;
    this.keepAliveNanos = keepAlive.toNanos();
    this.queue = queue;
    this.pillQueue = new PillQueue(queue);
    this.threadFactory = threadFactory;
    this.rejectionPolicy = rejectionPolicy;
  }

  @Override
  public void execute(Runnable task) {
    boolean accepted =
        !isShutdown() // PILL-08
            && (tryStartWorker(core, /* temporary= */ false, task)
                || queue.offer(task) // PILL-17
                || tryStartWorker(max, /* temporary= */ true, task));
    if (!accepted) {
      rejectionPolicy.reject(task, this);
    }
  }

  private boolean tryStartWorker(int maxWorkerCount, boolean temporary, Runnable task) {
    synchronized (monitor) {
      if (workerCount >= maxWorkerCount) {
        return false;
      }
      Worker worker = new Worker(this, temporary, task);
      Thread thread = threadFactory.newThread(worker);
      workers.put(worker, thread);
      thread.start();
      workerCount++;
      return true;
    }
  }

  @Override
  public void shutdown() {
    if (shutDown.compareAndSet(false, true)) {
      enqueuePill();
    }
  }

  @Override
  public List<Runnable> shutdownNow() {
    List<Runnable> drainedTasks = new ArrayList<>();
    if (shutDown.compareAndSet(false, true)) { // PILL-14
      synchronized (monitor) {
        workers.values().forEach(Thread::interrupt);
      }
      queue.drainTo(drainedTasks); // PILL-21
      enqueuePill();
    }
    return drainedTasks;
  }

  @Override
  public boolean isShutdown() {
    return shutDown.get();
  }

  @Override
  public boolean isTerminated() {
    synchronized (monitor) {
      return isShutdown() && workers.isEmpty();
    }
  }

  @Override
  public boolean awaitTermination(long timeout, TimeUnit unit) {
    throw new UnsupportedOperationException("awaitTermination");
  }

  /** Returns {@code workerCount}, which can differ from the number of live workers. */
  public int getPoolSize() {
    synchronized (monitor) {
      return workerCount;
    }
  }

  /** Returns the size of the queue, including the pill. */
  public int getQueueSize() {
    return queue.size(); // PILL-16
  }

  /** Removes and returns the head of the queue, or null if it is empty. */
  public @Nullable Runnable discardOldest() {
    return queue.poll(); // PILL-15
  }

  @Nullable Runnable takeTask(boolean timed) throws InterruptedException {
    return pillQueue.take(timed, keepAliveNanos);
  }

  void reenqueuePill() {
    synchronized (monitor) {
      if (workerCount > 0) {
        enqueuePill();
      }
    }
  }

  private void enqueuePill() {
    synchronized (monitor) {
      pillQueue.enqueuePill(); // PILL-07
      workerCount--; // PILL-10
    }
  }

  void removeWorker(Worker worker) {
    synchronized (monitor) {
      workers.remove(worker); // PILL-09
    }
  }
}
