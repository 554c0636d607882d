package dev.poolcheck.pool.counting;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Named.named;

import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadFactory;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CountingPoolFailureTest extends CountingPoolFixture {
  static List<Named<ThreadFactory>> createFaultyFactories() {
    return List.of(
        named("returns null", worker -> null),
        named(
            "throws",
            worker -> {
              throw new IllegalStateException("no thread");
            }),
        named(
            "start throws",
            worker ->
                new Thread(worker) {
                  @Override
                  public synchronized void start() {
                    throw new OutOfMemoryError("no thread");
                  }
                }));
  }

  @ParameterizedTest
  @MethodSource("createFaultyFactories")
  void threadStartFailureRejectsTaskAndPreservesCapacity(ThreadFactory faultyFactory)
      throws Exception {
    createPool(0, 1);
    faultyFactories.add(faultyFactory);
    assertThatThrownBy(() -> pool.execute(this::incrementRunCount)).hasMessageContaining("thread");
    assertThat(pool.submit(pool::getPoolSize).get()).isEqualTo(1);
    shutdownAndJoin();
    assertThat(runCount).hasValue(0);
  }

  @ParameterizedTest
  @MethodSource("createFaultyFactories")
  void workerContinuesWhenReplacementFailsToStart(ThreadFactory faultyFactory) throws Exception {
    Future<Thread> next = queueTaskBehindFailingTask();
    faultyFactories.add(faultyFactory);
    releaseLatch.countDown();
    assertThat(next.get()).isSameAs(threads.get(0));
    assertThat(uncaughtExceptions.take()).hasMessage("task failed");
    assertThat(pool.getPoolSize()).isEqualTo(1);
  }

  @Test
  void workerIsReplacedAfterTaskThrowsError() throws Exception {
    Future<Thread> next = queueTaskBehindFailingTask();
    releaseLatch.countDown();
    assertThat(next.get()).isSameAs(threads.get(1));
    assertThat(uncaughtExceptions.take()).hasMessage("task failed");
    assertThat(pool.getPoolSize()).isEqualTo(1);
  }

  @Test
  void interruptStatusIsClearedBetweenTasks() throws Exception {
    createPool(1, 1);
    pool.execute(() -> Thread.currentThread().interrupt());
    assertThat(pool.submit(Thread::interrupted).get()).isFalse();
    assertThat(threads).hasSize(1);
  }

  private Future<Thread> queueTaskBehindFailingTask() {
    createPool(1, 1);
    pool.execute(
        () -> {
          blockUntilReleased();
          throw new AssertionError("task failed");
        });
    return pool.submit(Thread::currentThread);
  }
}
