package dev.poolcheck.pool;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.poolcheck.pool.internal.BlockingTaskQueue;
import dev.poolcheck.pool.internal.DefaultTaskQueue;
import dev.poolcheck.pool.internal.TaskQueue;
import dev.poolcheck.pool.internal.Timeouts;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicIntegerArray;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class TaskQueueTest {
  @RegisterExtension final PoolTestExtension fixture = new PoolTestExtension();

  enum QueueKind {
    DEFAULT,
    BLOCKING;

    TaskQueue createQueue(int capacity) {
      return this == DEFAULT
          ? new DefaultTaskQueue(capacity)
          : new BlockingTaskQueue(new LinkedBlockingQueue<>(capacity));
    }
  }

  /** All instances are equal. */
  private record EqualTask() implements Runnable {
    @Override
    public void run() {}
  }

  @ParameterizedTest
  @EnumSource(QueueKind.class)
  void offerAndPollPreserveFifoOrderAndCapacity(QueueKind kind) {
    TaskQueue queue = kind.createQueue(3);
    Deque<Runnable> model = new ArrayDeque<>();
    Random random = new Random(1);
    for (int step = 0; step < 1000; step++) {
      if (random.nextBoolean()) {
        Runnable task = new EqualTask();
        assertThat(queue.offer(task)).isEqualTo(model.size() < 3 && model.add(task));
      } else {
        assertThat(queue.poll()).isSameAs(model.poll());
      }
      assertThat(queue.size()).isEqualTo(model.size());
      assertThat(queue.isEmpty()).isEqualTo(model.isEmpty());
    }
  }

  @ParameterizedTest
  @EnumSource(QueueKind.class)
  void removeMatchesByIdentity(QueueKind kind) {
    TaskQueue queue = kind.createQueue(2);
    Runnable first = new EqualTask();
    Runnable second = new EqualTask();
    queue.offer(first);
    queue.offer(second);
    assertThat(queue.remove(second)).isTrue();
    assertThat(queue.remove(second)).isFalse();
    assertThat(queue.size()).isEqualTo(1);
    assertThat(queue.poll()).isSameAs(first);
    assertThat(queue.isEmpty()).isTrue();
    assertThat(List.of(queue.offer(first), queue.offer(second))).containsOnly(true);
    assertThat(queue.size()).isEqualTo(2);
  }

  @ParameterizedTest
  @EnumSource(QueueKind.class)
  void awaitTaskReturnsOnTimeoutInterruptOrOffer(QueueKind kind) throws Exception {
    TaskQueue queue = kind.createQueue(1);
    assertThat(queue.awaitTask(1000)).isNull();
    Thread.currentThread().interrupt();
    assertThatThrownBy(() -> queue.awaitTask(Timeouts.INFINITE))
        .isInstanceOf(InterruptedException.class);
    Future<Runnable> waiter = fixture.callInBackground(() -> queue.awaitTask(Timeouts.INFINITE));
    queue.offer(PoolTestExtension.NO_OP);
    assertThat(waiter.get()).isSameAs(PoolTestExtension.NO_OP);
  }

  @Test
  void burstWakesAllWorkersWhichParkWhenIdle() throws Exception {
    WorkerPool pool = fixture.build(fixture.newBuilder(8, 8).prestart());
    fixture.awaitAllParked();
    for (int task = 0; task < 8; task++) {
      pool.execute(fixture::blockUntilReleased);
    }
    fixture.awaitBlockedTasks(8);
    assertThat(pool.stats().active()).isEqualTo(8);
    fixture.releaseTasks();
    pool.awaitIdle();
    fixture.awaitAllParked();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 16, Integer.MAX_VALUE})
  void concurrentSubmissionsRunEachTaskOnce(int capacity) throws Exception {
    WorkerPool pool =
        fixture.build(fixture.newBuilder(3, 3).queueCapacity(capacity).whenFull(WhenFull.BLOCK));
    AtomicIntegerArray runCounts = new AtomicIntegerArray(2000);
    List<Thread> submitters = new ArrayList<>();
    for (int submitter = 0; submitter < 3; submitter++) {
      submitters.add(
          fixture.newThread(
              () -> {
                for (int task = 0; task < runCounts.length(); task++) {
                  int id = task;
                  pool.execute(() -> runCounts.incrementAndGet(id));
                }
              }));
    }
    submitters.forEach(Thread::start);
    for (Thread submitter : submitters) {
      submitter.join();
    }
    pool.awaitIdle();
    for (int task = 0; task < runCounts.length(); task++) {
      assertThat(runCounts.get(task)).isEqualTo(submitters.size());
    }
  }
}
