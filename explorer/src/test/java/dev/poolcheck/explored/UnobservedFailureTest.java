package dev.poolcheck.explored;

import static dev.poolcheck.explored.ExplorerTestSupport.EXPLORER;
import static dev.poolcheck.explored.ExplorerTestSupport.collectOutcomes;
import static dev.poolcheck.explored.ExplorerTestSupport.runConcurrently;
import static dev.poolcheck.explored.ExplorerTestSupport.startThread;
import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcheck.explorer.Outcome;
import dev.poolcheck.explorer.Outcome.Status;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.ReentrantLock;
import org.junit.jupiter.api.Test;

class UnobservedFailureTest {
  private static final String MESSAGE = "expected 1";

  private static void fail() {
    throw new AssertionError(MESSAGE);
  }

  @Test
  void assertionOnSpawnedThreadGivesThrew() {
    Outcome outcome = EXPLORER.run(1, stage -> runConcurrently(UnobservedFailureTest::fail));
    assertThat(outcome.status()).isEqualTo(Status.THREW);
    assertThat(outcome.thrown()).hasMessage(MESSAGE);
    assertThat(outcome.reason()).isEqualTo("Thread A threw java.lang.AssertionError: expected 1");
  }

  @Test
  void crashAfterLastObservationAndAfterBodyReturnsGivesThrew() {
    Outcome outcome =
        EXPLORER.run(
            1,
            stage -> {
              startThread(
                  "late",
                  () -> {
                    Thread.sleep(1_000);
                    fail();
                  });
              stage.threads();
            });
    assertThat(outcome.status()).isEqualTo(Status.THREW);
  }

  @Test
  void crashThatBlocksMainThreadIsNamedInDeadlock() {
    Outcome outcome =
        EXPLORER.run(
            1,
            stage -> {
              startThread("worker", UnobservedFailureTest::fail);
              new CountDownLatch(1).await();
            });
    assertThat(outcome.status()).isEqualTo(Status.DEADLOCKED);
    assertThat(outcome.thrown()).hasMessage(MESSAGE);
  }

  @Test
  void crashReadFromThreadsGivesCompleted() {
    assertThat(
            collectOutcomes(
                5,
                stage -> {
                  runConcurrently(UnobservedFailureTest::fail);
                  return stage.threads().get(0).crash() instanceof AssertionError;
                }))
        .containsExactly("true");
  }

  @Test
  void handlerTakesCrashUnlessItThrows() {
    assertThat(runWithHandler((thread, thrown) -> {})).isEqualTo(Status.COMPLETED);
    assertThat(runWithHandler((thread, thrown) -> fail())).isEqualTo(Status.THREW);
  }

  @Test
  void failureThatSurvivingThreadPassesToItsHandlerGivesThrew() {
    ExplorerTestSupport.ThrowingRunnable report =
        () -> {
          Thread thread = Thread.currentThread();
          thread
              .getUncaughtExceptionHandler()
              .uncaughtException(thread, new AssertionError(MESSAGE));
        };
    assertThat(EXPLORER.run(1, stage -> runConcurrently(report)).thrown()).hasMessage(MESSAGE);
  }

  private static Status runWithHandler(Thread.UncaughtExceptionHandler handler) {
    return EXPLORER
        .run(
            1,
            stage -> {
              Thread thread = new Thread(UnobservedFailureTest::fail);
              thread.setUncaughtExceptionHandler(handler);
              thread.start();
            })
        .status();
  }

  @Test
  void lockCycleLeftByBodyGivesDeadlockedUnlessObserved() {
    assertThat(collectOutcomes(100, stage -> startOppositeLockers()))
        .containsExactly("deadlock", "started");
    assertThat(
            collectOutcomes(
                100,
                stage -> {
                  startOppositeLockers();
                  stage.awaitQuiescence();
                  return TimeTest.formatStatuses(stage);
                }))
        .containsExactly("[BLOCKED, BLOCKED]", "[ENDED, ENDED]");
  }

  private static String startOppositeLockers() {
    Object first = new Object();
    Object second = new Object();
    startThread(
        "A",
        () ->
            MonitorTest.runSynchronized(
                first, () -> MonitorTest.runSynchronized(second, () -> {})));
    startThread(
        "B",
        () ->
            MonitorTest.runSynchronized(
                second, () -> MonitorTest.runSynchronized(first, () -> {})));
    return "started";
  }

  @Test
  void lockOfEndedThreadGivesDeadlockedButIdleThreadDoesNot() {
    Outcome outcome =
        EXPLORER.run(
            1,
            stage -> {
              ReentrantLock lock = new ReentrantLock();
              runConcurrently(lock::lock);
              startThread("B", lock::lock);
            });
    assertThat(outcome.reason())
        .isEqualTo("Threads are deadlocked: B waits for A, which ended while holding a lock");
    assertThat(
            collectOutcomes(
                5, stage -> startThread("idle", new CountDownLatch(1)::await).getName()))
        .containsExactly("idle");
  }
}
