package dev.poolcheck.pool;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;

@Timeout(60)
class WhenFullTest {
  @RegisterExtension final PoolTestExtension fixture = new PoolTestExtension();

  private WorkerPool pool;
  private Future<String> oldest;

  private void createSaturatedPool(WhenFull policy) throws InterruptedException {
    pool = fixture.build(fixture.newBuilder(1, 1).queueCapacity(1).whenFull(policy));
    fixture.occupyWorker(pool);
    oldest = pool.submit(() -> "oldest");
  }

  @Test
  void callerRunsExecutesTaskOnSubmittingThread() throws Exception {
    createSaturatedPool(WhenFull.CALLER_RUNS);
    assertThat(pool.submit(Thread::currentThread).get()).isSameAs(Thread.currentThread());
  }

  @Test
  void discardCancelsTheNewTask() throws Exception {
    createSaturatedPool(WhenFull.DISCARD);
    assertThat(pool.submit(PoolTestExtension.NO_OP).isCancelled()).isTrue();
    assertThat(pool.stats().discarded()).isEqualTo(1);
    fixture.releaseTasks();
    assertThat(oldest.get()).isEqualTo("oldest");
  }

  @Test
  void discardOldestCancelsTheOldTask() throws Exception {
    createSaturatedPool(WhenFull.DISCARD_OLDEST);
    Future<String> newest = pool.submit(() -> "newest");
    assertThat(oldest.isCancelled()).isTrue();
    fixture.releaseTasks();
    pool.awaitIdle();
    assertThat(newest.get()).isEqualTo("newest");
    assertThat(pool.stats().discarded()).isEqualTo(1);
  }

  @Test
  void invokeAnyThrowsWhenAllTasksAreDiscarded() throws Exception {
    createSaturatedPool(WhenFull.DISCARD);
    assertThatThrownBy(() -> pool.invokeAny(List.of(() -> 1, () -> 2)))
        .isInstanceOf(ExecutionException.class)
        .hasCauseInstanceOf(CancellationException.class);
  }

  @Test
  void blockWaitsForQueueCapacity() throws Exception {
    createSaturatedPool(WhenFull.BLOCK);
    Future<String> blocked = fixture.callInBackground(() -> pool.submit(() -> "ran").get());
    assertThat(blocked.isDone()).isFalse();
    assertThat(pool.stats().queued()).isEqualTo(1);
    fixture.releaseTasks();
    assertThat(blocked.get()).isEqualTo("ran");
  }

  @Test
  void blockRejectsTaskOnShutdown() throws Exception {
    createSaturatedPool(WhenFull.BLOCK);
    Future<?> blocked = fixture.callInBackground(() -> pool.submit(PoolTestExtension.NO_OP).get());
    pool.shutdown();
    assertThatThrownBy(blocked::get).hasCauseInstanceOf(RejectedExecutionException.class);
  }

  @Test
  void blockSubmitsTaskAfterMaxSizeIncreases() throws Exception {
    createSaturatedPool(WhenFull.BLOCK);
    Future<String> blocked = fixture.callInBackground(() -> pool.submit(() -> "ran").get());
    pool.resize(1, 2);
    assertThat(blocked.get()).isEqualTo("ran");
  }

  @Test
  void blockRejectsTaskOnInterruptAndRestoresInterruptStatus() throws Exception {
    createSaturatedPool(WhenFull.BLOCK);
    Thread.currentThread().interrupt();
    assertThatThrownBy(() -> pool.execute(PoolTestExtension.NO_OP))
        .isInstanceOf(RejectedExecutionException.class);
    assertThat(Thread.interrupted()).isTrue();
  }

  @Test
  void blockRejectsTaskSubmittedFromWorkerThread() {
    pool = fixture.build(fixture.newBuilder(1, 1).queueCapacity(1).whenFull(WhenFull.BLOCK));
    Future<?> nested =
        pool.submit(
            () -> {
              pool.execute(PoolTestExtension.NO_OP);
              pool.execute(PoolTestExtension.NO_OP);
            });
    assertThatThrownBy(nested::get).hasCauseInstanceOf(RejectedExecutionException.class);
  }
}
