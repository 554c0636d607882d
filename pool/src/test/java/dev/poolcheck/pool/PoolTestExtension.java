package dev.poolcheck.pool;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadFactory;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Builds a test's pools, and fails the test if a thread leaks or an uncaught exception is not
 * consumed.
 */
final class PoolTestExtension implements AfterEachCallback, ThreadFactory {
  static final Runnable NO_OP = () -> {};

  final List<Thread> threads = new CopyOnWriteArrayList<>();
  final BlockingQueue<Throwable> uncaughtExceptions = new LinkedBlockingQueue<>();
  private final List<WorkerPool> pools = new ArrayList<>();
  private final CountDownLatch releaseLatch = new CountDownLatch(1);
  private final Semaphore blockedTasks = new Semaphore(0);

  /** Polls until {@code condition} is true. Relies on the test's timeout if it never is. */
  static void waitUntil(BooleanSupplier condition) throws InterruptedException {
    while (!condition.getAsBoolean()) {
      Thread.sleep(1);
    }
  }

  @Override
  public Thread newThread(Runnable body) {
    Thread thread = new Thread(body);
    thread.setDaemon(true);
    thread.setUncaughtExceptionHandler((failedThread, failure) -> uncaughtExceptions.add(failure));
    threads.add(thread);
    return thread;
  }

  WorkerPoolBuilder newBuilder(int core, int max) {
    return WorkerPool.builder().coreSize(core).maxSize(max).threadFactory(this);
  }

  WorkerPool build(WorkerPoolBuilder builder) {
    WorkerPool pool = builder.build();
    pools.add(pool);
    return pool;
  }

  /** Runs {@code call} on a new thread, and returns once that thread is WAITING or has finished. */
  <T> Future<T> callInBackground(Callable<T> call) throws InterruptedException {
    FutureTask<T> result = new FutureTask<>(call);
    Thread thread = newThread(result);
    thread.start();
    waitUntil(() -> result.isDone() || thread.getState() == Thread.State.WAITING);
    return result;
  }

  /** Blocks until {@link #releaseTasks}. Returns true if interrupted first. */
  boolean blockUntilReleased() {
    blockedTasks.release();
    try {
      releaseLatch.await();
      return false;
    } catch (InterruptedException interrupt) {
      return true;
    }
  }

  void awaitBlockedTasks(int taskCount) throws InterruptedException {
    blockedTasks.acquire(taskCount);
  }

  /** Submits a blocking task to {@code pool}, and waits until it has started. */
  void occupyWorker(WorkerPool pool) throws InterruptedException {
    pool.execute(this::blockUntilReleased);
    awaitBlockedTasks(1);
  }

  /** Like {@link #occupyWorker}, but returns a future of whether the task was interrupted. */
  Future<Boolean> submitBlockingTask(WorkerPool pool) throws InterruptedException {
    Future<Boolean> interrupted = pool.submit(this::blockUntilReleased);
    awaitBlockedTasks(1);
    return interrupted;
  }

  void releaseTasks() {
    releaseLatch.countDown();
  }

  void awaitAllParked() throws InterruptedException {
    waitUntil(() -> threads.stream().allMatch(thread -> thread.getState() == Thread.State.WAITING));
  }

  @Override
  public void afterEach(ExtensionContext context) throws InterruptedException {
    releaseTasks();
    for (WorkerPool pool : pools) {
      pool.shutdownNow();
      assertThat(pool.awaitTermination(30_000, MILLISECONDS)).as("%s terminates", pool).isTrue();
    }
    for (Thread thread : threads) {
      thread.join(30_000);
      assertThat(thread.isAlive()).as("%s leaked", thread).isFalse();
    }
    assertThat(uncaughtExceptions).isEmpty();
  }
}
