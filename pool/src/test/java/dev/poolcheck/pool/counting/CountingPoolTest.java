package dev.poolcheck.pool.counting;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.SynchronousQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CountingPoolTest extends CountingPoolFixture {
  @Test
  void executeFillsCoreThenQueueThenMax() {
    createPool(1, 2);
    pool.execute(this::blockUntilReleased);
    assertThat(List.of(pool.getPoolSize(), pool.getQueueSize())).containsExactly(1, 0);
    pool.execute(this::blockUntilReleased);
    assertThat(List.of(pool.getPoolSize(), pool.getQueueSize())).containsExactly(1, 1);
    pool.execute(this::blockUntilReleased);
    assertThat(List.of(pool.getPoolSize(), pool.getQueueSize())).containsExactly(2, 1);
  }

  @Test
  void executeOnSaturatedPoolBlocksUntilQueueHasCapacity() throws Exception {
    createSaturatedPool();
    Future<?> submit = startBlockedSubmit();
    assertThat(submit).isNotDone();
    releaseLatch.countDown();
    submit.get();
    pool.awaitIdle();
    assertThat(runCount).hasValue(2);
  }

  @Test
  void interruptedExecuteRejectsTaskAndRestoresInterruptStatus() throws Exception {
    createSaturatedPool();
    Thread.currentThread().interrupt();
    assertThatThrownBy(() -> pool.execute(this::incrementRunCount))
        .isInstanceOf(RejectedExecutionException.class);
    assertThat(Thread.interrupted()).isTrue();
    shutdownAndJoin();
    assertThat(runCount).hasValue(1);
  }

  @Test
  void executeFromWorkerOnSaturatedPoolRejectsTask() {
    createPool(1, 1);
    Future<?> outer =
        pool.submit(
            () -> {
              pool.execute(this::incrementRunCount);
              pool.execute(this::incrementRunCount);
            });
    assertThatThrownBy(outer::get).hasCauseInstanceOf(RejectedExecutionException.class);
  }

  @Test
  void invokeAllFuturesReportResultsAndFailures() throws Exception {
    createPool(1, 2);
    Callable<Integer> failing =
        () -> {
          throw new IllegalStateException("no value");
        };
    List<Future<Integer>> futures = pool.invokeAll(List.of(() -> 7, failing));
    assertThat(futures.get(0).get()).isEqualTo(7);
    assertThatThrownBy(futures.get(1)::get).hasRootCauseMessage("no value");
  }

  @Test
  void keepAliveShrinksPoolToCoreSize() throws Exception {
    createPool(1, 3, Duration.ofMillis(1));
    for (int i = 0; i < 4; i++) {
      pool.execute(this::blockUntilReleased);
    }
    assertThat(pool.getPoolSize()).isEqualTo(3);
    releaseLatch.countDown();
    pool.awaitIdle();
    while (threads.stream().filter(Thread::isAlive).count() > 1) {
      Thread.sleep(1);
    }
    assertThat(pool.submit(pool::getPoolSize).get()).isEqualTo(1);
    assertThat(threads).hasSize(3);
  }

  @Test
  void submitWithCoreSizeZeroStartsWorker() throws Exception {
    createPool(0, 1, Duration.ZERO);
    assertThat(pool.submit(() -> 1).get()).isEqualTo(1);
    threads.get(0).join();
    assertThat(pool.getPoolSize()).isZero();
    assertThat(pool.submit(() -> 2).get()).isEqualTo(2);
  }

  @Test
  void awaitIdleWakesAllWaitersAndRunsCallbackPerWaiter() throws Exception {
    createSaturatedPool();
    Callable<Integer> runCountWhenIdle =
        () -> {
          pool.awaitIdle();
          return runCount.get();
        };
    Future<Integer> first = callInBackground(runCountWhenIdle);
    Future<Integer> second = callInBackground(runCountWhenIdle);
    assertThat(callbackCount).hasValue(0);
    releaseLatch.countDown();
    assertThat(List.of(first.get(), second.get())).containsExactly(1, 1);
    assertThat(callbackCount).hasValue(2);
  }

  @Test
  void awaitIdleOnWorkerThreadThrows() {
    createPool(1, 1);
    Future<?> task =
        pool.submit(
            () -> {
              pool.awaitIdle();
              return null;
            });
    assertThatThrownBy(task::get).hasCauseInstanceOf(IllegalStateException.class);
  }

  @Test
  void executeNullThrowsAndLeavesNoPendingTask() {
    createPool(1, 1);
    assertThatNullPointerException().isThrownBy(() -> pool.execute(null));
    pool.shutdown();
    assertThat(pool.isTerminated()).isTrue();
  }

  @ParameterizedTest
  @CsvSource({"-1, 1, 1, core=-1", "0, 0, 1, max=0", "2, 1, 1, core=2", "1, 1, -1, keep"})
  void constructorReportsInvalidSetting(int core, int max, long keepAliveMillis, String message) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> createPool(core, max, Duration.ofMillis(keepAliveMillis)))
        .withMessageContaining(message);
  }

  @Test
  void constructorRejectsNonEmptyOrZeroCapacityQueue() {
    assertThatIllegalArgumentException()
        .isThrownBy(
            () -> new CountingPool(1, 1, Duration.ZERO, new SynchronousQueue<>(), Thread::new));
    var used = new LinkedBlockingQueue<Runnable>(List.of(this::incrementRunCount));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new CountingPool(1, 1, Duration.ZERO, used, Thread::new));
  }
}
