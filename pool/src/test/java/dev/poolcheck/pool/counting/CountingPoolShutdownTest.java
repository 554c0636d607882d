package dev.poolcheck.pool.counting;

import static java.util.concurrent.TimeUnit.DAYS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import org.junit.jupiter.api.Test;

class CountingPoolShutdownTest extends CountingPoolFixture {
  @Test
  void shutdownRejectsNewTasksAndCompletesAcceptedTasks() throws Exception {
    createSaturatedPool();
    Future<?> alreadyWaiting = startBlockedSubmit();
    pool.shutdown();
    assertThat(pool.isShutdown()).isTrue();
    assertThat(pool.awaitTermination(0, DAYS)).isFalse();
    assertThatThrownBy(() -> pool.execute(this::incrementRunCount))
        .isInstanceOf(RejectedExecutionException.class);
    shutdownAndJoin();
    alreadyWaiting.get();
    assertThat(runCount).hasValue(2);
    assertThat(interruptCount).hasValue(0);
  }

  @Test
  void shutdownNowInterruptsWorkersAndReturnsQueuedTasks() throws Exception {
    Runnable queued = createSaturatedPool();
    pool.shutdown();
    assertThat(pool.shutdownNow()).containsExactly(queued);
    pool.awaitIdle();
    assertThat(interruptCount).hasValue(1);
    assertThat(runCount).hasValue(0);
  }

  @Test
  void shutdownNowRejectsAllBlockedSubmitters() throws Exception {
    Runnable queued = createSaturatedPool();
    List<Future<?>> submits =
        List.of(startBlockedSubmit(), startBlockedSubmit(), startBlockedSubmit());
    assertThat(pool.shutdownNow()).containsExactly(queued);
    for (Future<?> submit : submits) {
      assertThatThrownBy(submit::get).hasCauseInstanceOf(RejectedExecutionException.class);
    }
  }

  @Test
  void shutdownFromTaskTerminatesPool() throws Exception {
    createPool(1, 1);
    pool.execute(pool::shutdown);
    assertThat(pool.awaitTermination(1, DAYS)).isTrue();
  }
}
