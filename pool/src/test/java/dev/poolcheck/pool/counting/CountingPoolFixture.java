package dev.poolcheck.pool.counting;

import static java.util.concurrent.TimeUnit.DAYS;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Timeout;

/** A monitored pool with a queue capacity of 1. Each test must leave it able to terminate. */
@Timeout(60)
abstract class CountingPoolFixture {
  final CountDownLatch releaseLatch = new CountDownLatch(1);
  final AtomicInteger runCount = new AtomicInteger();
  final AtomicInteger interruptCount = new AtomicInteger();
  final AtomicInteger callbackCount = new AtomicInteger();
  final List<Thread> threads = new CopyOnWriteArrayList<>();
  final BlockingQueue<Throwable> uncaughtExceptions = new LinkedBlockingQueue<>();

  /** Each element replaces the default thread factory for one call. */
  final Queue<ThreadFactory> faultyFactories = new ConcurrentLinkedQueue<>();

  private final Semaphore putCalls = new Semaphore(0);

  CountingPool pool;

  void createPool(int core, int max) {
    createPool(core, max, Duration.ofDays(1));
  }

  void createPool(int core, int max, Duration keepAlive) {
    BlockingQueue<Runnable> queue =
        new ArrayBlockingQueue<>(1) {
          @Override
          public void put(Runnable task) throws InterruptedException {
            putCalls.release();
            super.put(task);
          }
        };
    pool =
        new CountingPool(
            core, max, keepAlive, queue, this::newThread, callbackCount::incrementAndGet);
  }

  /** Creates a pool with one blocked worker and one queued task, and returns that task. */
  Runnable createSaturatedPool() {
    createPool(1, 1);
    Runnable queued = this::incrementRunCount;
    pool.execute(this::blockUntilReleased);
    pool.execute(queued);
    return queued;
  }

  void incrementRunCount() {
    runCount.incrementAndGet();
  }

  /** Blocks on {@code releaseLatch}. Counts and swallows an interrupt. */
  void blockUntilReleased() {
    try {
      releaseLatch.await();
    } catch (InterruptedException e) {
      interruptCount.incrementAndGet();
    }
  }

  /** Submits a task on a new thread, and returns once that thread has called {@code put}. */
  Future<?> startBlockedSubmit() throws InterruptedException {
    FutureTask<?> submit = new FutureTask<>(() -> pool.execute(this::incrementRunCount), null);
    new Thread(submit).start();
    putCalls.acquire();
    return submit;
  }

  /** Runs {@code call} on a new thread, and returns once that thread is WAITING or has finished. */
  static <T> Future<T> callInBackground(Callable<T> call) throws InterruptedException {
    FutureTask<T> result = new FutureTask<>(call);
    Thread caller = new Thread(result);
    caller.start();
    while (caller.isAlive() && caller.getState() != Thread.State.WAITING) {
      Thread.sleep(1);
    }
    return result;
  }

  void shutdownAndJoin() throws InterruptedException {
    releaseLatch.countDown();
    pool.shutdown();
    assertThat(pool.awaitTermination(1, DAYS)).isTrue();
    for (Thread thread : threads) {
      thread.join();
    }
  }

  @AfterEach
  @Timeout(60)
  void assertCleanTermination() throws InterruptedException {
    if (pool != null) {
      shutdownAndJoin();
      assertThat(pool.getPoolSize()).isZero();
      assertThat(pool.getQueueSize()).isZero();
      assertThat(uncaughtExceptions).isEmpty();
    }
  }

  private Thread newThread(Runnable worker) {
    ThreadFactory fault = faultyFactories.poll();
    if (fault != null) {
      return fault.newThread(worker);
    }
    Thread thread = new Thread(worker);
    thread.setDaemon(true);
    thread.setUncaughtExceptionHandler((unused, failure) -> uncaughtExceptions.add(failure));
    threads.add(thread);
    return thread;
  }
}
