package dev.poolcheck.explored;

import static dev.poolcheck.explored.ExplorerTestSupport.EXPLORER;
import static dev.poolcheck.explored.ExplorerTestSupport.collectOutcomes;
import static dev.poolcheck.explored.ExplorerTestSupport.runConcurrently;
import static dev.poolcheck.explored.ExplorerTestSupport.startThread;
import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcheck.contract.stage.Stage;
import dev.poolcheck.contract.stage.ThreadState;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongSupplier;
import org.junit.jupiter.api.Test;

class TimeTest {
  @Test
  void distantTimeoutsKeepTheirOrderAndCloseOnesRace() {
    assertThat(collectOutcomes(stage -> getWakeOrder(20, 10))).containsExactly("ba");
    assertThat(collectOutcomes(stage -> getWakeOrder(10, 10))).containsExactly("ab", "ba");
  }

  private static String getWakeOrder(long first, long second) throws InterruptedException {
    SharedState state = new SharedState();
    runConcurrently(
        () -> {
          Thread.sleep(first);
          state.append("a");
        },
        () -> {
          TimeUnit.MILLISECONDS.sleep(second);
          state.append("b");
        });
    return state.log;
  }

  @Test
  void everyTimedWaitAdvancesClockByItsTimeout() {
    Object lock = new Object();
    for (ExplorerTestSupport.ThrowingRunnable wait :
        List.<ExplorerTestSupport.ThrowingRunnable>of(
            () -> Thread.sleep(5_000),
            () -> MonitorTest.runSynchronized(lock, () -> TimeUnit.SECONDS.timedWait(lock, 5)),
            () -> LockSupport.parkNanos(5_000_000_000L),
            () -> LockSupport.parkUntil(System.currentTimeMillis() + 5_000),
            () -> new SynchronousQueue<>().poll(5, TimeUnit.SECONDS),
            () -> new LinkedBlockingQueue<>().poll(5, TimeUnit.SECONDS))) {
      assertThat(
              collectOutcomes(
                  10,
                  stage -> {
                    LongSupplier clock = System::nanoTime;
                    long start = clock.getAsLong();
                    wait.run();
                    return (clock.getAsLong() - start) / 10_000_000;
                  }))
          .containsExactly("500");
    }
  }

  @Test
  void clockIsMonotonicAcrossExecutions() {
    long[] readings = new long[2];
    EXPLORER.run(
        1,
        stage -> {
          Thread.sleep(3_600_000);
          readings[0] = System.nanoTime();
        });
    EXPLORER.run(1, stage -> readings[1] = System.nanoTime());
    assertThat(readings[1] - readings[0]).isPositive();
  }

  @Test
  void onlyLetTimePassExpiresTimeoutsBelowOneDay() {
    assertThat(
            collectOutcomes(
                stage -> {
                  startThread("hours", () -> TimeUnit.HOURS.sleep(3));
                  startThread("day", () -> new CountDownLatch(1).await(1, TimeUnit.DAYS));
                  stage.awaitQuiescence();
                  String beforeTimeouts = formatStatuses(stage);
                  stage.letTimePass(() -> 0);
                  return beforeTimeouts + formatStatuses(stage);
                }))
        .containsExactly("[BLOCKED, BLOCKED][ENDED, BLOCKED]");
  }

  @Test
  void periodicTimerBacksOffAndLaterTimeoutExpires() {
    assertThat(
            collectOutcomes(
                20,
                stage -> {
                  AtomicInteger ticks = new AtomicInteger();
                  startThread(
                      "timer",
                      () -> {
                        while (!new CountDownLatch(1).await(1, TimeUnit.MILLISECONDS)) {
                          ticks.incrementAndGet();
                        }
                      });
                  startThread("late", () -> TimeUnit.MINUTES.sleep(10));
                  stage.letTimePass(() -> 0);
                  return formatStatuses(stage) + (ticks.get() < 100);
                }))
        .containsExactly("[BLOCKED, ENDED]true");
  }

  @Test
  void timeAdvancesWhileProgressCounterChanges() {
    assertThat(
            collectOutcomes(
                5,
                stage -> {
                  SharedState state = new SharedState();
                  startThread(
                      "slow",
                      () -> {
                        while (state.plain < 50) {
                          LockSupport.parkNanos(TimeUnit.MINUTES.toNanos(30));
                          state.plain++;
                        }
                      });
                  stage.letTimePass(() -> state.plain);
                  return state.plain;
                }))
        .containsExactly("50");
  }

  @Test
  void letTimePassReturnsDespiteInfiniteProgress() {
    assertThat(
            collectOutcomes(
                2,
                stage -> {
                  AtomicInteger runs = new AtomicInteger();
                  startThread(
                      "timer",
                      () -> {
                        while (!new CountDownLatch(1).await(1, TimeUnit.SECONDS)) {
                          runs.incrementAndGet();
                        }
                      });
                  startThread(
                      "loop",
                      () -> {
                        while (runs.incrementAndGet() > 0) {
                          stage.pause();
                        }
                      });
                  stage.letTimePass(runs::get);
                  return formatStatuses(stage) + (runs.get() < 10_000);
                }))
        .containsExactly("[BLOCKED, SPINNING]true");
  }

  @Test
  void fixedRateTimerCatchingUpIsNotSpinning() {
    assertThat(
            collectOutcomes(
                2,
                stage -> {
                  ScheduledExecutorService timer = Executors.newScheduledThreadPool(1);
                  Future<?> unused =
                      timer.scheduleAtFixedRate(() -> {}, 1, 1, TimeUnit.MILLISECONDS);
                  stage.letTimePass(() -> 0);
                  return formatStatuses(stage);
                }))
        .containsExactly("[BLOCKED]");
  }

  static String formatStatuses(Stage stage) {
    return stage.threads().stream().map(ThreadState::status).toList().toString();
  }
}
