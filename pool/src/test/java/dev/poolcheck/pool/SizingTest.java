package dev.poolcheck.pool;

import static dev.poolcheck.pool.PoolTestExtension.waitUntil;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;

@Timeout(60)
class SizingTest {
  @RegisterExtension final PoolTestExtension fixture = new PoolTestExtension();

  @Test
  void coreWorkersStartEvenWhenOthersAreIdle() throws Exception {
    WorkerPool pool = fixture.build(fixture.newBuilder(3, 3));
    List<Integer> sizes = new ArrayList<>();
    for (int task = 0; task < 5; task++) {
      pool.execute(PoolTestExtension.NO_OP);
      pool.awaitIdle();
      sizes.add(pool.stats().poolSize());
    }
    assertThat(sizes).containsExactly(1, 2, 3, 3, 3);
  }

  @Test
  void executeFillsCoreThenQueueThenMax() throws Exception {
    WorkerPool pool = fixture.build(fixture.newBuilder(1, 2).queueCapacity(1));
    fixture.occupyWorker(pool);
    pool.execute(PoolTestExtension.NO_OP);
    assertThat(pool.stats().poolSize()).isEqualTo(1);
    fixture.occupyWorker(pool);
    assertThatThrownBy(() -> pool.execute(PoolTestExtension.NO_OP))
        .isInstanceOf(RejectedExecutionException.class);
    assertThat(pool.stats()).isEqualTo(new PoolStats(RunState.RUNNING, 1, 2, 2, 2, 2, 1, 0, 1, 0));
    fixture.releaseTasks();
    pool.awaitIdle();
    assertThat(pool.stats()).isEqualTo(new PoolStats(RunState.RUNNING, 1, 2, 2, 2, 0, 0, 3, 1, 0));
  }

  @Test
  void growFirstPrefersIdleWorkerThenNewWorkerThenQueue() throws Exception {
    WorkerPool pool = fixture.build(fixture.newBuilder(1, 3).growFirst());
    pool.execute(PoolTestExtension.NO_OP);
    pool.awaitIdle();
    for (int activeCount = 1; activeCount <= 3; activeCount++) {
      fixture.occupyWorker(pool);
      assertThat(pool.stats().poolSize()).isEqualTo(activeCount);
    }
    pool.execute(PoolTestExtension.NO_OP);
    assertThat(pool.stats().queued()).isEqualTo(1);
  }

  @Test
  void submitWithCoreSizeZeroRunsTask() throws Exception {
    WorkerPool pool = fixture.build(fixture.newBuilder(0, 1).keepAlive(Duration.ZERO));
    for (int task = 0; task < 50; task++) {
      assertThat(pool.submit(() -> "ran").get()).isEqualTo("ran");
    }
  }

  @Test
  void keepAliveShrinksPoolToCoreSize() throws Exception {
    WorkerPool pool =
        fixture.build(fixture.newBuilder(2, 4).growFirst().keepAlive(Duration.ofMillis(1)));
    for (int worker = 0; worker < 4; worker++) {
      fixture.occupyWorker(pool);
    }
    fixture.releaseTasks();
    pool.awaitIdle(); // Before this, WAITING may mean blocked on the release latch.
    waitUntil(
        () ->
            fixture.threads.stream()
                .allMatch(
                    thread -> !thread.isAlive() || thread.getState() == Thread.State.WAITING));
    assertThat(pool.stats().poolSize()).isEqualTo(2);
    assertThat(pool.stats().largestPoolSize()).isEqualTo(4);
  }

  @Test
  void coreWorkerTimesOutAndRestartsOnSubmit() throws Exception {
    WorkerPool pool =
        fixture.build(fixture.newBuilder(1, 1).coreTimesOut().keepAlive(Duration.ofMillis(1)));
    pool.execute(PoolTestExtension.NO_OP);
    fixture.threads.get(0).join();
    assertThat(pool.stats().poolSize()).isZero();
    assertThat(pool.submit(() -> "ran").get()).isEqualTo("ran");
  }

  @Test
  void prestartStartsOnlyTheMissingCoreWorkers() {
    assertThat(fixture.build(fixture.newBuilder(2, 2).prestart()).stats().poolSize()).isEqualTo(2);
    WorkerPool pool = fixture.build(fixture.newBuilder(3, 3));
    pool.execute(PoolTestExtension.NO_OP);
    assertThat(pool.prestart()).isEqualTo(2);
    assertThat(pool.prestart()).isZero();
  }

  @Test
  void resizeUpStartsWorkersForQueuedTasks() throws Exception {
    WorkerPool pool = fixture.build(fixture.newBuilder(1, 1));
    for (int task = 0; task < 3; task++) {
      pool.execute(fixture::blockUntilReleased);
    }
    pool.resize(3, 3);
    fixture.awaitBlockedTasks(3);
    assertThat(pool.stats().active()).isEqualTo(3);
  }

  @Test
  void resizeDownStopsIdleWorkersWithoutInterruptingTasks() throws Exception {
    WorkerPool pool = fixture.build(fixture.newBuilder(3, 3).prestart());
    Future<Boolean> interrupted = fixture.submitBlockingTask(pool);
    pool.resize(1, 1);
    waitUntil(() -> pool.stats().poolSize() == 1);
    fixture.releaseTasks();
    assertThat(interrupted.get()).isFalse();
  }
}
