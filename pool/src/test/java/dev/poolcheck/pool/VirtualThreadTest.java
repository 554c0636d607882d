package dev.poolcheck.pool;

import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcheck.pool.counting.CountingPool;
import dev.poolcheck.pool.pill.PillPool;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadFactory;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;

/**
 * On JDK 21 to 23, a virtual thread that blocks with a monitor held, or waits to enter one, pins
 * its carrier. Each test blocks more virtual threads in a pool than the scheduler can have
 * carriers, and then releases them from one more virtual thread, which needs a free carrier.
 */
@EnabledForJreRange(min = JRE.JAVA_21)
class VirtualThreadTest {
  /** Object.wait makes the scheduler add carriers, up to max(256, processors). */
  private static final int CALLER_COUNT =
      Math.max(256, Runtime.getRuntime().availableProcessors()) * 2;

  private static final long TIMEOUT_SECONDS = 20;

  private final CompletableFuture<Boolean> release = new CompletableFuture<>();
  private final Runnable blockingTask = release::join;
  private final ThreadFactory blockingFactory =
      body -> {
        blockingTask.run();
        return new Thread(body);
      };
  private final List<ExecutorService> pools = new ArrayList<>();

  @AfterEach
  void stopPools() {
    release.complete(true);
    pools.forEach(ExecutorService::shutdownNow);
  }

  @Test
  void blockPolicyPinsNoCarrier() throws Exception {
    WorkerPool pool = buildBusyPool(WorkerPool.builder().queueCapacity(1).whenFull(WhenFull.BLOCK));
    assertCallersComplete(() -> pool.submit(() -> 0).get());
  }

  @Test
  void invokeAnyPinsNoCarrier() throws Exception {
    WorkerPool pool = buildBusyPool(WorkerPool.builder());
    assertCallersComplete(() -> pool.invokeAny(List.of(() -> 0)));
  }

  @Test
  void awaitIdlePinsNoCarrier() throws Exception {
    WorkerPool pool = buildBusyPool(WorkerPool.builder());
    assertCallersComplete(() -> pool.awaitIdle(1, DAYS));
  }

  @Test
  void awaitTerminationPinsNoCarrier() throws Exception {
    WorkerPool pool = buildBusyPool(WorkerPool.builder());
    pool.shutdown();
    assertCallersComplete(() -> pool.awaitTermination(1, DAYS));
  }

  @Test
  void blockingThreadStartPinsNoCarrier() throws Exception {
    ThreadFactory factory =
        body ->
            new Thread(body) {
              @Override
              @SuppressWarnings("UnsynchronizedOverridesSynchronized") // A monitor would pin.
              public void start() {
                blockingTask.run();
                super.start();
              }
            };
    WorkerPool pool =
        register(WorkerPool.builder().coreSize(CALLER_COUNT).threadFactory(factory).build());
    assertCallersComplete(() -> pool.submit(() -> 0).get());
  }

  @Test
  void blockingThreadInterruptPinsNoCarrier() throws Exception {
    ThreadFactory factory =
        body ->
            new Thread(body) {
              @Override
              public void interrupt() {
                blockingTask.run();
                super.interrupt();
              }
            };
    // Each caller has its own pool, so that all of them reach Thread.interrupt.
    assertCallersComplete(
        () -> {
          WorkerPool pool =
              WorkerPool.builder().coreSize(1).threadFactory(factory).prestart().build();
          pool.shutdown();
          return pool.shutdownNow();
        });
  }

  @Test
  void shutdownNowOnBlockingQueuePollPinsNoCarrier() throws Exception {
    var queue =
        new LinkedBlockingQueue<Runnable>() {
          @Override
          public @Nullable Runnable poll() {
            blockingTask.run();
            return super.poll();
          }
        };
    WorkerPool pool = register(WorkerPool.builder().coreSize(1).queue(queue).build());
    assertCallersComplete(pool::shutdownNow);
  }

  @Test
  void pillPoolWithBlockingFactoryPinsNoCarrier() throws Exception {
    PillPool pool =
        register(new PillPool(1, 1, Duration.ZERO, new LinkedBlockingQueue<>(), blockingFactory));
    assertCallersComplete(() -> pool.submit(() -> 0).get());
  }

  @Test
  void countingPoolWithBlockingFactoryPinsNoCarrier() throws Exception {
    CountingPool pool = buildCountingPool(blockingFactory);
    assertCallersComplete(() -> pool.submit(() -> 0).get());
  }

  @Test
  void countingPoolAwaitIdlePinsNoCarrier() throws Exception {
    CountingPool pool = buildCountingPool(Thread::new);
    pool.execute(blockingTask);
    assertCallersComplete(
        () -> {
          pool.awaitIdle();
          return true;
        });
  }

  private WorkerPool buildBusyPool(WorkerPoolBuilder builder) {
    WorkerPool pool = register(builder.coreSize(1).build());
    pool.execute(blockingTask);
    return pool;
  }

  private CountingPool buildCountingPool(ThreadFactory factory) {
    return register(new CountingPool(1, 1, Duration.ZERO, new LinkedBlockingQueue<>(), factory));
  }

  private <T extends ExecutorService> T register(T pool) {
    pools.add(pool);
    return pool;
  }

  private void assertCallersComplete(Callable<?> call) throws Exception {
    CountDownLatch started = new CountDownLatch(CALLER_COUNT);
    List<Future<?>> callers = new ArrayList<>();
    for (int i = 0; i < CALLER_COUNT; i++) {
      callers.add(
          startVirtualThread(
              () -> {
                started.countDown();
                return call.call();
              }));
    }
    assertThat(started.await(TIMEOUT_SECONDS, SECONDS)).as("every caller got a carrier").isTrue();
    startVirtualThread(() -> release.complete(true)).get(TIMEOUT_SECONDS, SECONDS);
    for (Future<?> caller : callers) {
      caller.get(TIMEOUT_SECONDS, SECONDS);
    }
  }

  /** Uses reflection because the tests are compiled for Java 17. */
  private static Future<?> startVirtualThread(Callable<?> body) throws Exception {
    FutureTask<?> task = new FutureTask<>(body);
    Thread.class.getMethod("startVirtualThread", Runnable.class).invoke(null, task);
    return task;
  }
}
