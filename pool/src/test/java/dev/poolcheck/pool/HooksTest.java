package dev.poolcheck.pool;

import static dev.poolcheck.pool.PoolTestExtension.waitUntil;
import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;

@Timeout(60)
class HooksTest {
  @RegisterExtension final PoolTestExtension fixture = new PoolTestExtension();

  private final Error failure = new Error("planned");

  private void throwFailure() {
    throw failure;
  }

  @Test
  void hooksRunAroundEachTaskAndWorkerSurvivesFailure() throws Exception {
    List<String> events = new CopyOnWriteArrayList<>();
    WorkerPool pool =
        fixture.build(
            fixture
                .newBuilder(1, 1)
                .beforeTask(task -> events.add("before"))
                .afterTask((task, thrown) -> events.add(thrown == failure ? "failed" : "after")));
    pool.execute(this::throwFailure);
    pool.execute(() -> events.add("task"));
    pool.awaitIdle();
    assertThat(events).containsExactly("before", "failed", "before", "task", "after");
    assertThat(fixture.uncaughtExceptions.take()).isSameAs(failure);
    assertThat(fixture.threads).hasSize(1);
  }

  @Test
  void beforeTaskFailureCancelsTask() throws Exception {
    WorkerPool pool = fixture.build(fixture.newBuilder(1, 1).beforeTask(task -> throwFailure()));
    assertThatThrownBy(pool.submit(PoolTestExtension.NO_OP)::get)
        .isInstanceOf(CancellationException.class);
    assertThat(fixture.uncaughtExceptions.take()).isSameAs(failure);
  }

  @Test
  void otherHookFailuresAreReportedAndPoolTerminates() throws Exception {
    WorkerPool pool =
        fixture.build(
            fixture
                .newBuilder(1, 1)
                .afterTask((task, thrown) -> throwFailure())
                .onIdle(this::throwFailure)
                .onTermination(this::throwFailure));
    pool.execute(PoolTestExtension.NO_OP);
    waitUntil(() -> fixture.uncaughtExceptions.size() == 2);
    fixture.awaitAllParked();
    pool.shutdown();
    assertThat(pool.awaitTermination(1, DAYS)).isTrue();
    assertThat(fixture.uncaughtExceptions).containsExactly(failure, failure, failure);
    fixture.uncaughtExceptions.clear();
  }

  @Test
  void idlePoolWakesAllWaitersAndRunsOnIdleOnce() throws Exception {
    AtomicInteger callbackCount = new AtomicInteger();
    WorkerPool pool =
        fixture.build(fixture.newBuilder(1, 1).onIdle(callbackCount::incrementAndGet));
    fixture.occupyWorker(pool);
    pool.execute(PoolTestExtension.NO_OP);
    Callable<Long> waiter =
        () -> {
          pool.awaitIdle();
          return pool.stats().completed();
        };
    Future<Long> first = fixture.callInBackground(waiter);
    Future<Long> second = fixture.callInBackground(waiter);
    assertThat(pool.awaitIdle(1, MILLISECONDS)).isFalse();
    fixture.releaseTasks();
    assertThat(List.of(first.get(), second.get())).containsOnly(2L);
    pool.shutdown();
    assertThat(pool.awaitTermination(1, DAYS)).isTrue();
    assertThatThrownBy(() -> pool.execute(PoolTestExtension.NO_OP))
        .isInstanceOf(RejectedExecutionException.class);
    assertThat(callbackCount).hasValue(1);
  }

  @Test
  void awaitIdleOnWorkerThreadThrows() {
    WorkerPool pool = fixture.build(fixture.newBuilder(1, 1));
    assertThatThrownBy(pool.submit(() -> pool.awaitIdle(1, DAYS))::get)
        .hasCauseInstanceOf(IllegalStateException.class);
  }
}
