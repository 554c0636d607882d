package dev.poolcheck.pool.pill;

import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

@Timeout(60)
class PillPoolTest {
  private static final Duration LONG_KEEP_ALIVE = Duration.ofDays(1);

  private final List<String> executedTasks = new CopyOnWriteArrayList<>();
  private final List<Throwable> uncaughtExceptions = new CopyOnWriteArrayList<>();
  private final List<Thread> threads = new CopyOnWriteArrayList<>();
  private final List<ThreadFactory> faultyFactories = new ArrayList<>();
  private final Semaphore releasePermits = new Semaphore(0);
  private PillPool pool;

  @AfterEach
  void assertCleanTermination() throws InterruptedException {
    if (pool != null) {
      pool.shutdownNow();
      shutdownAndAwaitTermination();
    }
    for (Thread thread : threads) {
      thread.join();
    }
    assertThat(uncaughtExceptions).isEmpty();
  }

  @Test
  void executeFillsCoreThenQueueThenMaxThenRejects() {
    createPool(2, 3, LONG_KEEP_ALIVE, RejectionPolicy.THROW);
    List<String> sizes = new ArrayList<>();
    for (int i = 0; i < 4; i++) {
      pool.execute(releasePermits::acquireUninterruptibly);
      sizes.add(pool.getPoolSize() + "+" + pool.getQueueSize());
    }
    assertThat(sizes).containsExactly("1+0", "2+0", "2+1", "3+1");
    assertThatThrownBy(() -> pool.execute(createTask("extra")))
        .isInstanceOf(RejectedExecutionException.class)
        .hasMessageContaining("full");
  }

  @Test
  void poolGrowsAgainAfterTemporaryWorkerRetires() throws InterruptedException {
    createPool(1, 2, Duration.ofMillis(1), RejectionPolicy.THROW);
    pool.execute(releasePermits::acquireUninterruptibly);
    for (int round = 1; round <= 2; round++) {
      pool.execute(createTask("queued"));
      pool.execute(createTask("first"));
      threads.get(round).join();
      assertThat(pool.getPoolSize()).isOne();
    }
    assertThat(executedTasks).containsExactly("first", "queued", "first", "queued");
  }

  @Test
  void submitWithCoreSizeZeroRunsTask() throws Exception {
    createPool(0, 1, Duration.ZERO, RejectionPolicy.THROW);
    assertThat(pool.submit(() -> 1).get()).isOne();
    threads.get(0).join();
    assertThat(pool.submit(() -> 2).get()).isEqualTo(2);
  }

  @Test
  void shutdownOfSaturatedPoolDoesNotBlockAndRunsQueuedTasks() throws InterruptedException {
    createSaturatedPool(RejectionPolicy.THROW);
    pool.shutdown();
    assertThat(pool.isShutdown()).isTrue();
    assertThat(pool.isTerminated()).isFalse();
    assertThat(pool.awaitTermination(0, SECONDS)).isFalse();
    shutdownAndAwaitTermination();
    assertThat(executedTasks).containsExactly("queued");
  }

  @Test
  void pillStopsAllWorkersAndIsExcludedFromQueueSize() throws InterruptedException {
    createPool(3, 3, LONG_KEEP_ALIVE, RejectionPolicy.THROW);
    for (int i = 0; i < 3; i++) {
      pool.execute(releasePermits::acquireUninterruptibly);
    }
    pool.shutdown();
    assertThat(pool.getPoolSize()).isEqualTo(3);
    assertThat(pool.getQueueSize()).isZero();
    shutdownAndAwaitTermination();
    assertThat(pool.getPoolSize()).isZero();
  }

  @Test
  void shutdownOfUnusedPoolTerminatesImmediately() {
    createPool(1, 1, LONG_KEEP_ALIVE, RejectionPolicy.THROW);
    pool.shutdown();
    assertThat(pool.isTerminated()).isTrue();
    assertThat(pool.getPoolSize()).isZero();
  }

  @Test
  void shutdownFromTaskTerminatesSaturatedPool() throws InterruptedException {
    createPool(1, 1, LONG_KEEP_ALIVE, RejectionPolicy.THROW);
    pool.execute(
        () -> {
          pool.execute(createTask("nested"));
          pool.shutdown();
        });
    assertThat(pool.awaitTermination(1, DAYS)).isTrue();
    assertThat(executedTasks).containsExactly("nested");
  }

  @Test
  void shutdownNowAfterShutdownInterruptsAndReturnsQueuedTasks() {
    createPool(1, 1, LONG_KEEP_ALIVE, RejectionPolicy.THROW);
    Future<?> running = pool.submit(() -> new CountDownLatch(1).await(1, DAYS));
    Runnable queued = createTask("waiting");
    pool.execute(queued);
    pool.shutdown();
    assertThat(pool.shutdownNow()).containsExactly(queued);
    assertThatThrownBy(running::get).hasCauseInstanceOf(InterruptedException.class);
    assertThat(pool.shutdownNow()).isEmpty();
  }

  @Test
  void callerRunsExecutesTaskOnSubmittingThread() {
    createSaturatedPool(RejectionPolicy.CALLER_RUNS);
    assertThat(CompletableFuture.supplyAsync(Thread::currentThread, pool))
        .isCompletedWithValue(Thread.currentThread());
  }

  @Test
  void discardDropsTheNewTask() throws InterruptedException {
    createSaturatedPool(RejectionPolicy.DISCARD);
    pool.execute(createTask("new"));
    shutdownAndAwaitTermination();
    assertThat(executedTasks).containsExactly("queued");
  }

  @Test
  void discardOldestDropsTheQueuedTask() throws InterruptedException {
    createSaturatedPool(RejectionPolicy.DISCARD_OLDEST);
    pool.execute(createTask("new"));
    shutdownAndAwaitTermination();
    assertThat(executedTasks).containsExactly("new");
  }

