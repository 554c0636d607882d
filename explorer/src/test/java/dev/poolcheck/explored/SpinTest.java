package dev.poolcheck.explored;

import static dev.poolcheck.explored.ExplorerTestSupport.EXPLORER;
import static dev.poolcheck.explored.ExplorerTestSupport.collectOutcomes;
import static dev.poolcheck.explored.ExplorerTestSupport.runConcurrently;
import static dev.poolcheck.explored.ExplorerTestSupport.startThread;
import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcheck.explorer.Outcome;
import dev.poolcheck.explorer.Outcome.Status;
import java.util.concurrent.Callable;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;

class SpinTest {
  private static final int SEED_COUNT = 12;

  @Test
  void spinningThreadsDoNotStarveOthers() {
    assertThat(
            collectOutcomes(
                SEED_COUNT,
                stage -> {
                  SharedState state = new SharedState();
                  runConcurrently(
                      () -> spinWhile(() -> state.x == 0),
                      () -> spinWhile(() -> state.plain == 0),
                      () -> {
                        state.x = 1;
                        Thread.sleep(1_000);
                        state.plain = 1;
                      });
                  return "done";
                }))
        .containsExactly("done");
  }

  @Test
  void livelockedThreadIsReportedAndResumesAfterWrite() {
    assertThat(
            collectOutcomes(
                SEED_COUNT,
                stage -> {
                  SharedState state = new SharedState();
                  startThread("spinner", () -> spinWhile(() -> state.x == 0));
                  stage.awaitQuiescence();
                  String beforeTimeouts = TimeTest.formatStatuses(stage);
                  Thread.sleep(100);
                  stage.letTimePass(() -> 0);
                  String afterTimeouts = TimeTest.formatStatuses(stage);
                  state.x = 1;
                  stage.awaitQuiescence();
                  return beforeTimeouts + afterTimeouts + TimeTest.formatStatuses(stage);
                }))
        .containsExactly("[SPINNING][SPINNING][ENDED]");
  }

  @Test
  void parkLoopWithInterruptStatusIsSpinning() {
    assertThat(
            collectOutcomes(
                SEED_COUNT,
                stage -> {
                  startThread(
                          "parker",
                          () -> {
                            while (true) {
                              LockSupport.park();
                            }
                          })
                      .interrupt();
                  stage.letTimePass(() -> 0);
                  return TimeTest.formatStatuses(stage);
                }))
        .containsExactly("[SPINNING]");
  }

  @Test
  void pollingUnderLockDoesNotStarveProducer() {
    assertThat(
            collectOutcomes(
                SEED_COUNT,
                stage -> {
                  LinkedBlockingQueue<String> queue = new LinkedBlockingQueue<>();
                  startThread("poller", () -> spinWhile(() -> !queue.remove("work")));
                  stage.awaitQuiescence();
                  startThread("producer", () -> queue.add("work"));
                  stage.awaitQuiescence();
                  return TimeTest.formatStatuses(stage);
                }))
        .containsExactly("[ENDED, ENDED]");
  }

  @Test
  void boundedSpinsAndSpinsOnTheClockFinish() {
    assertThat(
            collectOutcomes(
                SEED_COUNT,
                stage -> {
                  SharedState state = new SharedState();
                  startThread(
                      "bounded",
                      () -> {
                        for (int i = 0; i < 10_000 && state.x == 0; i++) {
                          Thread.onSpinWait();
                        }
                      });
                  stage.awaitQuiescence();
                  String beforeTimeouts = TimeTest.formatStatuses(stage);
                  long deadline = System.nanoTime() + TimeUnit.MINUTES.toNanos(1);
                  startThread("clock", () -> spinWhile(() -> System.nanoTime() - deadline < 0));
                  stage.letTimePass(() -> 0);
                  return beforeTimeouts + TimeTest.formatStatuses(stage);
                }))
        .containsExactly("[ENDED][ENDED, ENDED]");
  }

  @Test
  void raceAfterBoundedSpinIsReached() {
    assertThat(
            collectOutcomes(
                stage -> {
                  SharedState state = new SharedState();
                  Thread waiter =
                      startThread(
                          "waiter",
                          () -> {
                            for (int i = 0; i < 1_000; i++) {
                              if (state.x == 1) {
                                return;
                              }
                            }
                            state.y = 1; // Too late: it does not look at x again.
                            LockSupport.park();
                          });
                  state.x = 1;
                  if (state.y == 1) {
                    LockSupport.unpark(waiter);
                  }
                  waiter.join();
                  return "done";
                }))
        .containsExactly("deadlock", "done");
  }

  @Test
  void spinningMainThreadGivesDeadlocked() {
    Outcome outcome = EXPLORER.run(1, stage -> spinWhile(() -> true));
    assertThat(outcome.status()).isEqualTo(Status.DEADLOCKED);
    assertThat(outcome.reason()).isEqualTo("The main thread spins forever");
  }

  static void spinWhile(Callable<Boolean> condition) throws Exception {
    while (condition.call()) {}
  }
}
