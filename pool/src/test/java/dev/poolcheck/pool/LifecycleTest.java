package dev.poolcheck.pool;

import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Timeout(60)
class LifecycleTest {
  @RegisterExtension final PoolTestExtension fixture = new PoolTestExtension();

  @Test
  void runStateAdvancesThroughAllStatesInOrder() throws Exception {
    Semaphore taskMayEnd = new Semaphore(0);
    WorkerPool pool =
        fixture.build(fixture.newBuilder(1, 1).onTermination(fixture::blockUntilReleased));
    pool.execute(taskMayEnd::acquireUninterruptibly);
    assertThat(pool.stats().state()).isEqualTo(RunState.RUNNING);
    pool.shutdown();
    assertThat(pool.stats().state()).isEqualTo(RunState.SHUTDOWN);
    pool.shutdownNow();
    assertThat(pool.stats().state()).isEqualTo(RunState.STOP);
    pool.shutdown();
    assertThat(pool.stats().state()).isEqualTo(RunState.STOP);
    taskMayEnd.release();
    fixture.awaitBlockedTasks(1);
    assertThat(pool.stats().state()).isEqualTo(RunState.TIDYING);
    assertThat(pool.awaitTermination(1, MILLISECONDS)).isFalse();
    fixture.releaseTasks();
    assertThat(pool.awaitTermination(1, DAYS)).isTrue();
    assertThat(pool.stats().state()).isEqualTo(RunState.TERMINATED);
  }

  @Test
  void shutdownAfterTerminationKeepsPoolTerminated() {
    AtomicInteger hookRunCount = new AtomicInteger();
    WorkerPool pool =
        fixture.build(fixture.newBuilder(1, 1).onTermination(hookRunCount::incrementAndGet));
    pool.shutdown();
    pool.shutdownNow();
    pool.shutdown();
    assertThat(pool.prestart()).isZero();
    assertThat(pool.isTerminated()).isTrue();
    assertThat(hookRunCount).hasValue(1);
  }

  @Test
  void shutdownCompletesAcceptedTasksWithoutInterrupt() throws Exception {
    WorkerPool pool = fixture.build(fixture.newBuilder(1, 1));
    Future<Boolean> running = fixture.submitBlockingTask(pool);
    Future<Boolean> queued = pool.submit(Thread::interrupted);
    pool.shutdown();
    assertThat(pool.isTerminated()).isFalse();
    fixture.releaseTasks();
    assertThat(pool.awaitTermination(1, DAYS)).isTrue();
    assertThat(List.of(running.get(), queued.get())).containsOnly(false);
  }

  @Test
  void shutdownTerminatesIdleWorkers() throws Exception {
    WorkerPool pool = fixture.build(fixture.newBuilder(3, 3).prestart());
    fixture.awaitAllParked();
    pool.shutdown();
    assertThat(pool.awaitTermination(1, DAYS)).isTrue();
  }

  @Test
  void shutdownNowInterruptsWorkersAndReturnsQueuedTasks() throws Exception {
    WorkerPool pool = fixture.build(fixture.newBuilder(1, 1));
    Future<Boolean> interrupted = fixture.submitBlockingTask(pool);
    FutureTask<String> first = new FutureTask<>(() -> "first");
    pool.execute(first);
    pool.execute(PoolTestExtension.NO_OP);
    assertThat(pool.shutdownNow()).containsExactly(first, PoolTestExtension.NO_OP);
    assertThat(interrupted.get()).isTrue();
    pool.awaitIdle();
    assertThat(first.isDone()).isFalse();
  }

  @ParameterizedTest
  @EnumSource(WhenFull.class)
  void everyPolicyThrowsAfterShutdown(WhenFull policy) {
    WorkerPool pool = fixture.build(fixture.newBuilder(1, 1).queueCapacity(1).whenFull(policy));
    pool.shutdown();
    assertThatThrownBy(() -> pool.execute(PoolTestExtension.NO_OP))
        .isInstanceOf(RejectedExecutionException.class)
        .hasMessageContaining("shut down");
  }

  @Test
  void workerStartAbortedByShutdownStillRunsQueuedTask() throws Exception {
    ThreadFactory blockingFactory =
        body -> {
          fixture.blockUntilReleased();
          return fixture.newThread(body);
        };
    WorkerPool pool = fixture.build(fixture.newBuilder(1, 1).threadFactory(blockingFactory));
    Future<?> firstSubmission =
        fixture.callInBackground(() -> pool.submit(PoolTestExtension.NO_OP).get());
    fixture.awaitBlockedTasks(1);
    Future<String> queued = pool.submit(() -> "ran");
    pool.shutdown();
    fixture.releaseTasks();
    assertThatThrownBy(firstSubmission::get).hasCauseInstanceOf(RejectedExecutionException.class);
    assertThat(queued.get()).isEqualTo("ran");
    assertThat(pool.awaitTermination(1, DAYS)).isTrue();
  }

  @Test
  void interruptStatusIsClearedBetweenTasks() throws Exception {
    WorkerPool pool = fixture.build(fixture.newBuilder(1, 1));
    fixture.occupyWorker(pool);
    pool.execute(() -> Thread.currentThread().interrupt());
    Future<Boolean> next = pool.submit(Thread::interrupted);
    fixture.releaseTasks();
    assertThat(next.get()).isFalse();
  }
}
