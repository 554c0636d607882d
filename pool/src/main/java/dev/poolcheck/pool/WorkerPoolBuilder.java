package dev.poolcheck.pool;

import static dev.poolcheck.pool.internal.TaskQueue.UNBOUNDED;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.Objects.requireNonNullElseGet;

import dev.poolcheck.pool.internal.BlockingTaskQueue;
import dev.poolcheck.pool.internal.DefaultTaskQueue;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Builds a {@link WorkerPool}. Every setting is optional, and {@link #build} validates them. */
public final class WorkerPoolBuilder {
  private @Nullable Integer coreSize;
  private @Nullable Integer maxSize;
  private @Nullable Integer queueCapacity;
  private @Nullable BlockingQueue<Runnable> queue;
  private Duration keepAlive = Duration.ofMinutes(1);
  private boolean coreTimesOut;
  private boolean growFirst;
  private boolean prestart;
  private @Nullable ThreadFactory threadFactory;
  private WhenFull whenFull = WhenFull.THROW;
  private Consumer<Runnable> beforeTask = task -> {};
  private BiConsumer<Runnable, @Nullable Throwable> afterTask = (task, failure) -> {};
  private @Nullable Runnable onIdle;
  private Runnable onTermination = () -> {};

  WorkerPoolBuilder() {}

  /**
   * Sets the number of workers kept when idle. Default: the max size if set, else the processor
   * count.
   */
  public WorkerPoolBuilder coreSize(int workerCount) {
    coreSize = workerCount;
    return this;
  }

  /** Sets the maximum number of workers. Default: the core size, or 1 if that is 0. */
  public WorkerPoolBuilder maxSize(int workerCount) {
    maxSize = workerCount;
    return this;
  }

  /** Sets the maximum number of queued tasks. Default: unbounded. */
  public WorkerPoolBuilder queueCapacity(int taskCount) {
    queueCapacity = taskCount;
    return this;
  }

  /**
   * Uses {@code queue}, which must be empty and modified only by this pool. It may order tasks
   * arbitrarily, but must not delay them as a {@code DelayQueue} does.
   */
  public WorkerPoolBuilder queue(BlockingQueue<Runnable> queue) {
    this.queue = requireNonNull(queue, "queue");
    return this;
  }

  /** Sets the idle timeout of workers above the core size. Default: one minute. */
  public WorkerPoolBuilder keepAlive(Duration keepAlive) {
    this.keepAlive = requireNonNull(keepAlive, "keepAlive");
    return this;
  }

  /** Applies the keep-alive timeout to core workers too. */
  public WorkerPoolBuilder coreTimesOut() {
    coreTimesOut = true;
    return this;
  }

  /** Grows to the max size when no worker is idle, instead of only when the queue is full. */
  public WorkerPoolBuilder growFirst() {
    growFirst = true;
    return this;
  }

  /** Starts the core workers in {@link #build}, instead of one with each of the first tasks. */
  public WorkerPoolBuilder prestart() {
    prestart = true;
    return this;
  }

  /** Default: {@link Executors#defaultThreadFactory}. */
  public WorkerPoolBuilder threadFactory(ThreadFactory threadFactory) {
    this.threadFactory = requireNonNull(threadFactory, "threadFactory");
    return this;
  }

  /** Default: {@link WhenFull#THROW}. */
  public WorkerPoolBuilder whenFull(WhenFull policy) {
    whenFull = requireNonNull(policy, "whenFull");
    return this;
  }

  /** Runs {@code hook} on the worker before each task. If it throws, the task is discarded. */
  public WorkerPoolBuilder beforeTask(Consumer<Runnable> hook) {
    beforeTask = requireNonNull(hook, "beforeTask");
    return this;
  }

  /**
   * Runs {@code hook} on the worker after each task, with the task's exception or null. A future
   * captures its task's exception, so the argument is always null for {@code submit}.
   */
  public WorkerPoolBuilder afterTask(BiConsumer<Runnable, @Nullable Throwable> hook) {
    afterTask = requireNonNull(hook, "afterTask");
    return this;
  }

  /**
   * Runs {@code callback} each time the pool becomes idle after completing a task, on the thread
   * that detects it.
   */
  public WorkerPoolBuilder onIdle(Runnable callback) {
    onIdle = requireNonNull(callback, "onIdle");
    return this;
  }

  /** Runs {@code hook} once, after the last task and before the state becomes TERMINATED. */
  public WorkerPoolBuilder onTermination(Runnable hook) {
    onTermination = requireNonNull(hook, "onTermination");
    return this;
  }

  /**
   * Creates a running pool.
   *
   * @throws IllegalArgumentException if a setting is out of range or contradicts another
   */
  public WorkerPool build() {
    int capacity = resolveQueueCapacity();
    WorkerPool pool =
        new WorkerPool(
            queue != null ? new BlockingTaskQueue(queue) : new DefaultTaskQueue(capacity),
            createSizingPolicy(capacity != UNBOUNDED),
            requireNonNullElseGet(threadFactory, Executors::defaultThreadFactory),
            whenFull,
            new TaskRunner(beforeTask, afterTask),
            new TaskCounters(onIdle),
            onTermination);
    if (prestart) {
      pool.prestart();
    }
    return pool;
  }

  private int resolveQueueCapacity() {
    if (queue == null) {
      int capacity = requireNonNullElse(queueCapacity, UNBOUNDED);
      if (capacity < 1) {
        throw new IllegalArgumentException(
            "queueCapacity must be at least 1 (for direct handoff, pass a SynchronousQueue):"
                + " queueCapacity="
                + capacity);
      }
      return capacity;
    }
    checkArgument(queueCapacity == null, "Set queue or queueCapacity, not both");
    checkArgument(queue.isEmpty(), "queue must be empty");
    int capacity = queue.remainingCapacity();
    checkArgument(
        capacity > 0 || (whenFull != WhenFull.BLOCK && whenFull != WhenFull.DISCARD_OLDEST),
        "whenFull=BLOCK and whenFull=DISCARD_OLDEST require a queue capacity of at least 1");
    return capacity;
  }

  private SizingPolicy createSizingPolicy(boolean queueBounded) {
    if (keepAlive.isNegative()) {
      throw new IllegalArgumentException("keepAlive must not be negative: keepAlive=" + keepAlive);
    }
    checkArgument(
        !keepAlive.isZero() || !coreTimesOut, "coreTimesOut requires a positive keepAlive");
    int defaultCoreSize =
        maxSize != null ? Math.max(maxSize, 0) : Runtime.getRuntime().availableProcessors();
    int core = requireNonNullElse(coreSize, defaultCoreSize);
    int max = requireNonNullElse(maxSize, Math.max(core, 1));
    long keepAliveNanos = TimeUnit.NANOSECONDS.convert(keepAlive);
    return new SizingPolicy(core, max, growFirst, coreTimesOut, queueBounded, keepAliveNanos);
  }

  private static void checkArgument(boolean condition, String message) {
    if (!condition) {
      throw new IllegalArgumentException(message);
    }
  }
}
