package dev.poolcheck.flaws.published.pill;

import static java.util.concurrent.TimeUnit.DAYS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Tests the published pool on paths that cannot trigger its races. */
@Timeout(60)
class PublishedPillPoolTest {
  private static final Duration LONG_KEEP_ALIVE = Duration.ofDays(1);

  private final List<String> executedTasks = new CopyOnWriteArrayList<>();
  private final List<Thread> threads = new CopyOnWriteArrayList<>();
  private final Semaphore releasePermits = new Semaphore(0);
  private PublishedPillPool pool;

  @AfterEach
  void stopPool() throws InterruptedException {
    pool.shutdownNow();
    releaseTasksAndJoin();
  }

  @Test
  void executeFillsCoreThenQueueThenMaxThenRejects() {
    createPool(2, 3, LONG_KEEP_ALIVE, 1, RejectionPolicy.THROW);
    List<String> sizes = new ArrayList<>();
    for (int i = 0; i < 4; i++) {
      pool.execute(this::blockUntilReleased);
      sizes.add(pool.getPoolSize() + "+" + pool.getQueueSize());
    }
    assertThat(sizes).containsExactly("1+0", "2+0", "2+1", "3+1");
    assertThatThrownBy(() -> pool.execute(createTask("extra")))
        .isInstanceOf(RejectedExecutionException.class);
  }

  @Test
  void expiredTemporaryWorkerStaysInPoolSize() throws InterruptedException {
    createPool(1, 2, Duration.ofMillis(1), 1, RejectionPolicy.THROW);
    pool.execute(this::blockUntilReleased);
    pool.execute(createTask("queued"));
    pool.execute(createTask("first"));
    threads.get(1).join();
    assertThat(executedTasks).containsExactly("first", "queued");
    assertThat(pool.getPoolSize()).as("PILL-09").isEqualTo(2);
  }

  @Test
  void shutdownRunsQueuedTasksAndPillStopsAllWorkers() throws InterruptedException {
    createPool(2, 2, LONG_KEEP_ALIVE, 2, RejectionPolicy.THROW);
    pool.execute(this::blockUntilReleased);
    pool.execute(this::blockUntilReleased);
    pool.execute(createTask("queued"));
    pool.shutdown();
    assertThat(pool.getPoolSize()).as("PILL-10").isOne();
    assertThat(pool.getQueueSize()).as("PILL-16").isEqualTo(2);
    assertThat(pool.shutdownNow()).as("PILL-14").isEmpty();
    assertThat(pool.isTerminated()).isFalse();
    assertThatThrownBy(() -> pool.execute(createTask("late")))
        .isInstanceOf(RejectedExecutionException.class);
    releaseTasksAndJoin();
    assertThat(executedTasks).containsExactly("queued");
    assertThat(pool.isTerminated()).isTrue();
  }

  @Test
  void shutdownNowInterruptsTheRunningTask() {
    createPool(1, 1, LONG_KEEP_ALIVE, 1, RejectionPolicy.THROW);
    Future<?> running = pool.submit(() -> new CountDownLatch(1).await(1, DAYS));
    pool.shutdownNow();
    assertThatThrownBy(running::get).hasCauseInstanceOf(InterruptedException.class);
  }

  @Test
  void callerRunsExecutesTaskOnSubmittingThread() {
    createSaturatedPool(RejectionPolicy.CALLER_RUNS);
    assertThat(CompletableFuture.supplyAsync(Thread::currentThread, pool))
        .isCompletedWithValue(Thread.currentThread());
  }

  @Test
  void discardDropsTheNewTask() {
    Runnable queued = createSaturatedPool(RejectionPolicy.DISCARD);
    pool.execute(createTask("new"));
    assertThat(pool.shutdownNow()).containsExactly(queued);
  }

  @Test
  void discardOldestDropsTheQueuedTask() {
    createSaturatedPool(RejectionPolicy.DISCARD_OLDEST);
    Runnable newer = createTask("new");
    pool.execute(newer);
    assertThat(pool.shutdownNow()).containsExactly(newer);
  }

  @Test
  void defaultFactoryNumbersThreads() throws Exception {
    pool = new PublishedPillPool(1, 1, LONG_KEEP_ALIVE, new ArrayBlockingQueue<>(1));
    threads.add(pool.submit(Thread::currentThread).get());
    pool.shutdown();
    assertThat(threads.get(0).getName()).matches("pill-pool-\\d+");
  }

  private void createPool(
      int core, int max, Duration keepAlive, int queueCapacity, RejectionPolicy policy) {
    pool =
        new PublishedPillPool(
            core, max, keepAlive, new ArrayBlockingQueue<>(queueCapacity), this::newThread, policy);
  }

  private Thread newThread(Runnable body) {
    Thread thread = new Thread(body);
    threads.add(thread);
    return thread;
  }

  /** Creates a pool with one blocked worker and one queued task, and returns that task. */
  private Runnable createSaturatedPool(RejectionPolicy policy) {
    createPool(1, 1, LONG_KEEP_ALIVE, 1, policy);
    pool.execute(this::blockUntilReleased);
    Runnable queued = createTask("queued");
    pool.execute(queued);
    return queued;
  }

  private void blockUntilReleased() {
    releasePermits.acquireUninterruptibly();
    // An interrupt status left set would crash the worker (PILL-13).
    Thread.interrupted();
  }

  private void releaseTasksAndJoin() throws InterruptedException {
    releasePermits.release(10);
    for (Thread thread : threads) {
      thread.join();
    }
  }

  private Runnable createTask(String name) {
    return () -> executedTasks.add(name);
  }
}