  static Stream<RejectionPolicy> listPolicies() {
    return Stream.of(
        RejectionPolicy.THROW,
        RejectionPolicy.CALLER_RUNS,
        RejectionPolicy.DISCARD,
        RejectionPolicy.DISCARD_OLDEST);
  }

  @ParameterizedTest
  @MethodSource("listPolicies")
  void everyPolicyRejectsAfterShutdownAndPreservesQueue(RejectionPolicy policy)
      throws InterruptedException {
    createSaturatedPool(policy);
    pool.shutdown();
    assertThatThrownBy(() -> pool.execute(createTask("late")))
        .isInstanceOf(RejectedExecutionException.class)
        .hasMessageContaining("shut down");
    shutdownAndAwaitTermination();
    assertThat(executedTasks).containsExactly("queued");
  }

  @Test
  void taskFailureIsReportedAndWorkerContinues() throws Exception {
    createPool(1, 1, LONG_KEEP_ALIVE, RejectionPolicy.THROW);
    Error failure = new Error("from the task");
    pool.execute(
        () -> {
          throw failure;
        });
    assertThat(pool.submit(Thread::currentThread).get()).isSameAs(threads.get(0));
    assertThat(uncaughtExceptions).containsExactly(failure);
    uncaughtExceptions.clear();
  }

  @Test
  void interruptStatusIsClearedBetweenTasks() throws Exception {
    createPool(1, 1, LONG_KEEP_ALIVE, RejectionPolicy.THROW);
    pool.execute(() -> Thread.currentThread().interrupt());
    assertThat(pool.submit(Thread::interrupted).get()).isFalse();
  }

  @Test
  void threadStartFailurePreservesCapacity() throws Exception {
    createPool(1, 1, LONG_KEEP_ALIVE, RejectionPolicy.THROW);
    faultyFactories.add(body -> null);
    faultyFactories.add(
        body -> {
          throw new IllegalStateException("no threads");
        });
    faultyFactories.add(body -> Thread.currentThread());
    for (Class<?> expected :
        List.of(
            RejectedExecutionException.class,
            IllegalStateException.class,
            IllegalThreadStateException.class)) {
      assertThatThrownBy(() -> pool.execute(createTask("rejected"))).isInstanceOf(expected);
      assertThat(pool.getPoolSize()).isZero();
    }
    pool.execute(createTask("accepted"));
    shutdownAndAwaitTermination();
    assertThat(executedTasks).containsExactly("accepted");
  }

  @Test
  void defaultFactoryNumbersThreadsSequentially() throws Exception {
    pool = new PillPool(1, 1, LONG_KEEP_ALIVE, new LinkedBlockingQueue<>());
    assertThat(pool.submit(Thread::currentThread).get().getName()).matches("pill-pool-\\d+");
    ThreadFactory factory = new NumberedThreadFactory();
    assertThat(List.of(factory.newThread(createTask("a")), factory.newThread(createTask("b"))))
        .extracting(Thread::getName)
        .containsExactly("pill-pool-0", "pill-pool-1");
  }

  @ParameterizedTest
  @CsvSource({
    "-1, 1, 1, core=-1",
    "0, 0, 1, max=0",
    "2, 1, 1, core=2",
    "1, 1, -1, keepAlive=PT-1S"
  })
  void constructorReportsInvalidSetting(
      int core, int max, int keepAliveSeconds, String expectedMessage) {
    assertThatIllegalArgumentException()
        .isThrownBy(
            () ->
                createPool(core, max, Duration.ofSeconds(keepAliveSeconds), RejectionPolicy.THROW))
        .withMessageContaining(expectedMessage);
  }

  static Stream<BlockingQueue<Runnable>> createUnsupportedQueues() {
    return Stream.of(
        new SynchronousQueue<>(),
        new PriorityBlockingQueue<>(),
        new LinkedBlockingQueue<>(List.of(() -> {})));
  }

  @ParameterizedTest
  @MethodSource("createUnsupportedQueues")
  void constructorRejectsUnsupportedQueue(BlockingQueue<Runnable> queue) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new PillPool(1, 1, LONG_KEEP_ALIVE, queue))
        .withMessageContaining("pill");
  }

  @Test
  void executeNullThrowsAndStartsNoWorker() {
    createPool(1, 1, LONG_KEEP_ALIVE, RejectionPolicy.THROW);
    assertThatNullPointerException().isThrownBy(() -> pool.execute(null));
    assertThat(pool.getPoolSize()).isZero();
  }

  private void createPool(int core, int max, Duration keepAlive, RejectionPolicy policy) {
    pool = new PillPool(core, max, keepAlive, new ArrayBlockingQueue<>(1), this::newThread, policy);
  }

  private Thread newThread(Runnable body) {
    if (!faultyFactories.isEmpty()) {
      return faultyFactories.remove(0).newThread(body);
    }
    Thread thread = new Thread(body);
    thread.setUncaughtExceptionHandler((t, failure) -> uncaughtExceptions.add(failure));
    threads.add(thread);
    return thread;
  }

  /** Creates a pool with one blocked worker and one task in a queue of capacity 1. */
  private void createSaturatedPool(RejectionPolicy policy) {
    createPool(1, 1, LONG_KEEP_ALIVE, policy);
    pool.execute(releasePermits::acquireUninterruptibly);
    pool.execute(createTask("queued"));
  }

  private void shutdownAndAwaitTermination() throws InterruptedException {
    pool.shutdown();
    releasePermits.release(10);
    assertThat(pool.awaitTermination(1, DAYS)).isTrue();
  }

  private Runnable createTask(String name) {
    return () -> executedTasks.add(name);
  }
}
