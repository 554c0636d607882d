package dev.poolcheck.pool;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Timeout(60)
class ThreadFailureTest {
  @RegisterExtension final PoolTestExtension fixture = new PoolTestExtension();

  enum Fault {
    RETURNS_NULL,
    THROWS,
    START_THROWS,
    STARTS_THE_THREAD_ITSELF
  }

  private final AtomicInteger remainingFaultCount = new AtomicInteger();

  private WorkerPool createPool(Fault fault, int core) {
    ThreadFactory factory =
        body ->
            remainingFaultCount.getAndDecrement() > 0
                ? createFaultyThread(fault, body)
                : fixture.newThread(body);
    return fixture.build(
        fixture.newBuilder(core, Math.max(core, 1)).queueCapacity(1).threadFactory(factory));
  }

  private Thread createFaultyThread(Fault fault, Runnable body) {
    return switch (fault) {
      case RETURNS_NULL -> null;
      case THROWS -> throw new IllegalStateException("planned");
      case START_THROWS ->
          new Thread(body) {
            @Override
            public synchronized void start() {
              throw new OutOfMemoryError("planned");
            }
          };
      case STARTS_THE_THREAD_ITSELF -> {
        Thread thread = fixture.newThread(body);
        thread.start();
        yield thread;
      }
    };
  }

  @ParameterizedTest
  @EnumSource(Fault.class)
  void singleStartFailureIsReportedAndTaskRunsOnce(Fault fault) throws Exception {
    for (int core = 0; core <= 1; core++) {
      WorkerPool pool = createPool(fault, core);
      AtomicInteger runCount = new AtomicInteger();
      remainingFaultCount.set(1);
      fixture.callInBackground(() -> pool.submit(runCount::incrementAndGet).get()).get();
      pool.awaitIdle();
      assertThat(runCount).hasValue(1);
      assertThat(pool.stats().poolSize()).isEqualTo(1);
    }
    assertThat(fixture.uncaughtExceptions).hasSize(fault == Fault.RETURNS_NULL ? 0 : 2);
    fixture.uncaughtExceptions.clear();
  }

  @ParameterizedTest
  @EnumSource(Fault.class)
  void persistentStartFailureRejectsTaskAndPreservesCapacity(Fault fault) throws Exception {
    WorkerPool pool = createPool(fault, 1);
    remainingFaultCount.set(Integer.MAX_VALUE);
    assertThatThrownBy(
            fixture.callInBackground(() -> pool.submit(PoolTestExtension.NO_OP).get())::get)
        .cause()
        .isInstanceOf(RejectedExecutionException.class)
        .hasMessageContaining("could not start");
    fixture.uncaughtExceptions.clear();
    remainingFaultCount.set(0);
    fixture.occupyWorker(pool);
    pool.execute(PoolTestExtension.NO_OP);
    fixture.releaseTasks();
    pool.awaitIdle();
    assertThat(pool.stats().completed()).isEqualTo(2);
  }

  @Test
  void tasksRejectedBehindQueuedTaskDoNotConsumeCapacity() {
    var concurrentSubmission = new AtomicReference<Runnable>();
    ThreadFactory failingFactory =
        body -> {
          concurrentSubmission.getAndSet(PoolTestExtension.NO_OP).run();
          return null;
        };
    WorkerPool pool =
        fixture.build(
            fixture
                .newBuilder(1, 1)
                .queueCapacity(2)
                .whenFull(WhenFull.DISCARD)
                .threadFactory(failingFactory));
    // This submitter observes the first submitter's reservation, so it only enqueues its task.
    concurrentSubmission.set(() -> pool.execute(PoolTestExtension.NO_OP));

    for (int i = 0; i < 4; i++) {
      assertThatThrownBy(() -> pool.execute(() -> {})).hasMessageContaining("could not start");
    }
    assertThat(pool.shutdownNow()).containsExactly(PoolTestExtension.NO_OP);
  }
}
