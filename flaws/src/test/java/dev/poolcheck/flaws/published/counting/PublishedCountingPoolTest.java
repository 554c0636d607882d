package dev.poolcheck.flaws.published.counting;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Tests the published pool on paths that cannot trigger its races. */
@Timeout(60)
class PublishedCountingPoolTest {
  private static final Duration LONG_KEEP_ALIVE = Duration.ofDays(1);

  private final CountDownLatch releaseLatch = new CountDownLatch(1);
  private final AtomicInteger callbackCount = new AtomicInteger();
  private final List<Thread> workers = new CopyOnWriteArrayList<>();
  private final CompletableFuture<Throwable> uncaughtException = new CompletableFuture<>();
  private PublishedCountingPool pool;

  @Test
  void coreWorkerStartsEvenWhenAnotherIsIdle() throws Exception {
    createPool(2, 2, LONG_KEEP_ALIVE);
    Thread first = pool.submit(Thread::currentThread).get();
    awaitWaitingState(first);
    assertThat(pool.submit(Thread::currentThread).get()).isNotSameAs(first);
  }

  @Test
  void nonCoreWorkerStartsOnFullQueueAndRetiresWhenIdle() throws Exception {
    createPool(1, 2, Duration.ofMillis(1));
    Future<String> first = pool.submit(this::blockUntilReleased);
    Future<Thread> queued = pool.submit(Thread::currentThread);
    assertThat(pool.getQueueSize()).isEqualTo(1);
    // Block the worker until it is registered, or it could read a size that excludes itself.
    var registered = new CompletableFuture<Void>();
    pool.execute(registered::join);
    registered.complete(null);
    Thread surplus = workers.get(1);
    surplus.join();
    assertThat(queued.get()).isSameAs(surplus);
    assertThat(first).isNotDone();
    assertThat(pool.getPoolSize()).isEqualTo(1);
  }

  @Test
  void submitOnSaturatedPoolBlocksInsteadOfRejecting() throws Exception {
    createPool(1, 1, LONG_KEEP_ALIVE);
    Future<String> running = pool.submit(this::blockUntilReleased);
    pool.execute(() -> {});
    var submit = new FutureTask<>(() -> pool.submit(() -> "late"));
    awaitWaitingState(startThread(submit));
    assertThat(submit).isNotDone();
    releaseLatch.countDown();
    assertThat(running.get()).isEqualTo("released");
    assertThat(submit.get().get()).isEqualTo("late");
  }

  @Test
  void awaitIdleReturnsAfterCompletionAndRunsCallback() throws Exception {
    createPool(1, 1, LONG_KEEP_ALIVE);
    Future<String> task = pool.submit(this::blockUntilReleased);
    var waiter =
        new FutureTask<>(
            () -> {
              pool.awaitIdle();
              return task.isDone();
            });
    awaitWaitingState(startThread(waiter));
    assertThat(callbackCount).hasValue(0);
    releaseLatch.countDown();
    assertThat(waiter.get()).isTrue();
    assertThat(callbackCount).hasValue(1);
  }

  @Test
  void shutdownRunsQueuedTasksAndDropsLaterTasks() throws Exception {
    createPool(1, 1, LONG_KEEP_ALIVE);
    Future<String> running = pool.submit(this::blockUntilReleased);
    Future<String> queued = pool.submit(() -> "ran");
    pool.shutdown();
    Future<String> late = pool.submit(() -> "ran");
    assertThat(pool.isShutdown()).isTrue();
    assertThat(pool.isTerminated()).isFalse();
    releaseLatch.countDown();
    workers.get(0).join();
    assertThat(List.of(running.get(), queued.get())).containsExactly("released", "ran");
    assertThat(late).isNotDone();
    assertThat(pool.isTerminated()).isTrue();
  }

  @Test
  void shutdownNowInterruptsWorkersAndLosesQueuedTasks() throws Exception {
    createPool(1, 1, LONG_KEEP_ALIVE);
    Future<String> running = pool.submit(this::blockUntilReleased);
    Future<String> queued = pool.submit(() -> "ran");
    assertThat(pool.shutdownNow()).isEmpty();
    workers.get(0).join();
    assertThat(running.get()).isEqualTo("interrupted");
    assertThat(queued).isNotDone();
  }

  @Test
  void taskExceptionStartsIdleReplacementWorker() throws Exception {
    createPool(1, 1, LONG_KEEP_ALIVE);
    pool.execute(
        () -> {
          throw new IllegalStateException(blockUntilReleased());
        });
    releaseLatch.countDown();
    assertThat(uncaughtException.get()).hasMessage("released");
    Thread replacement = workers.get(1);
    awaitWaitingState(replacement);
    assertThat(pool.submit(Thread::currentThread).get()).isSameAs(replacement);
    pool.shutdown();
    replacement.join();
    assertThat(pool.isTerminated()).isTrue();
  }

  @Test
  void submitCapturesFailureInFutureAndWorkerSurvives() throws Exception {
    createPool(1, 1, LONG_KEEP_ALIVE);
    Future<Integer> task = pool.submit(() -> Integer.valueOf("one"));
    assertThatThrownBy(task::get).hasCauseInstanceOf(NumberFormatException.class);
    assertThat(pool.submit(Thread::currentThread).get()).isSameAs(workers.get(0));
  }

  @AfterEach
  @Timeout(60)
  void stopWorkers() throws InterruptedException {
    releaseLatch.countDown();
    pool.shutdown();
    for (Thread worker : workers) {
      worker.join();
    }
  }

  private void createPool(int core, int max, Duration keepAlive) {
    pool =
        new PublishedCountingPool(
            core,
            max,
            keepAlive,
            new ArrayBlockingQueue<>(1),
            body -> {
              Thread worker = new Thread(body);
              worker.setUncaughtExceptionHandler(
                  (unused, failure) -> uncaughtException.complete(failure));
              workers.add(worker);
              return worker;
            },
            callbackCount::incrementAndGet);
  }

  private String blockUntilReleased() {
    try {
      releaseLatch.await();
      return "released";
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return "interrupted";
    }
  }

  private static Thread startThread(Runnable body) {
    Thread thread = new Thread(body);
    thread.start();
    return thread;
  }

  private static void awaitWaitingState(Thread thread) throws InterruptedException {
    while (thread.isAlive() && thread.getState() != Thread.State.WAITING) {
      Thread.sleep(1);
    }
  }
}
